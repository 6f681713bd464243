# SPDX-License-Identifier: MIT
"""How near each interface comes to the rate of a device that `zpka bench` keeps full."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..cost import CPU_HZ, ENGINE, FULL_COUNT, PROVIDER, Cost
from ..machine import fabric_hz
from .measurements import Measurements
from .parts import CURVES, PARTS, UNTUNED_CURVES, Case, Part

LEAST_SHARE = 0.9

# `count` and `warm_ups` are each caller's. Short jobs need more, as the CPU may limit them.
LIMITED = Case("sign", "rsa2048", 2048, 2)
CASES = [Case("sign", "rsa768", 768, 4, 2), Case("sign", "rsa1279", 1279, 2), LIMITED]
CASES += [Case("sign", f"rsa{bits}", bits, 1) for bits in (2050, 2560)]
CASES += [Case("derive", "dh2048", 2048, 1)]
CASES += [
    Case("sign", curve, CURVES[curve], *((1, 1) if curve == "P-521" else (4, 2)))
    for curve in UNTUNED_CURVES
]
# Each takes minutes for each interface, so they run only when their size is named.
SLOW_CASES = [Case("sign", f"rsa{bits}", bits, 1) for bits in (6144, 8192)]

# The counted clock runs one core at a time. Work on the second would hold up the driver's
# interrupt thread on the first, as it cannot on a real chip.
ON_ONE_CORE = "taskset 1 env"

# Ends the name of a row whose callers each have a descriptor, and so never find their key kept.
APART = ", a descriptor each"

# The verifications that follow the signatures are cut to nothing.
SPEED_MS = 40
SPEED_OPTIONS = ("-async_jobs 8", "-multi 4")
SPEED_RUNS = {
    f"{name}, {option}": f"{configuration} LD_PRELOAD=short-alarm.so SHORT_ALARM_MS={SPEED_MS},1"
    f" openssl speed -mr -elapsed {option} rsa2048"
    for name, configuration in (("provider", PROVIDER), ("engine", ENGINE))
    for option in SPEED_OPTIONS
}


class TlsServer(NamedTuple):
    settings: str
    x25519_jobs: int = 2
    handshakes: int = 2


TLS_SERVERS = {
    "TLS 1.3": TlsServer(""),
    "TLS 1.3, AES-128, no tickets": TlsServer("Ciphersuites=TLS_AES_128_GCM_SHA256 NumTickets=0"),
    "TLS 1.2, RSA key transport, no tickets": TlsServer(
        "MaxProtocol=TLSv1.2 CipherString=AES128-GCM-SHA256 Options=-SessionTicket", 0, FULL_COUNT
    ),
}
TLS_BOUNDS = BY_FABRIC, BY_CORES = ", by the fabric", ", by both cores"
CORES = 2

COLUMNS = "{:<54}{:>10}{:>8}"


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
    def __init__(self, measurements: Measurements) -> None:
        self.measurements = measurements
        self.hz = fabric_hz(measurements.board.config)
        self.shares: dict[tuple[str, Case], float] = {}

    def run(self, case: Case) -> Iterator[str]:
        """Prints the table, and yields each limit that is missed."""
        print(COLUMNS.format(f"full-device: {case.key} {case.operation}", "op/s", "share"))
        self._report("zpka bench", case, self.hz / self._cycles(_job_name(case)))
        for name, rate in self._rates(case):
            self._report(name, case, rate)
            if case == LIMITED:
                yield from self._hold(name)
        if case == LIMITED:
            yield from self._work_out_bounds()

    def _hold(self, name: str) -> Iterator[str]:
        share = self.shares[name, LIMITED]
        if share < LEAST_SHARE:
            yield f"{name}: {share:.1%} of the device's rate; the limit is {LEAST_SHARE:.0%}"

    def _rates(self, case: Case) -> Iterator[tuple[str, float]]:
        for name, part in _interfaces(case).items():
            yield name, self._many_callers(part, case)
            if case == LIMITED and name != "kernel":
                yield name + APART, self._many_callers(part, case, "OWN_DESCRIPTORS=1")
        if case == LIMITED:
            yield from ((name, self._openssl_speed(run)) for name, run in SPEED_RUNS.items())

    def _cycles(self, job: str) -> int:
        output = self.measurements.output(f"{ON_ONE_CORE} zpka bench --json {job}")
        return int(json.loads(output)[job]["cycles_per_op"])

    def _report(self, name: str, case: Case, rate: float) -> None:
        share = self.shares[name, case] = rate * self._cycles(_job_name(case)) / self.hz
        print(COLUMNS.format(name, f"{rate:,.1f}", f"{share:.1%}"), flush=True)

    def _openssl_speed(self, command: str) -> float:
        # Far more than `speed` runs to warm up, and fewer than any rate that would pass.
        output = self.measurements.output(f"{ON_ONE_CORE} {command}", least_jobs=SPEED_MS // 2)
        return float(re.findall(r"^\+F2:.*", output, re.MULTILINE)[-1].split(":")[3])

    def _many_callers(self, part: Part, case: Case, environment: str = "") -> float:
        """Two for each job that the device runs at once."""
        (lanes,) = map(int, re.findall(r"(\d+) lanes", self.measurements.output("zpka info")))
        checks = part is PARTS["libgcrypt"] and case.operation == "sign"
        callers = lanes if case.key.startswith("rsa") and not checks else 2 * lanes
        # Signatures and checks mix in no fixed rhythm.
        count = 2 * case.count if checks and case == LIMITED else case.count
        program = f"{ON_ONE_CORE} {environment} {part.zpka.command} {case.operation} {case.key}"
        nanoseconds = self.measurements.output(
            f"{program} {case.warm_ups} {count} {callers}",
            case.key,
            part.zpka.setup,
            least_jobs=callers * (case.warm_ups + count) * (2 if checks else 1),
        )
        return callers * count / int(nanoseconds) * 1e9

    def _work_out_bounds(self) -> Iterator[str]:
        """The cores take turns under the counted clock, so their rate together cannot be timed."""
        print("Upper bounds, worked out from measured cycles and instructions:")
        cold = self._cycles(f"{LIMITED.key}-cold")
        for name, server in TLS_SERVERS.items():
            cycles = cold + server.x25519_jobs * self._cycles("x25519")
            self._report(name + BY_FABRIC, LIMITED, self.hz / cycles)
            self._report(name + BY_CORES, LIMITED, CORES / self._cpu_seconds(server))
            # With more jobs than the RSA one, the fabric itself rules the goal out.
            if not server.x25519_jobs:
                for bound in TLS_BOUNDS:
                    yield from self._hold(name + bound)

    def _cpu_seconds(self, server: TlsServer) -> float:
        """Of a handshake's waiting, all but the jobs' own cycles is a core stalled on the bus."""
        program = f"TLS_SERVER='{server.settings}' {PARTS['tls'].zpka.command} X25519 {LIMITED.key}"
        output = self.measurements.output(
            f"{program} 1 {server.handshakes}",
            LIMITED.key,
            least_jobs=(1 + server.handshakes) * (1 + server.x25519_jobs),
        )
        cost = Cost.parse(output, server.handshakes)
        return cost.instructions / CPU_HZ + max(0, cost.waiting_seconds - cost.cycles / self.hz)
