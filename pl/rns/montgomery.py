# SPDX-License-Identifier: MIT
"""RNS Montgomery multiplication with R = Ma, for a modulus that comes with the job.

An element x is an integer that is x·Ma modulo P. Bounds are in units of P.
"""

from fractions import Fraction

from .bases import GAMMA
from .field import MODULUS, Element, Field, Integer
from .microcode import Microcode, plus, times
from .schedule import Term


class Montgomery(Field):
    bounds = (1.0,)

    def __init__(self, code: Microcode) -> None:
        super().__init__(code)
        self.wide_enough = (self.a,)
        self.modulus = self.p = self.integer_variable()
        self.unit = self.variable()
        # What depends on P is merged with the extensions' constants, as Gandino et al. do.
        self.quotient_factor = code.variable()
        ma = self.a.product
        self.weights = {w: code.variable() for w in (*(ma // m for m in self.a.moduli), -ma)}

    def dot(self, *pairs: tuple[Element, Element]) -> Element:
        code, a, b, design = self.code, self.a, self.b, self.code.design
        u = self.in_both(lambda i, _: [times(x.parts[0][i], y.parts[0][i]) for x, y in pairs])
        # Q = -U/P in base a, and then S = (U + Q·P)/Ma in base b. Both come out ready to extend.
        q = code.add(a, times(u.a, self.quotient_factor))
        s = code.add(
            b,
            times(u.b, b.cofactors(b.product, -1, Fraction(1, a.product))),
            *self.extension({a: q}, self.weights.__getitem__),
        )
        result = Integer(
            code.add(a, *self.extension({b: s}, a.of)),
            code.add(b, times(s, b.cofactors(b.product))),
        )
        size = sum(x.bounds[0] * y.bounds[0] for x, y in pairs)
        bound = 0.5 + design.cox_error(a) + size * (2**design.bits / a.product)
        if bound >= self.bounds[0]:
            raise ValueError("base a has too few spare bits")
        return Element((result,), (bound,))

    def tidy(self, x: Element) -> Element:
        return self.dot((x, self.unit)) if x.bounds > self.bounds else x

    def one(self) -> Element:
        return self.unit

    def plain(self, x: Element) -> Integer:
        return self.dot((x, Element((self.constant(1),), self.bounds))).parts[0]

    def write_read(self) -> None:
        """Horner's rule on digits. A product with the element 1 only reduces."""
        self.store(self.value, self.zero())
        with self.code.for_each("TakeDigit"):
            longer = self.append_digit(self.value.parts[0], self.unit.parts[0])
            self.store(self.value, self.dot((Element((longer,), (2 * GAMMA,)), self.unit)))

    def write_set_up(self) -> None:
        code, a, b = self.code, self.a, self.b
        self.assign(self.p, self.integer)
        self.invert_modulus()
        for weight, register in self.weights.items():
            factor = b.cofactors(b.product, -1, Fraction(weight, a.product))
            code.assign(b, register, code.add(b, times(self.integer.b, factor)))
        code.control("Rewind")
        code.add(b, code.load(self.value.parts[0].b), Term("Emit", b.of(0)))
        code.jump("JumpIfNonzero", "bad modulus")
        self.find_unit()

    def invert_modulus(self) -> None:
        """By Fermat, each channel with its own exponent. Counts those that divide P in `value`."""
        code, a, p = self.code, self.a, self.integer.a
        inverse = code.add(a, plus(p))
        for place in reversed(range(code.design.width - 1)):
            bits = [(m - 2) >> place & 1 for m in a.moduli]
            chosen, others = (*bits, 1), (*(1 - bit for bit in bits), 0)
            factor = code.add(a, times(p, chosen), plus(others)) if 0 in bits else p
            inverse = code.add(a, times(code.add(a, times(inverse, inverse)), factor))
        factor = code.add(a, times(inverse, a.cofactors(a.product, -1, -1)))
        code.assign(a, self.quotient_factor, factor)

        # Where the inverse failed, this ξ adds 1 to the small channel. Elsewhere it is 0.
        marks = [pow(a.product // m, -1, GAMMA) for m in a.moduli] + [0]
        whole = code.add(a, times(inverse, p))
        failed = code.add(a, plus(tuple(marks)), times(whole, a.residues(-mark for mark in marks)))
        count = code.add(self.b, *self.extension({a: failed}, self.b.gamma_only))
        code.assign(self.b, self.value.parts[0].b, count)

    def find_unit(self) -> None:
        """Finds Ma modulo P with no comparison, which RNS lacks.

        Shift P up to the length of Ma and subtract it, which leaves at most Ma/2. Each square then
        squares that fraction of Ma, until only a part of P is left.
        """
        code, shifted = self.code, self.integer
        length = code.design.rowers * code.design.width
        self.assign(shifted, self.combine((1 << length, self.p)))
        code.control("Seek", MODULUS)
        # The small channel cannot halve, but rightly stays 0.
        with code.for_each("TakeBit"):
            halved = self.in_both(lambda i, base: [times(shifted[i], base.of(Fraction(1, 2)))])
            self.assign(shifted, halved)
        start = self.combine((1, self.constant(self.a.product)), (-1, shifted))
        self.assign(self.unit.parts[0], start)
        for _ in range((length + 2).bit_length()):
            code.jump("Call", "square unit")

    def write_subroutines(self) -> None:
        super().write_subroutines()
        with self.code.subroutine("square unit"):
            self.store(self.unit, self.dot((self.unit, self.unit)))
