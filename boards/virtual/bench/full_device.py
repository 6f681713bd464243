# SPDX-License-Identifier: MIT
"""How near each interface comes to the RSA-2048 rate of a device that `zpka bench` keeps full."""

import json
from collections.abc import Callable, Iterator
from functools import partial

from ..board import Board
from ..cost import CPU_HZ, ENGINE, PROVIDER, measure
from ..counters import driver_jobs
from ..keys import put_key
from ..machine import fabric_hz
from .parts import PARTS

LEAST_SHARE = 0.9

# About 35 signatures. The verifications that follow them are cut to nothing.
SHORTEN = "LD_PRELOAD=short-alarm.so SHORT_ALARM_MS=25,1"

CALLERS = 6
COUNT = 12
CORES = 2

COLUMNS = "{:<34}{:>10}{:>8}"


def _openssl_speed(configuration: str, option: str, board: Board) -> float:
    output = board.check(f"{configuration} {SHORTEN} openssl speed -mr -elapsed {option} rsa2048")
    totals = [line for line in output.splitlines() if line.startswith("+F2:")][-1]
    return float(totals.split(":")[3])


def _many_callers(part: str, board: Board) -> float:
    side = PARTS[part].zpka
    command = f"{side.command} sign rsa2048 {CALLERS} {COUNT} {CALLERS}"
    return COUNT / int(board.check(command)) * 1e9


RUNS: dict[str, Callable[[Board], float]] = {
    "provider, -async_jobs 8": partial(_openssl_speed, PROVIDER, "-async_jobs 8"),
    "provider, -multi 4": partial(_openssl_speed, PROVIDER, "-multi 4"),
    "engine, -async_jobs 8": partial(_openssl_speed, ENGINE, "-async_jobs 8"),
} | {
    f"{part}, {CALLERS} processes": partial(_many_callers, part)
    for part in ("libzpka", "python", "libgcrypt", "kernel")
}


def _print_row(name: str, rate: float, full: float) -> None:
    print(COLUMNS.format(name, f"{rate:,.1f}", f"{rate / full:.1%}"), flush=True)


def run(board: Board) -> Iterator[str]:
    """Prints the table, and yields each limit that is missed."""
    put_key(board, "rsa2048")
    board.check(PARTS["kernel"].zpka.setup)
    cycles = json.loads(board.check("zpka bench --json rsa2048"))["rsa2048"]["cycles_per_op"]
    full = fabric_hz(board.config) / cycles
    print(COLUMNS.format("full-device: rsa2048 sign", "op/s", "share"))
    _print_row("zpka bench", full, full)
    for name, signatures_a_second in RUNS.items():
        before = driver_jobs(board)
        rate = signatures_a_second(board)
        _print_row(name, rate, full)
        if driver_jobs(board) - before < COUNT:
            yield f"{name}: the hardware did not take the signatures"
        if rate < LEAST_SHARE * full:
            yield f"{name}: {rate / full:.1%} of the device's rate; the limit is {LEAST_SHARE:.0%}"

    handshake = measure(board, f"{PARTS['tls'].zpka.command} X25519 rsa2048", 2)
    _print_row("tls, at most", min(full, CORES * CPU_HZ / handshake.instructions), full)
    print("The last is worked out, not timed: both cores busy with the rest of each handshake.")
