# SPDX-License-Identifier: MIT
"""Collects sums into blocks, and blocks into the sequencer's words.

A block runs straight through, and ends when its last result is written. Within one, a variable
reads as it was at the start, whatever the block assigns to it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from .bases import Base, Design
from .schedule import Factor, Register, Sum, Term, allocate, schedule

# As in zpka_rns_sequencer.sv: a jump acts after two more words, and a seek after three.
JUMP_DELAY = 2
SEEK_DELAY = 3


@dataclass(frozen=True)
class Word:
    """word_t of zpka_rns_pkg.sv. The `argument` is a label, an outcome or an operand."""

    op: str = "Register"
    keep: bool = False
    load: bool = False
    write: bool = False
    base_b: bool = False
    constant: bool = False
    a: int = 0
    b: int = 0
    d: int = 0
    argument: str | int | None = None


IDLE = Word()


class Microcode:
    def __init__(self, design: Design, variables: int) -> None:
        """The first `variables` registers are for those; blocks share the rest."""
        self.design = design
        self.words = [IDLE]  # An idle sequencer stays at address 0.
        self.labels: dict[str, int] = {}
        self.constants = {design.a.of(0): 0}  # The wipe multiplies by constant 0.
        self.registers = self.first_temporary = variables
        self.variables = 0
        self.block: list[Sum] = []

    def variable(self) -> Register:
        self.variables += 1
        return Register(self.variables - 1)

    def add(self, base: Base, *terms: Term) -> Register:
        """A term that only loads the latches shares a cycle with the one before, if it can."""
        packed: list[Term] = []
        for term in terms:
            if packed and packed[-1].a is None and term == self.load(term.a):
                packed[-1] = replace(packed[-1], a=term.a)
            else:
                packed.append(term)
        if len(packed) > self.design.max_terms:
            raise ValueError("a sum outgrows the accumulator")
        self.block.append(Sum(base, packed, Register()))
        return self.block[-1].result

    def load(self, register: Register | None) -> Term:
        return Term("One", self.design.a.of(0), register)

    def assign(self, base: Base, variable: Register, value: Register) -> None:
        if value.address is not None and value.address != variable.address:
            value = self.add(base, plus(value))
        value.address = variable.address

    def label(self, name: str) -> None:
        self.end_block()
        self.labels[name] = len(self.words)

    def control(self, op: str, argument: int | None = None) -> None:
        self.end_block()
        self.words += [Word(op, argument=argument)] + [IDLE] * (SEEK_DELAY if op == "Seek" else 0)

    def jump(self, op: str, argument: str | None = None) -> None:
        """It costs nothing after a block, whose last cycles only wait for results."""
        if not self.end_block():
            self.words += [IDLE] * (1 + JUMP_DELAY)
        self.words[-1 - JUMP_DELAY] = Word(op, argument=argument)

    @contextmanager
    def subroutine(self, name: str) -> Iterator[None]:
        self.label(name)
        yield
        self.jump("Return")

    @contextmanager
    def for_each(self, take: str) -> Iterator[None]:
        """Repeats for each digit or bit of the operand that was sought, from its top."""
        start = f"loop {len(self.words)}"
        self.label(start)
        self.control(take)
        yield
        self.jump("JumpIfMore", start)
        if take == "TakeBit":
            self.control("Rewind")  # The last bit would go on swapping.

    def end_block(self) -> bool:
        sums, self.block = self.block, []
        if not sums:
            return False
        starts = schedule(sums, self.design.latency)
        numbers = allocate(starts, self.design.latency)
        self.registers = max(
            [self.registers, *(self.first_temporary + n + 1 for n in numbers.values())]
        )

        def address(factor: Factor | None) -> int:
            if isinstance(factor, Register):
                return (
                    self.first_temporary + numbers[factor]
                    if factor.address is None
                    else factor.address
                )
            return self.constants.setdefault(factor, len(self.constants)) if factor else 0

        origin = len(self.words)
        for each, start in starts.items():
            self.words += [IDLE] * (origin + start - len(self.words))
            self.words += [
                Word(
                    term.op,
                    keep=index > 0,
                    load=term.op != "Register" and term.a is not None,
                    constant=not isinstance(term.b, Register),
                    a=address(term.a),
                    b=address(term.b),
                )
                for index, term in enumerate(each.terms)
            ]
            base_b = each.base is self.design.b
            self.words[-1] = replace(
                self.words[-1], write=True, base_b=base_b, d=address(each.result)
            )
        self.words += [IDLE] * (self.design.latency - 1)
        return True


def times(a: Register, b: Factor) -> Term:
    return Term("Register", b, a)


def plus(b: Factor) -> Term:
    return Term("One", b)
