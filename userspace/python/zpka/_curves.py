# SPDX-License-Identifier: MIT
"""Short-Weierstrass curves and X25519. Python has no safe code for these to fall back on."""

import ctypes
import math
import operator
import os
from ctypes import POINTER, byref, c_char_p, c_size_t, pointer
from enum import IntEnum
from itertools import count, takewhile
from typing import NamedTuple, Self

from ._device import Job, run
from ._library import (
    CURVE_FIELDS,
    CurveFields,
    EcFields,
    InputError,
    Number,
    Status,
    byte_length,
    failure,
    library,
    number,
)

library.zpka_named_curve.restype = POINTER(CurveFields)
library.zpka_curve_name.restype = c_char_p
library.zpka_ec_result_length.restype = c_size_t

X25519_LENGTH = 32

Bytes = bytes | bytearray | memoryview


class Operation(IntEnum):
    MULTIPLY = 1
    PUBLIC_KEY = 2
    ECDH = 3
    ECDSA_SIGN = 4
    ECDSA_VERIFY = 5
    X25519 = 6
    X25519_PUBLIC_KEY = 7


class Point(NamedTuple):
    x: int
    y: int


class Signature(NamedTuple):
    r: int
    s: int


class InvalidSignatureError(InputError):
    """The signature is not that of this digest and key."""


class InfinityError(InputError):
    """The result is the point at infinity, which has no coordinates. For X25519 it is all zeros."""


class NonceError(InputError):
    """This nonce makes r or s zero."""


INPUT_ERRORS: dict[int, type[InputError]] = {
    Status.MISSING_OPERAND: InputError,
    Status.TOO_LONG: InputError,
    Status.CURVE_LIMITS: InputError,
    Status.BAD_CURVE: InputError,
    Status.COORDINATE_RANGE: InputError,
    Status.NOT_ON_CURVE: InputError,
    Status.SCALAR_RANGE: InputError,
    Status.INFINITY: InfinityError,
    Status.BAD_NONCE: NonceError,
    Status.BAD_SIGNATURE: InvalidSignatureError,
    Status.X25519_LENGTH: InputError,
}


def refuse(status: int) -> bytes:
    if status not in INPUT_ERRORS:
        raise failure(status)
    reason, operand = library.zpka_strerror(status), library.zpka_blamed_operand()
    raise INPUT_ERRORS[status]((operand + b": " + reason if operand else reason).decode())


def compute(operation: Operation, **fields: object) -> bytes:
    request = byref(EcFields(operation, **fields))
    return run(Job("ec", (request,), library.zpka_ec_result_length(request), bytes, refuse))


def padded(name: str, value: int, length: int = 1) -> Number:
    """A value that needs more than `length` bytes keeps them, for libzpka to refuse."""
    value = operator.index(value)
    if value < 0:
        raise InputError(f"{name} is negative")
    return number(value, max(length, byte_length(value)))


def octets(data: Bytes) -> Number:
    copy = bytes(memoryview(data))  # bytes() alone would take an integer, as a count of zeros.
    return Number(copy, len(copy))


def halves(result: bytes) -> tuple[int, int]:
    middle = len(result) // 2
    return int.from_bytes(result[:middle]), int.from_bytes(result[middle:])


