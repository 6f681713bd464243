# SPDX-License-Identifier: MIT
"""How near `openssl speed` comes to the rate of a device that `zpka bench` keeps full."""

import json
from collections.abc import Iterator

from ..board import Board
from ..cost import ENGINE, PROVIDER
from ..counters import driver_jobs
from ..machine import fabric_hz

LEAST_SHARE = 0.9

# About 35 signatures. The verifications that follow them are cut to nothing.
SHORTEN = "LD_PRELOAD=short-alarm.so SHORT_ALARM_MS=25,1"
LEAST_JOBS = 20

RUNS = {
    "provider, -async_jobs 8": (PROVIDER, "-async_jobs 8"),
    "provider, -multi 4": (PROVIDER, "-multi 4"),
    "engine, -async_jobs 8": (ENGINE, "-async_jobs 8"),
}


def _signatures_a_second(board: Board, configuration: str, option: str) -> float:
    output = board.check(f"{configuration} {SHORTEN} openssl speed -mr -elapsed {option} rsa2048")
    totals = [line for line in output.splitlines() if line.startswith("+F2:")][-1]
    return float(totals.split(":")[3])


def run(board: Board) -> Iterator[str]:
    """Prints the table, and yields each limit that is missed."""
    cycles = json.loads(board.check("zpka bench --json rsa2048"))["rsa2048"]["cycles_per_op"]
    full = fabric_hz(board.config) / cycles
    columns = "{:<26}{:>10}{:>8}"
    print(columns.format("full-device: rsa2048 sign", "op/s", "share"))
    print(columns.format("zpka bench", f"{full:,.1f}", ""), flush=True)
    for name, (configuration, option) in RUNS.items():
        before = driver_jobs(board)
        rate = _signatures_a_second(board, configuration, option)
        print(columns.format(name, f"{rate:,.1f}", f"{rate / full:.1%}"), flush=True)
        if driver_jobs(board) - before < LEAST_JOBS:
            yield f"{name}: the hardware did not take the signatures"
        if rate < LEAST_SHARE * full:
            yield f"{name}: {rate / full:.1%} of the device's rate; the limit is {LEAST_SHARE:.0%}"
