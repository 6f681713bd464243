# SPDX-License-Identifier: MIT
"""Chooses the moduli 2^w - h of the two bases, and works out what follows from them.

Each Rower serves one modulus of base a and one of base b. It reduces by adding shifted copies of a
number, one for each bit that is set in either h. So the search prefers h with few bits set.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, count
from math import gcd, lcm, prod

from .curve import Curve, example_curve
from .primes import is_prime

# As in zpka_rns_pkg.sv: the small channel's modulus, and the top bits that the Cox adds up.
GAMMA_BITS = 6
GAMMA = 1 << GAMMA_BITS
COX_BITS = 8

# RNS Montgomery keeps Ma this much longer than the modulus, so that sums need no reduction.
SPARE_BITS = 12

# A residue for each Rower, and last for the small channel.
Residues = tuple[int, ...]


@dataclass(frozen=True)
class Base:
    name: str
    moduli: tuple[int, ...]

    @property
    def product(self) -> int:
        return prod(self.moduli)

    def residues(self, values: Iterable[int | Fraction]) -> Residues:
        """Of a value for each channel. A fraction that a channel cannot hold gives 0 there."""
        return tuple(
            value.numerator * pow(value.denominator, -1, m) % m
            if gcd(value.denominator, m) == 1
            else 0
            for value, m in zip(values, (*self.moduli, GAMMA), strict=True)
        )

    def of(self, value: int | Fraction) -> Residues:
        return self.residues([value] * (len(self.moduli) + 1))

    def cofactors(self, product: int, power: int = 1, times: int | Fraction = 1) -> Residues:
        """times·(product/m)^power for each m. In a channel that is no factor, just `times`."""
        cofactors = (1 if product % m else product // m for m in (*self.moduli, GAMMA))
        return self.residues(times * Fraction(cofactor) ** power for cofactor in cofactors)

    def gamma_only(self, value: int | Fraction) -> Residues:
        return self.residues([0] * len(self.moduli) + [value])


@dataclass(frozen=True)
class Design:
    bits: int
    width: int
    a: Base
    b: Base
    curve: Curve | None = None  # SBMM's, and with it the one prime that SBMM serves.

    @property
    def name(self) -> str:
        return f"{'sbmm' if self.curve else 'montgomery'}-{self.bits}"

    @property
    def rowers(self) -> int:
        return len(self.a.moduli)

    @property
    def max_terms(self) -> int:
        """The products that one sum may have."""
        return max(16, self.rowers * (2 if self.curve else 1) + 4)

    def offsets(self, base: Base) -> list[int]:
        return [(1 << self.width) - m for m in base.moduli]

    def cox_error(self, base: Base) -> float:
        """Δ. An extension gives the X that is from -M/2 to M/2, or up to Δ·M more at both ends."""
        return sum(1 / (1 << COX_BITS) + (1 << self.width) / m - 1 for m in base.moduli)

    @property
    def fold_bits(self) -> list[int]:
        """The width of a sum before each fold, which turns its bits from w up into h times them."""
        top = (1 << self.width) - 1
        h = max(self.offsets(self.a) + self.offsets(self.b))
        bounds = [self.max_terms * top * top]
        # The last fold sees one bit too many, and then so little below it that h fits there.
        while bounds[-1] + h > 2 * top:
            bounds.append(top + (bounds[-1] >> self.width) * h)
        return [bound.bit_length() for bound in bounds]

    @property
    def latency(self) -> int:
        """From a sum's last term to its first use: the DSP blocks, their joining, and the folds."""
        return 3 + (self.width > 17) + len(self.fold_bits)


def candidates(width: int) -> list[int]:
    """The odd moduli with h below 2^(w/2), the cheapest first. 2^w - 1 divides too many numbers."""
    offsets = range(3, 1 << min(width // 2, 12), 2)
    return [(1 << width) - h for h in sorted(offsets, key=int.bit_count)]


def with_partners(bits: int, width: int, moduli: tuple[int, ...], curve: Curve | None) -> Design:
    """Gives each modulus of base a the one for base b that adds least to its Rower."""
    partners: list[int] = []
    for own in moduli:
        taken = prod(moduli) * prod(partners)
        free = (m for m in candidates(width) if gcd(m, taken) == 1)
        partners.append(min(free, key=lambda m: ((-m | -own) % (1 << width)).bit_count()))
    return Design(bits, width, Base("a", moduli), Base("b", tuple(partners)), curve)


def montgomery(bits: int) -> Design:
    """Base a is of primes, so that it suits all moduli but their multiples."""
    width = 17 if bits <= 192 else 33
    rowers = -(-(bits + SPARE_BITS) // width)
    return with_partners(bits, width, tuple(filter(is_prime, candidates(width)))[:rowers], None)


def coprime_sets(moduli: list[int], size: int) -> Iterator[tuple[int, ...]]:
    """All that the first k moduli allow, for k = 1, 2, and so on."""
    for last in count(size - 1):
        for others in combinations(moduli[:last], size - 1):
            if lcm(*others, moduli[last]) == prod(others) * moduli[last]:
                yield *others, moduli[last]


def single_base(bits: int) -> Design:
    """The first base for which Ma² - 2 is a prime with an example curve."""
    width = 16 if bits <= 192 else 32
    if bits % (2 * width):
        raise ValueError("SBMM takes a multiple of 64 bits")
    # Few sets are coprime unless the small factors are left to base b.
    moduli = [m for m in candidates(width) if gcd(m, 3 * 5 * 7) == 1]
    for chosen in coprime_sets(moduli, bits // (2 * width)):
        if is_prime(p := prod(chosen) ** 2 - 2) and (curve := example_curve(p)):
            break
    return with_partners(bits, width, chosen, curve)


def design_named(name: str) -> Design:
    match = re.fullmatch(r"(montgomery|sbmm)-([0-9]{3})", name)
    if not match or not 192 <= int(match[2]) <= 521:
        raise ValueError("give montgomery-BITS or sbmm-BITS, with BITS from 192 to 521")
    return (single_base if match[1] == "sbmm" else montgomery)(int(match[2]))
