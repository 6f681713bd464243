# SPDX-License-Identifier: MIT
"""The curve jobs' operands, as docs/registers.md gives them."""

from functools import cache

from support import curves

LIMB = 34
INFINITY = None


def field_bits(value):
    return -(-value.bit_length() // LIMB) * LIMB


def split_pair(pair, like):
    return tuple(divmod(pair, 1 << field_bits(like))[::-1])


class Curve(curves.Curve):
    def signature(self, k, d, z):
        return self.sign(d, self.digest_of(z), k)

    @property
    def pair_bits(self):
        return 2 * field_bits(self.p)

    def operands(self, point, rng):
        """Up to and including lambda."""
        p_bits = self.p.bit_length()
        return [
            *((value, p_bits) for value in (self.p, self.a, self.b)),
            *self.scalars(self.n),
            *((value, p_bits) for value in point),
            (rng.getrandbits(p_bits - 1) | 1, p_bits - 1),
        ]

    def scalars(self, *values):
        return [(value, self.n.bit_length()) for value in values]

    def mask(self, rng, blind):
        bits = self.n.bit_length() + 24 if blind else 1
        return [(rng.getrandbits(bits), bits)]

    def multiply_operands(self, k, point, rng, blind=False):
        return self.operands(point, rng) + self.scalars(k) + self.mask(rng, blind)

    def sign_operands(self, k, d, z, rng, blind=False):
        return self.multiply_operands(k, self.g, rng, blind) + self.scalars(d, z)

    def verify_operands(self, r, s, z, key, rng):
        coordinates = [(value, self.p.bit_length()) for value in key]
        return self.operands(self.g, rng) + self.scalars(r, s, z) + coordinates


@cache
def table(curve):
    c, bits, fields = curve.n.bit_length() // 8 + 1, field_bits(curve.p), []
    for entry in range(16):
        k = 2 ** (3 * c) + sum((2 * (entry >> j & 1) - 1) << j * c for j in range(3))
        fields += curve.multiply(k << entry // 8 * 4 * c, curve.g)
    parts = [fields[start : start + 8] for start in range(0, 32, 8)]
    return [(sum(value << bits * i for i, value in enumerate(part)), 8 * bits) for part in parts]


def points(p, a, b):
    """Every point of a tiny curve, but infinity."""
    return [(x, y) for x in range(p) for y in range(p) if (y * y - x**3 - a * x - b) % p == 0]


def xdh(p, a24, u, k):
    """RFC 7748's ladder."""
    low, high = (1, 0), (u, 1)
    for bit in f"{k:b}":
        (x, z), (next_x, next_z) = (high, low) if bit == "1" else (low, high)
        total = (x * next_x - z * next_z) ** 2 % p, u * (x * next_z - z * next_x) ** 2 % p
        double = (x * x - z * z) ** 2 % p, 4 * x * z * ((x + z) ** 2 + 4 * a24 * x * z) % p
        low, high = (total, double) if bit == "1" else (double, total)
    return low[0] * pow(low[1], p - 2, p) % p


def xdh_operands(p, a24, u, k, rng):
    bits = p.bit_length()
    return [*((v, bits) for v in (p, a24, u, k)), (rng.getrandbits(bits - 1) | 1, bits - 1)]
