# SPDX-License-Identifier: MIT
"""How near each interface comes to the rate of a device that `zpka bench` keeps full."""

import json
import re
from collections.abc import Callable, Iterator
from functools import cache, partial

from ..board import Board
from ..cost import CPU_HZ, ENGINE, PROVIDER, measure
from ..counters import driver_jobs
from ..keys import put_key
from ..machine import BoardError, fabric_hz
from .parts import CURVES, PARTS, UNTUNED_CURVES, Case, Part

LEAST_SHARE = 0.9

# `count` is the jobs that are timed for each that the device runs at once. Short ones need more, as
# the CPU may be what limits them.
LIMITED = Case("sign", "rsa2048", 2048, 4)
CASES = [Case("sign", f"rsa{bits}", bits, 8) for bits in (768, 1279)] + [LIMITED]
CASES += [Case("sign", f"rsa{bits}", bits, 2) for bits in (2050, 2560)]
CASES += [Case("derive", "dh2048", 2048, 2)]
CASES += [
    Case("sign", curve, CURVES[curve], 4 if curve == "P-521" else 16) for curve in UNTUNED_CURVES
]
# Each takes minutes for each interface, so they run only when their size is named.
SLOW_CASES = [Case("sign", f"rsa{bits}", bits, 1) for bits in (6144, 8192)]

# About 35 signatures. The verifications that follow them are cut to nothing.
SHORTEN = "LD_PRELOAD=short-alarm.so SHORT_ALARM_MS=25,1"
SPEED_RUNS = {
    "provider, -async_jobs 8": (PROVIDER, "-async_jobs 8"),
    "provider, -multi 4": (PROVIDER, "-multi 4"),
    "engine, -async_jobs 8": (ENGINE, "-async_jobs 8"),
}

# libgcrypt follows each signature with a job that checks it. The checks end in bursts, which a
# short measurement takes for any rate from 75% to 100%.
LONGER_FOR_LIBGCRYPT = 6

CORES = 2
TLS_SERVERS = {"tls": "", "tls, lean": "TLS_LEAN=1"}

COLUMNS = "{:<38}{:>10}{:>8}"


def _job_name(case: Case) -> str:
    """As `zpka bench` has it."""
    if case.key in CURVES:
        return f"ecdsa-{case.key.replace('-', '')}"
    return f"ff{case.key}" if case.operation == "derive" else case.key


def _interfaces(case: Case) -> dict[str, Part]:
    return {
        name.removesuffix("-curves"): part
        for name, part in PARTS.items()
        if name != "no-device" and part.find(case.operation, case.key)
    }


class FullDevice:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.shares: dict[tuple[str, Case], float] = {}
        self._cycles = cache(self._cycles_per_op)

    def rate(self, case: Case) -> float:
        return fabric_hz(self.board.config) / self._cycles(_job_name(case))

    def run(self, case: Case) -> Iterator[str]:
        """Prints the table, and yields each limit that is missed."""
        put_key(self.board, case.key)
        print(COLUMNS.format(f"full-device: {case.key} {case.operation}", "op/s", "share"))
        self._report("zpka bench", case, self.rate(case))
        runs: dict[str, Callable[[], float]] = {
            name: partial(self._many_callers, part, case)
            for name, part in _interfaces(case).items()
        }
        if case == LIMITED:
            runs |= {name: partial(self._openssl_speed, *how) for name, how in SPEED_RUNS.items()}
        for name, operations_a_second in runs.items():
            share = self._report(name, case, operations_a_second())
            if case == LIMITED and share < LEAST_SHARE:
                yield f"{name}: {share:.1%} of the device's rate; the limit is {LEAST_SHARE:.0%}"
        if case == LIMITED:
            self._work_out_tls()

    def _cycles_per_op(self, job: str) -> int:
        figures = json.loads(self.board.check(f"zpka bench --json {job}", timeout=3600))
        return int(figures[job]["cycles_per_op"])

    def _report(self, name: str, case: Case, rate: float) -> float:
        share = self.shares[name, case] = rate / self.rate(case)
        print(COLUMNS.format(name, f"{rate:,.1f}", f"{share:.1%}"), flush=True)
        return share

    def _on_the_hardware(self, command: str, least_jobs: int) -> str:
        before = driver_jobs(self.board)
        output = self.board.check(command, timeout=3600)
        if driver_jobs(self.board) - before < least_jobs:
            raise BoardError(f"the hardware did not take the work of `{command}`")
        return output

    def _openssl_speed(self, configuration: str, option: str) -> float:
        command = f"{configuration} {SHORTEN} openssl speed -mr -elapsed {option} rsa2048"
        lines = self._on_the_hardware(command, 8).splitlines()
        return float([line for line in lines if line.startswith("+F2:")][-1].split(":")[3])

    def _many_callers(self, part: Part, case: Case) -> float:
        """Whole rounds are timed, so that they start and end at one point of the lanes' rhythm."""
        (lanes,) = map(int, re.findall(r"(\d+) lanes", self.board.check("zpka info")))
        at_once = lanes // 2 if case.key.startswith("rsa") else lanes
        callers, count = 2 * at_once, case.count * at_once
        if part is PARTS["libgcrypt"] and case.operation == "sign":
            count *= LONGER_FOR_LIBGCRYPT
        if part.zpka.setup:
            self.board.check(part.zpka.setup)
        # Short jobs pile up while the callers start, and would then seem to outrun the device.
        counts = f"{max(callers, case.count)} {count} {callers}"
        command = f"{part.zpka.command} {case.operation} {case.key} {counts}"
        return count / int(self._on_the_hardware(command, count)) * 1e9

    def _work_out_tls(self) -> None:
        """The cores take turns under the counted clock, so their rate together cannot be timed."""
        cycles = self._cycles(LIMITED.key) + 2 * self._cycles("x25519")
        self._report("tls, by the fabric", LIMITED, fabric_hz(self.board.config) / cycles)
        for name, setting in TLS_SERVERS.items():
            command = f"{setting} {PARTS['tls'].zpka.command} X25519 rsa2048"
            instructions = measure(self.board, command, 2).instructions
            self._report(f"{name}, by both cores", LIMITED, CORES * CPU_HZ / instructions)
        print("TLS is worked out, not timed. With X25519, it reaches the lower of its two bounds.")
