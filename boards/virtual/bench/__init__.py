# SPDX-License-Identifier: MIT
"""`make bench-board`: every interface beside software. None may be slower."""

from collections.abc import Iterator

from .. import cost
from ..board import Board
from ..cost import Cost
from ..keys import put_key
from ..machine import BoardError
from . import full_device
from .parts import PARTS, Case, Part, Side

FULL_DEVICE = "full-device"

# Work that is left to software differs from software's own by chance: in its nonces and blinding,
# in where the heap puts it, and in the kernel's housekeeping.
NOISE = 0.03

# Software has a table for this one, and beats the fabric's time alone. It stays in hardware so that
# a handshake leaves the CPU free, and is held to that.
SAVES_CPU_ONLY = ("P-256", "keygen")

COMPACT_MAX_BITS = 4096


class Benchmark:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.compact = board.config == "compact"
        self.full_device = full_device.FullDevice(board)
        self._keys: set[str] = set()
        self._costs: dict[tuple[Side, Case], Cost] = {}

    def run(self, name: str, part: Part, cases: list[Case]) -> Iterator[str]:
        """Prints the table, and yields each limit that is missed."""
        for key in {case.key for case in cases} - self._keys:
            put_key(self.board, key)
            self._keys.add(key)
        cost.print_headings(name)
        software = list(self._measure(part.software, cases))
        zpka = self._measure(part.zpka, cases)
        for case, ours, theirs in zip(cases, zpka, software, strict=True):
            row = f"{case.key} {case.operation}"
            cost.print_row(row, ours, theirs)
            yield from (f"{name}, {row}: {miss}" for miss in self.misses(case, ours, theirs))
            if part.software == PARTS["provider"].software and ours.jobs:
                yield from (f"{name}, {row}: {miss}" for miss in self._over_budget(case, ours))

    def run_all(self, chosen: dict[str, list[Case]]) -> Iterator[str]:
        for name, cases in chosen.items():
            if name == FULL_DEVICE:
                for case in cases:
                    print()
                    yield from self.full_device.run(case)
            else:
                print()
                yield from self.run(name, PARTS[name], cases)

    def rates(self, part: Part, case: Case) -> tuple[float, float]:
        """With zpka and in software, as they were measured."""
        return self._costs[part.zpka, case].rate, self._costs[part.software, case].rate

    def misses(self, case: Case, zpka: Cost, software: Cost) -> Iterator[str]:
        if software.jobs:
            yield "the software side used the hardware"
        too_long = self.compact and case.bits > COMPACT_MAX_BITS
        if case.needs_hardware and not too_long and not zpka.jobs:
            yield "the hardware counter did not rise"
        if (case.key, case.operation) == SAVES_CPU_ONLY:
            print("  (held to fewer instructions than software, not to its rate)")
            if zpka.instructions >= software.instructions:
                yield "costs the CPU no less than software"
        elif zpka.rate < (1 - NOISE) * software.rate:
            yield f"{1 - zpka.rate / software.rate:.1%} slower than software"

    def _over_budget(self, case: Case, zpka: Cost) -> Iterator[str]:
        limited = (case.key, case.operation) == ("rsa2048", "sign") and not self.compact
        if limited and zpka.instructions > cost.SIGN_INSTRUCTION_LIMIT:
            yield f"over {cost.SIGN_INSTRUCTION_LIMIT:,} instructions"

    def _measure(self, side: Side, cases: list[Case]) -> Iterator[Cost]:
        """Several parts stand beside the same software, which is measured once."""
        if side.setup:
            self.board.check(side.setup)
        for case in cases:
            if (side, case) not in self._costs:
                command = f"{side.command} {case.operation} {case.key}"
                self._costs[side, case] = cost.measure(
                    self.board, command, case.count, max(case.warm_ups, side.least_warm_ups)
                )
            yield self._costs[side, case]


def select(config: str, selection: str) -> dict[str, list[Case]]:
    """`selection` names parts and sizes in bits. Where it names none, it means all."""
    parts = {
        name: part.cases
        for name, part in PARTS.items()
        if config != "compact" or not part.needs_coprocessor
    }
    words = selection.lower().replace(",", " ").split()
    sizes = {int(word) for word in words if word.isdecimal()}
    if config != "compact":
        parts[FULL_DEVICE] = full_device.CASES + (full_device.SLOW_CASES if sizes else [])
    names = [word for word in words if not word.isdecimal()]
    if unknown := [name for name in names if name not in parts]:
        raise BoardError(f"CONFIG={config} has no part {unknown[0]!r}; give {', '.join(parts)}")
    chosen = {
        name: [case for case in parts[name] if not sizes or case.bits in sizes]
        for name in names or parts
    }
    if absent := sizes - {case.bits for cases in chosen.values() for case in cases}:
        raise BoardError(f"no case of these parts has {min(absent)} bits")
    return {name: cases for name, cases in chosen.items() if cases}


def conclude(config: str, misses: list[str]) -> int:
    cost.print_method(config)
    if misses:
        raise BoardError("\n  ".join(["the benchmark missed its limits:", *misses]))
    print(f"Every limit is met. A rate may be {NOISE:.0%} below software's, for noise.")
    return 0


def run(config: str, selection: str) -> int:
    chosen = select(config, selection)
    with Board(config, full=True) as board:
        return conclude(config, list(Benchmark(board).run_all(chosen)))
