# SPDX-License-Identifier: MIT
"""What an operation costs the board, as the programs of guest/cost/ measure it."""

from dataclasses import dataclass
from typing import Self

from .board import Board
from .machine import fabric_hz

# The MicroZed's CPU, credited with an instruction a cycle. The guest's clock counts one in 1 ns.
CPU_HZ = 667e6
GUEST_INSTRUCTION_SECONDS = 1e-9

# OpenSSL renews its blinding every 32 signatures, so a fair mean needs that many.
FULL_COUNT = 32

# For RSA-2048 on the coprocessor, which takes a whole signature as one job.
SIGN_INSTRUCTION_LIMIT = 400_000

# Each goes before a command.
SOFTWARE = "OPENSSL_CONF=/dev/null"
ENGINE = "OPENSSL_CONF=/etc/ssl/zpka-engine.cnf"
PROVIDER = "OPENSSL_CONF=/etc/ssl/zpka.cnf"

COLUMNS = "{:<26}{:>5}{:>12}{:>14}{:>10} |{:>14}{:>10} |{:>7}"


@dataclass(frozen=True)
class Cost:
    """The mean of one operation. The jobs and cycles are the driver's own counts."""

    instructions: float
    waiting_seconds: float
    jobs: float
    cycles: float

    @classmethod
    def parse(cls, totals: str, count: int) -> Self:
        instructions, nanoseconds, jobs, cycles = (int(total) / count for total in totals.split())
        waiting = nanoseconds / 1e9 - instructions * GUEST_INSTRUCTION_SECONDS
        return cls(instructions, waiting, jobs, cycles)

    @property
    def rate(self) -> float:
        return 1 / (self.instructions / CPU_HZ + self.waiting_seconds)


def measure(board: Board, command: str, count: int, warm_ups: int = 1) -> Cost:
    """`command` ends with an operation and a key of `put_key`. Needs a counted clock."""
    return Cost.parse(board.check(f"{command} {warm_ups} {count}", timeout=3600), count)


def print_headings(title: str) -> None:
    print(f"{title:<26}{'-- zpka --':^41} |{'-- software --':^24} |")
    headings = ("jobs", "cycles", "instructions", "op/s", "instructions", "op/s", "gain")
    print(COLUMNS.format("", *headings), flush=True)


def print_row(name: str, zpka: Cost, software: Cost) -> None:
    cells = [f"{zpka.jobs:.3g}", f"{zpka.cycles:,.0f}"]
    for cost in (zpka, software):
        cells += [f"{cost.instructions:,.0f}", f"{cost.rate:,.{1 if cost.rate >= 10 else 2}f}"]
    print(COLUMNS.format(name, *cells, f"{zpka.rate / software.rate:.2f}x"), flush=True)


def print_method(config: str) -> None:
    mhz = fabric_hz(config) / 1e6
    print(
        f"\nOne thread, one operation at a time. Rates assume a {mhz:g} MHz fabric"
        f" clock and a CPU\nthat retires an instruction a cycle at {CPU_HZ / 1e6:g} MHz."
        " Counts are per operation, kernel\nincluded. This is a simulation of the RTL,"
        " not a measurement of a physical board."
    )
