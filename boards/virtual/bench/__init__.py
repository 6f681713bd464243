# SPDX-License-Identifier: MIT
"""`make bench-board`: every interface beside software. None may be slower."""

from collections.abc import Iterator
from pathlib import Path

from .. import cost
from ..board import Board
from ..cost import Cost
from ..machine import BoardError
from . import full_device
from .measurements import Measurements, record_of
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
    def __init__(self, board: Board, record: Path | None = None) -> None:
        self.compact = board.config == "compact"
        self.measurements = Measurements(board, record)
        self.full_device = full_device.FullDevice(self.measurements)

    def run(self, name: str, part: Part, cases: list[Case]) -> Iterator[str]:
        """Prints the table, and yields each limit that is missed."""
        cost.print_headings(name)
        # One side at a time, since changing sides may reload the driver.
        software = [self._measure(part.software, case) for case in cases]
        for case, theirs in zip(cases, software, strict=True):
            ours = self._measure(part.zpka, case)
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
        """With zpka and in software."""
        return self._measure(part.zpka, case).rate, self._measure(part.software, case).rate

    def conclude(self, misses: list[str]) -> int:
        cost.print_method(self.measurements.board.config)
        if self.measurements.resumed:
            record = self.measurements.record
            print(f"Earlier measurements of this build were used. To repeat them, delete {record}.")
        if misses:
            raise BoardError("\n  ".join(["the benchmark missed its limits:", *misses]))
        print(f"Every limit is met. A rate may be {NOISE:.0%} below software's, for noise.")
        return 0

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

    def _measure(self, side: Side, case: Case) -> Cost:
        warm_ups = max(case.warm_ups, side.least_warm_ups)
        command = f"{side.command} {case.operation} {case.key} {warm_ups} {case.count}"
        return Cost.parse(self.measurements.output(command, case.key, side.setup), case.count)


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


def run(config: str, selection: str) -> int:
    chosen = select(config, selection)
    with Board(config, full=True) as board:
        benchmark = Benchmark(board, record_of(config))
        return benchmark.conclude(list(benchmark.run_all(chosen)))
