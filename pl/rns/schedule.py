# SPDX-License-Identifier: MIT
"""Sums of products, which are all that the Rowers compute, and their order in time."""

from dataclasses import dataclass

from .bases import Base, Residues


@dataclass(eq=False)
class Register:
    """A residue in every channel. One without an address lasts for a block, which finds it one."""

    address: int | None = None


Factor = Register | Residues


@dataclass(frozen=True)
class Term:
    """A product, in one cycle. `op` names its first factor, as op_e in zpka_rns_pkg.sv does.

    With any op but "Register", `a` is not a factor: the latches take it, for the terms that follow.
    """

    op: str
    b: Factor
    a: Register | None = None


@dataclass(eq=False)
class Sum:
    base: Base
    terms: list[Term]
    result: Register

    def reads(self) -> list[tuple[int, Register]]:
        """Each register with the cycle, from the sum's start, that reads it."""
        operands = ((i, r) for i, term in enumerate(self.terms) for r in (term.a, term.b))
        return [(i, r) for i, r in operands if isinstance(r, Register)]


def schedule(sums: list[Sum], latency: int) -> dict[Sum, int]:
    """The cycle of each sum's first term. Of those that can start, the most awaited does."""
    makers = {each.result: each for each in sums}
    # For each sum: those that must start before it, and by how many cycles.
    gaps: dict[Sum, list[tuple[Sum, int]]] = {each: [] for each in sums}
    writers = {each.result.address: each for each in sums if each.result.address is not None}
    for each in sums:
        for cycle, register in each.reads():
            if maker := makers.get(register):
                gaps[each].append((maker, len(maker.terms) - 1 + latency - cycle))
            elif register.address is None:
                raise ValueError("a value is used outside its block")
            elif (writer := writers.get(register.address, each)) is not each:
                gaps[writer].append((each, 0))

    urgency = {each: len(each.terms) for each in sums}
    for each in reversed(sums):
        for earlier, gap in gaps[each]:
            urgency[earlier] = max(urgency[earlier], gap + urgency[each])

    starts: dict[Sum, int] = {}
    now = 0
    while len(starts) < len(sums):
        soonest = {
            each: max([now, *(starts[earlier] + gap for earlier, gap in gaps[each])])
            for each in sums
            if each not in starts and all(earlier in starts for earlier, _ in gaps[each])
        }
        chosen = min(soonest, key=lambda each: (soonest[each], -urgency[each]))
        starts[chosen] = soonest[chosen]
        now = soonest[chosen] + len(chosen.terms)
    return starts


def allocate(starts: dict[Sum, int], latency: int) -> dict[Register, int]:
    """Numbers the registers that have no address, from 0, reusing each after its last reading."""
    last_read = {r: start + cycle for each, start in starts.items() for cycle, r in each.reads()}
    numbers: dict[Register, int] = {}
    free_after: dict[int, int] = {}
    for each, start in starts.items():
        if each.result.address is None:
            written = start + len(each.terms) - 1 + latency
            number = next((n for n, t in free_after.items() if t < written), len(free_after))
            free_after[number] = last_read.get(each.result, written)
            numbers[each.result] = number
    return numbers
