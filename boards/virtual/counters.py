# SPDX-License-Identifier: MIT
"""What a guest process sent to the hardware, from the file that ZPKA_STATS names."""

import json
import operator
from dataclasses import astuple, dataclass

from .board import Board
from .machine import BoardError

STATS_FILE = "/run/zpka-stats.json"


@dataclass(frozen=True)
class Counters:
    hardware: int
    software: int
    cycles: int


NOTHING = Counters(0, 0, 0)


def driver_jobs(board: Board) -> int:
    """The jobs of all clients, for those that never exit or that sit in the kernel."""
    return int(board.get("/sys/class/misc/zpka0/counters/jobs"))


def counted(command: str) -> str:
    """Makes a simple command strict, and has it leave its counters for `take_counters`."""
    return f"ZPKA_STRICT=1 ZPKA_STATS={STATS_FILE} {command}"


def take_counters(board: Board, since: Counters = NOTHING) -> Counters:
    """OpenSSL without its engine still succeeds, in software, so no jobs means failure."""
    result = board.run(f"cat {STATS_FILE} && rm {STATS_FILE}")
    total = Counters(**json.loads(result.stdout)) if result.returncode == 0 else NOTHING
    rise = Counters(*map(operator.sub, astuple(total), astuple(since), strict=True))
    if rise.hardware <= 0 or rise.cycles <= 0:
        raise BoardError("the hardware counter did not rise: the accelerator was not used")
    return rise
