# SPDX-License-Identifier: MIT
"""Bigou and Tisserand's single base modular multiplication (SBMM), for P = Ma² - 2.

An element is a pair (K, R) that stands for K·Ma + R. Bounds are in units of Ma.
"""

from fractions import Fraction

from .bases import GAMMA, Base
from .field import Element, Field, Integer
from .microcode import Microcode, plus, times
from .schedule import Register, Term

# Compress reads a quotient of -32 to 31 from the small channel, with this added.
BIAS = GAMMA // 2


class SingleBase(Field):
    def __init__(self, code: Microcode) -> None:
        design = code.design
        # The size of a remainder, and with a little to spare that of what Compress gives.
        self.remainder = 0.5 + design.cox_error(design.a)
        self.bounds = (self.remainder + 0.001,) * 2
        super().__init__(code)
        self.wide_enough = self.bases
        self.ma, self.mb = self.a.product, self.b.product * GAMMA
        self.modulus = (self.a.of(self.ma**2 - 2), self.b.of(self.ma**2 - 2))
        # The most that base b can extend exactly, and that Compress can take.
        self.limit = min(
            (0.5 - design.cox_error(self.b)) * (self.mb / self.ma), BIAS - 1 - self.remainder
        )
        self.compressed: dict[Element, Element] = {}

    def quotient(self, x: Integer) -> Register:
        """Split's first half: K = (X - R)/Ma in base b, ready to extend. R is X in base a."""
        code, a, b = self.code, self.a, self.b
        remainder = code.add(a, times(x.a, a.cofactors(self.ma, -1)))

        def weight(value: int) -> tuple[int, ...]:
            return b.cofactors(self.mb, -1, Fraction(-value, self.ma))

        return code.add(b, times(x.b, weight(-1)), *self.extension({a: remainder}, weight))

    def quotient_terms(self, k: Register, factor: int) -> tuple[list[Term], list[Term]]:
        """Split's second half: factor·K in each base."""
        in_a = self.extension({self.b: k}, lambda value: self.a.of(factor * value), gamma=True)
        return list(in_a), [times(k, self.b.cofactors(self.mb, 1, factor))]

    def remainder_terms(self, x: Integer, k: Register) -> tuple[list[Term], list[Term]]:
        return [plus(x.a)], [plus(x.b), times(k, self.b.cofactors(self.mb, 1, -self.ma))]

    def total(self, *terms: tuple[list[Term], list[Term]]) -> Integer:
        return self.in_both(lambda i, _: [term for each in terms for term in each[i]])

    def product_bounds(self, pairs: list[tuple[Element, Element]]) -> tuple[float, float]:
        sizes = [(*x.bounds, *y.bounds) for x, y in pairs]
        u = sum(2 * kx * ky + rx * ry for kx, rx, ky, ry in sizes)
        v = sum(kx * ry + rx * ky for kx, rx, ky, ry in sizes)
        return u + self.bounds[0], 2 * v + self.bounds[1]

    def dot(self, *pairs: tuple[Element, Element]) -> Element:
        """Compresses the largest factors first, for as long as the result might not fit."""
        while True:
            factors = [(self.smallest(x), self.smallest(y)) for x, y in pairs]
            if max(bounds := self.product_bounds(factors)) <= self.limit:
                break
            self.tidy(max((x for pair in factors for x in pair), key=lambda x: sum(x.bounds)))

        def products(*places: tuple[int, int]) -> Integer:
            return self.in_both(
                lambda i, _: [
                    times(x.parts[p][i], y.parts[q][i]) for x, y in factors for p, q in places
                ]
            )

        # Ma² is 2, so the product is U + V·Ma.
        u, v = products((0, 0), (0, 0), (1, 1)), products((0, 1), (1, 0))
        ku, kv = self.quotient(u), self.quotient(v)
        k = self.total(self.remainder_terms(v, kv), self.quotient_terms(ku, 1))
        r = self.total(self.remainder_terms(u, ku), self.quotient_terms(kv, 2))
        return Element((k, r), bounds)

    def smallest(self, x: Element) -> Element:
        return self.compressed.get(x, x)

    def linear(self, *terms: tuple[int, Element]) -> Element:
        while (
            max(sum(abs(c) * self.smallest(x).bounds[i] for c, x in terms) for i in range(2))
            > self.limit
        ):
            self.tidy(max((self.smallest(x) for _, x in terms), key=lambda x: sum(x.bounds)))
        return super().linear(*((c, self.smallest(x)) for c, x in terms))

    def cut(self, x: Integer) -> Register:
        """BIAS more than the quotient of a small X by Ma, in the small channel."""
        code, a, b = self.code, self.a, self.b
        remainder = code.add(a, times(x.a, a.cofactors(self.ma, -1)))
        return code.add(
            b,
            times(x.b, b.gamma_only(Fraction(1, self.ma))),
            plus(b.gamma_only(BIAS)),
            *self.extension({a: remainder}, lambda value: b.gamma_only(Fraction(-value, self.ma))),
        )

    def tidy(self, x: Element) -> Element:
        """Compress: (K, R) becomes (K mod Ma + R/Ma, R mod Ma + 2·K/Ma)."""
        if max(x.bounds) <= self.bounds[0] or x in self.compressed:
            return self.smallest(x)
        if max(x.bounds) > self.limit:
            raise ValueError("a pair outgrows the small channel")
        k, r = x.parts
        of_k, of_r = self.cut(k), self.cut(r)

        def shifted(x: Integer, *multiples: tuple[int, Register]) -> Integer:
            def terms(i: int, base: Base) -> list[Term]:
                found = [plus(x[i]), plus(base.of(-BIAS * sum(c for c, _ in multiples)))]
                for c, quotient in multiples:
                    if any(base.of(c)[:-1]):
                        found += [self.code.load(quotient), Term("Gamma", base.of(c))]
                return found

            return self.in_both(terms)

        parts = shifted(k, (-self.ma, of_k), (1, of_r)), shifted(r, (-self.ma, of_r), (2, of_k))
        self.compressed[x] = Element(parts, self.bounds)
        return self.compressed[x]

    def one(self) -> Element:
        return Element((self.constant(0), self.constant(1)), self.bounds)

    def plain(self, x: Element) -> Integer:
        k, r = self.tidy(x).parts
        return self.combine((self.ma, k), (1, r))

    def write_read(self) -> None:
        self.code.jump("Call", "read integer")
        k = self.quotient(self.integer)
        parts = (
            self.total(self.quotient_terms(k, 1)),
            self.total(self.remainder_terms(self.integer, k)),
        )
        longest = 2**self.code.design.bits / self.ma**2
        self.store(self.value, Element(parts, (longest + 0.001, self.remainder)))

    def write_set_up(self) -> None:
        difference = self.combine((1, self.integer), (-1, self.constant(self.ma**2 - 2)))
        self.assign(self.integer, difference)
        self.code.jump("Call", "emit")
        self.code.jump("JumpIfNonzero", "bad modulus")
