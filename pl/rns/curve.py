# SPDX-License-Identifier: MIT
"""An example curve over one of SBMM's primes, by complex multiplication.

That method yields the order without counting points. It also gives the curve a tiny discriminant,
and nothing here looks at the twist or the embedding degree: the curve is not for real keys.
"""

from collections.abc import Iterator
from dataclasses import astuple, dataclass
from itertools import count
from math import isqrt

from .primes import is_prime

# By -D, for the discriminants of class number 1 that allow an odd order and a general a.
J_INVARIANTS = {11: -(32**3), 19: -(96**3), 43: -(960**3), 67: -(5280**3), 163: -(640320**3)}


@dataclass(frozen=True)
class Curve:
    """y² = x³ + ax + b modulo p. It has n points, n is prime, and (x, y) is one of them."""

    p: int
    a: int
    b: int
    x: int
    y: int
    n: int

    def __str__(self) -> str:
        """As the zpka tool takes a curve."""
        return ",".join(f"{number:x}" for number in astuple(self))

    def order_fits(self) -> bool:
        """Whether (n - 1)·(x, y) is (x, -y). With n prime and near p, that proves the order."""
        x, y = self.x, self.y

        def add(other_x: int, rise: int, run: int) -> tuple[int, int]:
            slope = rise * pow(run, -1, self.p)
            sum_x = (slope * slope - x - other_x) % self.p
            return sum_x, (slope * (x - sum_x) - y) % self.p

        for bit in f"{self.n - 1:b}"[1:]:
            x, y = add(x, 3 * x * x + self.a, 2 * y)
            if bit == "1":
                x, y = add(self.x, self.y - y, self.x - x)
        return (x, y) == (self.x, self.p - self.y)


def square_root(value: int, p: int) -> int | None:
    """Ma² - 2 is always 3 modulo 4."""
    root = pow(value, (p + 1) // 4, p)
    return root if (root * root - value) % p == 0 else None


def orders(p: int, d: int) -> Iterator[int]:
    """p + 1 ± t where 4p = t² + d·v², by Cornacchia's method."""
    if root := square_root(-d, p):
        previous, trace = 2 * p, root if root % 2 else p - root
        while trace > isqrt(4 * p):
            previous, trace = trace, previous % trace
        yield from (p + 1 - trace, p + 1 + trace)


def first_point(p: int, a: int, b: int) -> tuple[int, int]:
    return next((x, y) for x in count(1) if (y := square_root(x**3 + a * x + b, p)))


def example_curve(p: int) -> Curve | None:
    """About one prime in ten has one."""
    for d, j in J_INVARIANTS.items():
        for n in filter(is_prime, orders(p, d)):
            k = j * pow(1728 - j, -1, p)
            # One of the curve and its twist has this order.
            for a, b in ((3 * k % p, 2 * k % p), (3 * k % p, -2 * k % p)):
                if (curve := Curve(p, a, b, *first_point(p, a, b), n)).order_fits():
                    return curve
    return None
