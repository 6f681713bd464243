# SPDX-License-Identifier: MIT
"""Measures cycles on the RTL with `zpka bench`, and fails if a figure is past its limit."""

import json
import sys
from collections.abc import Iterable
from dataclasses import dataclass

from support.tool import zpka

METRICS = ("cycles_per_op", "latency_cycles")


@dataclass(frozen=True)
class Target:
    operation: str
    cycles_per_op: int | None
    latency_cycles: int
    config: str = "default"
    unit: str = "coprocessor"


TARGETS = [
    Target("rsa2048", 240_000, 500_000),
    Target("rsa3072", 800_000, 1_650_000),
    Target("rsa4096", 1_700_000, 3_500_000),
    Target("rsa2048-verify", 16_000, 55_000),
    Target("modexp1024", 110_000, 440_000),
    Target("ffdh2048", 110_000, 440_000),
    Target("ecdh-p256", 75_000, 250_000),
    Target("ecdsa-p256", 35_000, 130_000),
    Target("ecdsa-p256-verify", 90_000, 320_000),
    Target("ecdh-p384", 180_000, 650_000),
    Target("x25519", 50_000, 170_000),
    # The published digit-digit exponentiator's cycles for k = 16 and k = 32, plus 10%.
    Target("modexp1024", None, 4_265_000 * 11 // 10, unit="mpl"),
    Target("modexp1024", None, 1_087_000 * 11 // 10, config="compact", unit="mpl"),
]


def measure(target: Target) -> dict[str, int]:
    done = zpka("bench", "--json", "--unit", target.unit, target.operation, config=target.config)
    if done.returncode:
        sys.exit(done.stderr)
    figures: dict[str, int] = json.loads(done.stdout)[target.operation]
    return figures


def print_row(config: str, unit: str, operation: str, *cells: str) -> None:
    print(f"{config:9}{unit:13}{operation:18}", *(f"{cell:>14}" for cell in cells), flush=True)


def main(targets: Iterable[Target]) -> int:
    print("Cycles on the simulated RTL")
    print_row("CONFIG", "unit", "operation", *(c for metric in METRICS for c in (metric, "limit")))
    misses = []
    for target in targets:
        figures, cells = measure(target), []
        for metric in METRICS:
            figure, limit = figures[metric], getattr(target, metric)
            cells += [f"{figure:,}", "-" if limit is None else f"{limit:,}"]
            if limit is not None and figure > limit:
                where = f"{target.operation} ({target.config}, {target.unit})"
                misses.append(f"MISSED: {where}: {metric} is {figure:,}, over {limit:,}")
        print_row(target.config, target.unit, target.operation, *cells)
    print("\n".join(misses) or "Every limit is met.")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main(TARGETS))
