# SPDX-License-Identifier: MIT
"""zpka.h in ctypes, which releases the GIL for each call."""

import ctypes
import os
from ctypes import POINTER, Structure, c_bool, c_char_p, c_int, c_size_t, c_uint32, c_void_p
from enum import IntEnum

try:
    library = ctypes.CDLL("libzpka.so.0")
except OSError as error:
    raise ImportError(f"zpka needs libzpka installed, or in LD_LIBRARY_PATH: {error}") from None

library.zpka_strerror.restype = c_char_p
library.zpka_blamed_operand.restype = c_char_p
library.zpka_default_path.restype = c_char_p
library.zpka_is_hardened.restype = c_bool
library.zpka_strict.restype = c_bool
library.zpka_fall_back_because.restype = c_bool

STRICT: bool = library.zpka_strict()
PUBLIC_EXPONENT = 1
CURVE_FIELDS = ("p", "a", "b", "gx", "gy", "n")


class Status(IntEnum):
    """Those of enum zpka_status that this package tells apart."""

    OK = 0
    MISSING_OPERAND = 2
    TOO_LONG = 5
    UNSUPPORTED = 6
    NO_DEVICE = 10
    NOT_READY = 15
    CURVE_LIMITS = 22
    BAD_CURVE = 23
    COORDINATE_RANGE = 24
    NOT_ON_CURVE = 25
    SCALAR_RANGE = 26
    INFINITY = 27
    BAD_NONCE = 28
    BAD_SIGNATURE = 29
    X25519_LENGTH = 30
    BAD_PROGRAM = 32
    UNKNOWN_INPUT = 33
    NO_ROOM = 34
    BAD_MODULUS = 36
    LONG_MODULUS = 37
    OVERFLOW = 38
    REJECTED = 39
    OVERRUN = 40


class Error(Exception):
    """The accelerator could not do an operation, and software may not."""


class InputError(Error, ValueError):
    """A key or another input is invalid."""


def failure(status: int) -> Error:
    path = os.fsdecode(library.zpka_default_path())
    return Error(f"{path}: {library.zpka_strerror(status).decode()}")


def fall_back(status: int) -> None:
    """Counts an operation that software is about to do instead, or raises in strict mode."""
    if not library.zpka_fall_back_because(status):
        raise failure(status)


class Number(Structure):
    _fields_ = (("bytes", c_char_p), ("length", c_size_t))

    def value(self) -> int:
        # Read as a c_char_p, the bytes would end at the first zero.
        return int.from_bytes(ctypes.string_at(c_void_p.from_buffer(self), self.length))


class Modexp(Structure):
    _fields_ = (
        *((name, Number) for name in ("base", "exponent", "modulus")),
        ("unit", c_int),
        ("flags", c_uint32),
    )


class RsaKeyFields(Structure):
    _fields_ = tuple((name, Number) for name in ("n", "e", "d", "p", "q", "dp", "dq", "qinv"))


class CurveFields(Structure):
    _fields_ = tuple((name, Number) for name in CURVE_FIELDS)


class EcFields(Structure):
    _fields_ = (
        ("operation", c_int),
        ("curve", POINTER(CurveFields)),
        *((name, Number) for name in ("scalar", "x", "y", "digest", "nonce", "r", "s")),
    )


class Completion(Structure):
    _fields_ = (("context", c_void_p), ("status", c_int), ("cycles", c_uint32))


def byte_length(value: int) -> int:
    return (value.bit_length() + 7) // 8


def number(value: int, length: int) -> Number:
    return Number(value.to_bytes(length), length)