class Curve:
    """y² = x³ + ax + b modulo p, with the generator (gx, gy) of order n.

    The caller vouches that p and n are prime, and that n is that order.
    """

    def __init__(self, *, p: int, a: int, b: int, gx: int, gy: int, n: int) -> None:
        if min(p, n) < 3:
            raise InputError("p and n must be odd primes")
        if (4 * a**3 + 27 * b**2) % p == 0:
            raise InputError("the curve is singular")
        if (gx**3 + a * gx + b - gy**2) % p:
            raise InputError("the generator is not on the curve")
        self.p, self.a, self.b, self.n, self.generator = p, a % p, b % p, n, Point(gx, gy)
        values = {"p": p, "a": self.a, "b": self.b, "gx": gx, "gy": gy, "n": n}
        self._fields = CurveFields(**{name: padded(name, value) for name, value in values.items()})
        # By Hasse's bound, a curve with no room for 2n points has just n.
        self._has_cofactor = 2 * n <= p + 1 + math.isqrt(4 * p)

    @classmethod
    def named(cls, name: str) -> Self:
        """A curve by any of its usual names, such as "P-256", "prime256v1" or "secp256k1"."""
        found = "\0" not in name and library.zpka_named_curve(name.encode())
        if not found:
            raise InputError(f"no curve is named {name!r}; there are {', '.join(cls.names())}")
        return cls(**{field: getattr(found[0], field).value() for field in CURVE_FIELDS})

    @staticmethod
    def names() -> list[str]:
        names = (library.zpka_curve_name(c_size_t(index)) for index in count())
        return [name.decode() for name in takewhile(bool, names)]

    def __repr__(self) -> str:
        return f"<zpka.Curve of {self.p.bit_length()} bits>"

    def generate_key(self) -> tuple[int, Point]:
        """A private key from the kernel's generator, and its public key."""
        private = self._random_scalar()
        return private, self.public_key(private)

    def public_key(self, private: int) -> Point:
        return Point(*halves(self._compute(Operation.PUBLIC_KEY, scalar=private)))

    def multiply(self, scalar: int, point: tuple[int, int]) -> Point:
        """scalar·point, for any scalar of at most n's bit length."""
        x, y = point
        return Point(*halves(self._compute(Operation.MULTIPLY, scalar=scalar, x=x, y=y)))

    def ecdh(self, private: int, peer: tuple[int, int]) -> bytes:
        """The shared x coordinate, as long as p. The peer's point must have order n."""
        if self._has_cofactor and not self._has_order_n(peer):
            raise InputError("the point is not in the generator's subgroup")
        x, y = peer
        return self._compute(Operation.ECDH, scalar=private, x=x, y=y)

    def sign(self, private: int, digest: Bytes, *, nonce: int | None = None) -> Signature:
        """ECDSA over a hash. The nonce is random unless given; one that repeats reveals the key."""
        while True:
            chosen = self._random_scalar() if nonce is None else nonce
            try:
                result = self._compute(Operation.ECDSA_SIGN, digest, scalar=private, nonce=chosen)
                return Signature(*halves(result))
            except NonceError:
                if nonce is not None:
                    raise

    def verify(self, public: tuple[int, int], digest: Bytes, signature: tuple[int, int]) -> None:
        """Raises InvalidSignatureError unless the ECDSA signature is valid."""
        (x, y), (r, s) = public, signature
        if not (0 < r < self.n and 0 < s < self.n):
            raise InvalidSignatureError("r and s must be from 1 to n - 1")
        self._compute(Operation.ECDSA_VERIFY, digest, x=x, y=y, r=r, s=s)

    def _compute(self, operation: Operation, digest: Bytes = b"", **values: int) -> bytes:
        lengths = {"x": byte_length(self.p), "y": byte_length(self.p)}
        numbers = {
            name: padded(name, value, lengths.get(name, byte_length(self.n)))
            for name, value in values.items()
        }
        return compute(operation, curve=pointer(self._fields), digest=octets(digest), **numbers)

    def _has_order_n(self, point: tuple[int, int]) -> bool:
        try:
            self.multiply(self.n, point)
        except InfinityError:
            return True
        return False

    def _random_scalar(self) -> int:
        scalar = ctypes.create_string_buffer(byte_length(self.n))
        if status := library.zpka_random_scalar(byref(self._fields), scalar):
            refuse(status)
        return int.from_bytes(scalar.raw)


def x25519(private: Bytes, peer: Bytes) -> bytes:
    """RFC 7748's shared secret. A peer's key of small order raises InfinityError."""
    return compute(Operation.X25519, scalar=octets(private), x=octets(peer))


def x25519_public_key(private: Bytes) -> bytes:
    return compute(Operation.X25519_PUBLIC_KEY, scalar=octets(private))


def x25519_generate_key() -> tuple[bytes, bytes]:
    """A private key from the kernel's generator, and its public key."""
    private = os.urandom(X25519_LENGTH)
    return private, x25519_public_key(private)
