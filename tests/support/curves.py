# SPDX-License-Identifier: MIT
"""Elliptic curves in plain integers, as a textbook has them: the oracle for the curve jobs."""

import re
import subprocess
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import count
from random import Random

from .primes import is_prime, random_prime

Point = tuple[int, int] | None  # None is the point at infinity

# libzpka's name, and OpenSSL's.
NAMES = {f"p{bits}": f"P-{bits}" for bits in (192, 224, 256, 384, 521)}
NAMES |= {name: name for name in ("secp160r1", "secp256k1")}
NAMES |= {(n := f"brainpoolP{bits}r1"): n for bits in (160, 192, 224, 256, 320, 384, 512)}

P25519, A25519 = 2**255 - 19, 486662
N25519 = 2**252 + 0x14DEF9DEA2F79CD65812631A5CF5D3ED


def byte_length(value: int) -> int:
    return (value.bit_length() + 7) // 8


def square_root(value: int, p: int) -> int | None:
    """By Cipolla's method."""
    if pow(value, (p - 1) // 2, p) != 1:
        return None if value % p else 0
    t = next(t for t in count() if pow(t * t - value, (p - 1) // 2, p) == p - 1)
    real, imaginary, square = 1, 0, t * t - value
    for bit in f"{(p + 1) // 2:b}":
        real, imaginary = (real**2 + imaginary**2 * square) % p, 2 * real * imaginary % p
        if bit == "1":
            real, imaginary = (real * t + imaginary * square) % p, (real + imaginary * t) % p
    return real


@dataclass(frozen=True)
class Curve:
    name: str
    p: int = field(repr=False)
    a: int = field(repr=False)
    b: int = field(repr=False)
    gx: int = field(repr=False)
    gy: int = field(repr=False)
    n: int = field(repr=False)

    @property
    def g(self) -> tuple[int, int]:
        return self.gx, self.gy

    def parameters(self) -> tuple[int, ...]:
        return self.p, self.a, self.b, self.gx, self.gy, self.n

    def with_generator(self, point: tuple[int, int]) -> "Curve":
        """libzpka has no table for it."""
        return replace(self, name=f"{self.name}, given", gx=point[0], gy=point[1])

    def lift(self, x: int) -> Point:
        y = square_root(x**3 + self.a * x + self.b, self.p)
        return None if y is None else (x, y)

    def point_from(self, x: int, step: int = 1) -> tuple[int, int]:
        """The first point on the way from x."""
        return next(filter(None, map(self.lift, count(x, step))))

    def add(self, one: Point, other: Point) -> Point:
        if one is None or other is None:
            return one or other
        (x1, y1), (x2, y2) = one, other
        if x1 == x2 and (y1 + y2) % self.p == 0:
            return None
        rise, run = (3 * x1 * x1 + self.a, 2 * y1) if x1 == x2 else (y2 - y1, x2 - x1)
        slope = rise * pow(run, -1, self.p)
        x = (slope * slope - x1 - x2) % self.p
        return x, (slope * (x1 - x) - y1) % self.p

    def multiply(self, k: int, point: Point) -> Point:
        total = None
        for bit in f"{k:b}":
            total = self.add(total, total)
            if bit == "1":
                total = self.add(total, point)
        return total

    def leftmost(self, digest: bytes) -> int:
        return int.from_bytes(digest) >> max(0, 8 * len(digest) - self.n.bit_length())

    def digest_of(self, z: int) -> bytes:
        """A digest whose leftmost bits are z."""
        return (z << -self.n.bit_length() % 8).to_bytes(byte_length(self.n))

    def sign(self, key: int, digest: bytes, nonce: int) -> tuple[int, int]:
        r = self.multiply(nonce, self.g)[0] % self.n
        return r, pow(nonce, -1, self.n) * (self.leftmost(digest) + r * key) % self.n

    def verifies(self, public: Point, digest: bytes, r: int, s: int) -> bool:
        if not (0 < r < self.n and 0 < s < self.n):
            return False
        u1, u2 = (value * pow(s, -1, self.n) % self.n for value in (self.leftmost(digest), r))
        total = self.add(self.multiply(u1, self.g), self.multiply(u2, public))
        return total is not None and total[0] % self.n == r


@cache
def named_curve(name: str) -> Curve:
    command = ["openssl", "ecparam", "-name", NAMES[name], "-param_enc", "explicit", "-text"]
    text = subprocess.check_output([*command, "-noout"], text=True)

    def value(label: str) -> str:
        return re.sub(r"[\s:]", "", re.search(rf"^{label}.*?:((.|\n )*)", text, re.M)[1])

    p, a, b, n = (int(value(label).split("(")[0], 16) for label in ("Prime", "A", "B", "Order"))
    point = value("Generator").removeprefix("04")
    half = len(point) // 2
    return Curve(name, p, a, b, int(point[:half], 16), int(point[half:], 16), n)


@cache
def wei25519() -> Curve:
    """Curve25519 in Weierstrass form. Its cofactor is 8."""
    shift = A25519 * pow(3, -1, P25519)
    a, b = (1 - 3 * shift**2) % P25519, (2 * shift**3 - shift) % P25519
    curve = Curve("wei25519", P25519, a, b, 0, 0, N25519)
    gx, gy = curve.lift((9 + shift) % P25519)
    return replace(curve, gx=gx, gy=gy)


@cache
def supersingular_curve(bits: int, cofactor_bits: int = 7) -> Curve:
    """y² = x³ + ax has p + 1 points if p is 3 modulo 4, so one of any length is quickly found."""
    rng = Random(bits)
    while True:
        n = random_prime(rng, bits - cofactor_bits)
        for cofactor in range(4, 2 << cofactor_bits, 4):
            if (p := cofactor * n - 1).bit_length() == bits and is_prime(p):
                curve = Curve(f"supersingular{bits}", p, rng.randrange(1, p), 0, 0, 0, n)
                gx, gy = curve.multiply(cofactor, curve.point_from(rng.randrange(p)))
                return replace(curve, gx=gx, gy=gy)


def x25519(key: bytes, peer: bytes) -> bytes:
    """On the Weierstrass form of whichever twist holds the point, so it shares no ladder."""
    k = int.from_bytes(key, "little") & (2**254 - 8) | 2**254
    u = int.from_bytes(peer, "little") % 2**255
    # Scaling by B = u³ + Au² + u turns By² = x³ + Ax² + x, which holds (u, 1), into that form.
    scale = (u**3 + A25519 * u**2 + u) % P25519
    if scale == 0:
        return bytes(32)
    shift, straight = A25519 * pow(3, -1, P25519), wei25519()
    twist = replace(straight, a=straight.a * scale**2 % P25519)
    product = twist.multiply(k, ((u + shift) * scale % P25519, scale**2 % P25519))
    result = 0 if product is None else (product[0] * pow(scale, -1, P25519) - shift) % P25519
    return result.to_bytes(32, "little")
