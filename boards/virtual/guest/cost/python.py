#!/usr/bin/python3
# SPDX-License-Identifier: MIT
"""python-cost zpka|builtins OPERATION KEY WARM_UPS COUNT [CALLERS], as cost.h describes.

On a curve, the operations are those of zpka.Curve. Otherwise `derive` and `verify` are the module's
`pow` on random numbers of the size in the key's name, and `sign` is zpka's RsaKey or the bare CRT.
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
random.seed(key)


def sign_in_software(p: int, q: int, crt: list[int], value: int) -> int:
    dp, dq, qinv = crt
    low = pow(value, dq, q)
    return low + (pow(value, dp, p) - low) * qinv % p * q


def prepare_signing() -> Callable[[], object]:
    pkcs1 = subprocess.check_output(f"openssl rsa -traditional -in {key}.pem".split())
    fields = subprocess.check_output(["openssl", "asn1parse"], input=pkcs1)
    _, n, e, d, p, q, *crt = (int(text, 16) for text in re.findall(rb"INTEGER +:(\w+)", fields))
    if module_name == "builtins":
        return partial(sign_in_software, p, q, crt, random.randrange(n))
    return partial(module.RsaKey(n, e, d, p, q).private, random.randrange(n))


def prepare_curve() -> Callable[[], object]:
    curve, digest = module.Curve.named(key), random.randbytes(32)
    private, public = curve.generate_key()
    if operation == "verify":
        return partial(curve.verify, public, digest, curve.sign(private, digest))
    return {
        "sign": partial(curve.sign, private, digest),
        "derive": partial(curve.ecdh, private, public),
    }[operation]


def prepare() -> Callable[[], object]:
    if not key.startswith(("rsa", "dh")):
        return prepare_curve()
    if operation == "sign":
        return prepare_signing()
    bits = int(key.lstrip(string.ascii_letters))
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
