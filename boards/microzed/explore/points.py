# SPDX-License-Identifier: MIT
"""Reads what has been measured of a point."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from ..flow import report

# Each comparison, and its name in `zpka bench`.
WORKLOADS = {"512-bit power": "modexp512", "P-192 multiplication": "ecdh-p192"}


@dataclass(frozen=True)
class Point:
    name: str
    area: report.Figures
    mhz: float | None = None  # None if it was not routed.
    cycles: dict[str, int] = field(default_factory=dict)  # By workload, with the device kept full.

    def milliseconds(self, workload: str) -> float:
        assert self.mhz
        return self.cycles[workload] / self.mhz / 1000


def cycles_per_op(build: Path, name: str) -> dict[str, int]:
    """By operation."""
    files = (build / "explore" / name).glob("cycles/*.json")
    return {file.stem: json.loads(file.read_text())[file.stem]["cycles_per_op"] for file in files}


def read(build: Path, name: str, routed: bool) -> Point:
    folder = build / "microzed" / name
    area = report.read_area(folder)
    if report.excess(area) or not routed:
        return Point(name, area)
    figures, counted = report.read(folder), cycles_per_op(build, name)
    report.check_hold(figures)
    cycles = {workload: counted[op] for workload, op in WORKLOADS.items() if op in counted}
    return Point(name, area, figures["fastest_mhz"], cycles)
