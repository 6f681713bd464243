#!/usr/bin/python3
# SPDX-License-Identifier: MIT
"""python-cost zpka|builtins derive|verify KEY WARM_UPS COUNT: the `pow` of that module.

As cost.h describes, but the numbers are random ones of the size in the key's name.
"""

import ctypes
import importlib
import os
import random
import string
import sys

SECRET_BITS = 256

module, operation, key, warm_ups, count = sys.argv[1:]
power = importlib.import_module(module).pow
bits = int(key.lstrip(string.ascii_letters))

random.seed(bits)
modulus = random.getrandbits(bits) | 1 << (bits - 1) | 1
base = random.randrange(modulus)
exponent = {"derive": random.getrandbits(SECRET_BITS), "verify": 65537}[operation]


def operate() -> None:
    power(base, exponent, modulus)


def fail(error: "sys.UnraisableHookArgs") -> None:
    print(repr(error.exc_value), file=sys.stderr, flush=True)
    os._exit(1)


sys.unraisablehook = fail  # ctypes would carry on after an exception in the callback.
meter = ctypes.CDLL("meter.so")
meter.meter_measure(ctypes.CFUNCTYPE(None)(operate), int(warm_ups), int(count))
