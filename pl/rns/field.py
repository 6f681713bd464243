# SPDX-License-Identifier: MIT
"""What the two ways to multiply share: integers in both bases, base extension, and conversion.

All numbers are signed, and every extension starts its Cox at 1/2. So nothing branches on a value,
and a difference needs no offset. Each element carries a bound on its size, which generating checks.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import NamedTuple

from .bases import GAMMA, Base
from .microcode import Microcode, plus, times
from .schedule import Factor, Register, Term

MODULUS = 0  # Every job's first operand.


class Integer(NamedTuple):
    """Its residues in base a, and in base b with the small channel."""

    a: Register
    b: Register


@dataclass(frozen=True)
class Element:
    """A number modulo P, as one integer or two, with a bound on the size of each."""

    parts: tuple[Integer, ...]
    bounds: tuple[float, ...]


class Field(ABC):
    # What a variable may hold.
    bounds: tuple[float, ...]
    # The modulus in each base, once "set up" has run.
    modulus: tuple[Factor, Factor]
    # Together these hold any integer of the modulus's length, even without the small channel.
    wide_enough: tuple[Base, ...]

    def __init__(self, code: Microcode) -> None:
        self.code = code
        self.a, self.b = self.bases = code.design.a, code.design.b
        # A set bit swaps each even register among these with the next.
        self.swapped = [self.twins(), self.twins()]
        self.swapped_registers = code.variables
        self.integer = self.integer_variable()  # What the conversions read and write.
        self.value = self.variable()  # What the subroutines on elements do.

    def integer_variable(self) -> Integer:
        return Integer(self.code.variable(), self.code.variable())

    def variable(self) -> Element:
        return Element(tuple(self.integer_variable() for _ in self.bounds), self.bounds)

    def twins(self) -> tuple[Element, Element]:
        registers = [self.code.variable() for _ in range(4 * len(self.bounds))]
        even, odd = (
            Element(
                tuple(map(Integer, registers[i::4], registers[i + 2 :: 4], strict=True)),
                self.bounds,
            )
            for i in range(2)
        )
        return even, odd

    @abstractmethod
    def dot(self, *pairs: tuple[Element, Element]) -> Element:
        """The sum of the pairs' products, with one reduction."""

    @abstractmethod
    def tidy(self, x: Element) -> Element:
        """The same number, within a variable's bounds."""

    @abstractmethod
    def one(self) -> Element: ...

    @abstractmethod
    def plain(self, x: Element) -> Integer:
        """The integer between -P and P that x stands for."""

    @abstractmethod
    def write_set_up(self) -> None:
        """Prepares for the modulus that is in `integer`, or jumps to "bad modulus"."""

    @abstractmethod
    def write_read(self) -> None:
        """Puts the operand that was sought into `value`."""

    def in_both(self, terms: Callable[[int, Base], list[Term]]) -> Integer:
        """A sum in each base. `terms` gets the base, and first its index in an Integer."""
        return Integer(*(self.code.add(base, *terms(i, base)) for i, base in enumerate(self.bases)))

    def constant(self, value: int) -> Integer:
        return self.in_both(lambda _, base: [plus(base.of(value))])

    def combine(self, *terms: tuple[int, Integer]) -> Integer:
        return self.in_both(lambda i, base: [times(x[i], base.of(c)) for c, x in terms])

    def linear(self, *terms: tuple[int, Element]) -> Element:
        """A sum of small multiples, not reduced."""
        places = range(len(self.bounds))
        return Element(
            tuple(self.combine(*((c, x.parts[i]) for c, x in terms)) for i in places),
            tuple(sum(abs(c) * x.bounds[i] for c, x in terms) for i in places),
        )

    def zero(self) -> Element:
        return Element(tuple(self.constant(0) for _ in self.bounds), self.bounds)

    def assign(self, variable: Integer, value: Integer) -> None:
        for base, register, residues in zip(self.bases, variable, value, strict=True):
            self.code.assign(base, register, residues)

    def park(self, variable: Element, x: Element) -> Element:
        """Stores x as it is, and returns the variable with the bounds that it has now."""
        for part, value in zip(variable.parts, x.parts, strict=True):
            self.assign(part, value)
        return Element(variable.parts, x.bounds)

    def store(self, variable: Element, x: Element) -> None:
        self.park(variable, self.tidy(x))

    def extension(
        self, sources: dict[Base, Register], weight: Callable[[int], Factor], gamma: bool = False
    ) -> Iterator[Term]:
        """Kawamura's sum of ξ·M/m over the channels, less q·M, where the Cox estimates q.

        The sources hold ξ = X/(M/m). `weight` turns M/m and -M into factors for the target base.
        """
        product = prod(base.product for base in sources) * (GAMMA if gamma else 1)
        for base, register in sources.items():
            yield self.code.load(register)
            yield from (Term("Chain", weight(product // m)) for m in base.moduli)
        if gamma:
            yield Term("Gamma", weight(product // GAMMA))
        yield Term("Cox", weight(-product))

    def write_subroutines(self) -> None:
        code = self.code
        with code.subroutine("read integer"):
            self.assign(self.integer, self.constant(0))
            with code.for_each("TakeDigit"):
                self.assign(self.integer, self.append_digit(self.integer, [self.a.of(1)] * 2))

        with code.subroutine("set up"):
            code.control("Seek", MODULUS)
            code.jump("Call", "read integer")
            self.write_set_up()

        with code.subroutine("read"):
            self.write_read()

        # Writes `integer` as the result, and leaves whether it was zero and its sign.
        with code.subroutine("emit"):
            code.control("Rewind")
            code.label("emit digit")
            self.emit_digit()
            code.jump("JumpIfMore", "emit digit")

    def append_digit(self, x: Integer, unit: Integer | list[Factor]) -> Integer:
        return self.in_both(lambda i, base: [times(x[i], base.of(GAMMA)), Term("Digit", unit[i])])

    def emit_digit(self) -> None:
        """The small channel holds the lowest digit. Dividing by 64 loses that channel's residue,
        which an extension then finds again."""
        code, x = self.code, self.integer
        quotient = self.in_both(
            lambda i, base: [
                code.load(x.b),
                Term("Gamma" if i else "Emit", base.of(Fraction(-1, GAMMA))),
                times(x[i], base.of(Fraction(1, GAMMA))),
            ]
        )
        product = prod(base.product for base in self.wide_enough)
        sources = {
            base: code.add(base, times(residues, base.cofactors(product, -1)))
            for base, residues in zip(self.wide_enough, quotient, strict=False)
        }
        whole = code.add(self.b, plus(quotient.b), *self.extension(sources, self.b.gamma_only))
        self.assign(x, Integer(quotient.a, whole))
