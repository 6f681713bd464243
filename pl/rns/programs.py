# SPDX-License-Identifier: MIT
"""The unit's three jobs, on either way to multiply."""

from .bases import Design
from .field import Element, Field
from .microcode import Microcode, plus
from .montgomery import Montgomery
from .schedule import Term
from .single_base import SingleBase

# The operands after the modulus. zpka_rns_operands.sv keeps the result as the last.
BASE, EXPONENT = 1, 2
A, B, X, Y, LAMBDA, SCALAR = range(1, 7)
RESULT = 7


class Programs:
    def __init__(self, design: Design, variables: int) -> None:
        self.code = code = Microcode(design, variables)
        self.field: Field = (SingleBase if design.curve else Montgomery)(code)
        self.a, self.b, self.x, self.spare = (self.field.variable() for _ in range(4))

        self.field.write_subroutines()
        self.write_subroutines()
        self.write_power()
        self.write_public_power()
        self.write_ladder()
        for label, outcome in (
            ("bad modulus", "BAD_KEY"),
            ("bad point", "BAD_POINT"),
            ("infinity", "DEGENERATE"),
            ("fault", "CHECK_FAILED"),
        ):
            code.label(label)
            code.jump("Stop", outcome)

    def begin(self, name: str) -> None:
        self.code.label(name)
        self.code.jump("Call", "set up")

    def read(self, operand: int) -> Element:
        self.code.control("Seek", operand)
        self.code.jump("Call", "read")
        return self.field.value

    def test(self, x: Element, jump: str, label: str) -> None:
        self.field.store(self.field.value, x)
        self.code.jump("Call", "emit value")
        self.code.jump(jump, label)

    def release(self, x: Element) -> None:
        self.field.store(self.field.value, x)
        self.code.jump("Jump", "release")

    def raise_to(self, operand: int, base: Element) -> Element:
        """Uses the second pair of swapped variables."""
        low, high = self.field.swapped[1]
        self.field.store(low, self.field.one())
        self.field.store(high, base)
        self.code.control("Seek", operand)
        self.code.jump("Call", "powering ladder")
        return low

    def write_subroutines(self) -> None:
        code, field = self.code, self.field
        kept = self.spare.parts[0]

        with code.subroutine("powering ladder"):
            chosen, other = field.swapped[1]
            with code.for_each("TakeBit"):
                field.store(other, field.dot((chosen, other)))
                field.store(chosen, field.dot((chosen, chosen)))

        code.label("emit value")
        field.assign(field.integer, field.plain(field.value))
        code.jump("Jump", "emit")

        # The first pass finds the sign, and the second adds P times that.
        code.label("release")
        plain = field.plain(field.value)
        field.assign(field.integer, plain)
        field.assign(kept, plain)
        code.jump("Call", "emit")
        reduced = field.in_both(lambda i, _: [plus(kept[i]), Term("Digit", field.modulus[i])])
        field.assign(field.integer, reduced)
        code.jump("Call", "emit")
        code.jump("Stop", "OK")

    def write_power(self) -> None:
        self.begin("power")
        self.release(self.raise_to(EXPONENT, self.read(BASE)))

    def write_public_power(self) -> None:
        """Square and multiply. A set bit costs one product, and not a cycle more."""
        code, field, total = self.code, self.field, self.spare
        self.begin("public power")
        base = self.read(BASE)
        field.store(total, field.one())
        code.control("Seek", EXPONENT)
        with code.for_each("TakeBit"):
            square = field.park(total, field.dot((total, total)))
            code.jump("JumpIfClear", "clear bit")
            product = field.park(total, field.dot((square, base)))
            code.label("clear bit")
            field.store(
                total,
                Element(total.parts, tuple(map(max, square.bounds, product.bounds, strict=True))),
            )
        self.release(total)

    def write_ladder(self) -> None:
        code, field = self.code, self.field
        a, b, x = self.a, self.b, self.x
        (x1, x2), (z1, z2) = field.swapped
        self.begin("ladder")
        for operand, variable in ((A, a), (B, b), (X, x)):
            field.store(variable, self.read(operand))

        # y serves only to show that x is not on the twist, which the formulas would take as well.
        y = self.read(Y)
        slope = field.linear((1, field.dot((x, x))), (1, a))
        difference = field.dot((slope, x), (field.linear((-1, y)), y))
        self.test(field.linear((1, difference), (1, b)), "JumpIfNonzero", "bad point")

        # Infinity and the point, in random projective coordinates.
        scale = self.read(LAMBDA)
        for variable, start in ((x1, scale), (z1, field.zero()), (z2, scale)):
            field.store(variable, start)
        field.store(x2, field.dot((x, scale)))

        code.control("Seek", SCALAR)
        with code.for_each("TakeBit"):
            steps = (*self.add(), *self.double())
            for variable, result in zip((x2, z2, x1, z1), steps, strict=True):
                field.store(variable, result)
        self.test(self.mismatch(), "JumpIfNonzero", "fault")
        self.test(z1, "JumpIfZero", "infinity")
        self.divide()

    def add(self) -> tuple[Element, Element]:
        """The sum of the ladder's points, whose difference has the given x."""
        dot, linear = self.field.dot, self.field.linear
        (x1, x2), (z1, z2) = self.field.swapped
        a = dot((z1, x2), (z2, x1))
        b = dot((linear((2, x1)), x2))
        c = dot((linear((2, z1)), z2))
        d = dot((self.a, a), (self.b, c))
        z = dot((a, a), (linear((-1, b)), c))
        return dot((b, a), (c, d), (linear((-1, self.x)), z)), z

    def double(self) -> tuple[Element, Element]:
        dot, linear = self.field.dot, self.field.linear
        (x, _), (z, _) = self.field.swapped
        e = dot((z, z))
        f = dot((linear((2, x)), z))
        g = dot((x, x))
        h = dot((linear((-4, self.b)), e))
        i = dot((self.a, e))
        difference = linear((1, g), (-1, i))
        return (
            dot((f, h), (difference, difference)),
            dot((f, linear((2, g), (2, i))), (linear((-1, e)), h)),
        )

    def mismatch(self) -> Element:
        """Zero if the ladder's points still differ by the given one: x(P + Q)·x(P - Q) is known."""
        dot, linear = self.field.dot, self.field.linear
        (x1, x2), (z1, z2) = self.field.swapped
        sum_x, _ = self.add()
        cross, zz = dot((z1, x2), (z2, x1)), dot((z1, z2))
        root = dot((x1, x2), (linear((-1, self.a)), zz))
        bzz = dot((linear((-4, self.b)), zz))
        return dot((root, root), (bzz, cross), (linear((-1, self.x)), sum_x))

    def divide(self) -> None:
        """Releases X/Z, by Fermat. The check also fails if P is no prime."""
        code, field = self.code, self.field
        (x, _), (z, _) = field.swapped
        field.store(self.spare, z)
        exponent = field.in_both(lambda i, base: [plus(field.modulus[i]), plus(base.of(-2))])
        field.assign(field.integer, exponent)
        code.jump("Call", "emit")
        quotient = field.tidy(field.dot((x, self.raise_to(RESULT, z))))
        field.store(self.x, quotient)
        product = field.dot((quotient, self.spare))
        self.test(field.linear((1, product), (-1, x)), "JumpIfNonzero", "fault")
        self.release(self.x)


def programs_for(design: Design) -> Programs:
    """A first pass counts the variables, so that the blocks' registers can follow them."""
    return Programs(design, Programs(design, 0).code.variables)
