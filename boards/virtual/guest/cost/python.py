#!/usr/bin/python3
# SPDX-License-Identifier: MIT
"""python-cost zpka|builtins OPERATION KEY WARM_UPS COUNT [CALLERS], as cost.h describes.

`derive` and `verify` are the module's `pow` on random numbers of the size in the key's name.
`sign` is zpka's RsaKey.
"""

import ctypes
import importlib
import os
import random
import re
import string
import subprocess
import sys
from collections.abc import Callable
from functools import partial

SECRET_BITS = 256

module_name, operation, key, *counts = sys.argv[1:]
module = importlib.import_module(module_name)
bits = int(key.lstrip(string.ascii_letters))
random.seed(bits)


def prepare() -> Callable[[], object]:
    if operation == "sign":
        pkcs1 = subprocess.check_output(f"openssl rsa -traditional -in {key}.pem".split())
        fields = subprocess.check_output(["openssl", "asn1parse"], input=pkcs1)
        _, n, e, d, p, q, *_ = (int(text, 16) for text in re.findall(rb"INTEGER +:(\w+)", fields))
        return partial(module.RsaKey(n, e, d, p, q).private, random.randrange(n))
    modulus = random.getrandbits(bits) | 1 << (bits - 1) | 1
    exponent = {"derive": random.getrandbits(SECRET_BITS), "verify": 65537}[operation]
    return partial(module.pow, random.randrange(modulus), exponent, modulus)


def fail(error: "sys.UnraisableHookArgs") -> None:
    print(repr(error.exc_value), file=sys.stderr, flush=True)
    os._exit(1)


sys.unraisablehook = fail  # ctypes would carry on after an exception in the callback.
meter = ctypes.CDLL("meter.so")
measure = meter.meter_share if len(counts) == 3 else meter.meter_measure
measure(ctypes.CFUNCTYPE(None)(prepare()), *map(int, counts))
