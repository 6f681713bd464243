# SPDX-License-Identifier: MIT
"""Measures cycles on the RTL with `zpka bench`, and fails if a figure is past a limit."""

import argparse
import json
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from support import ROOT
from support.libzpka import BUILDS
from support.tool import run

METRICS = ("cycles_per_op", "latency_cycles")
RECORD = Path(__file__).with_name("recorded_cycles.json")
ALL_BUILDS = BUILDS | {"7020": ROOT / "build/host-7020"}

# The data are random, but the cycles depend on little but their lengths.
TOLERANCE = 1.01
# From RSA-2048 up, the most that a size may cost beside what the cube law predicts.
CUBE_LAW_SLACK = 1.25
# The least that CONFIG=7020 makes in a cycle, beside the default.
GAIN_OF_7020 = 2.3

Figures = dict[str, int]


@dataclass(frozen=True)
class Target:
    operation: str
    cycles_per_op: int | None = None
    latency_cycles: int | None = None
    config: str = "default"
    unit: str = "coprocessor"

    def __str__(self) -> str:
        return f"{self.operation} ({self.config}, {self.unit})"


TARGETS = [
    Target("rsa2048", 240_000, 500_000),
    Target("rsa2048-cold", 240_000, 500_000),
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
    Target("rsa2048", config="7020"),
    # Sizes that nothing was tuned for.
    *(Target(f"rsa{bits}") for bits in (768, 1279, 2050, 2560, 6144, 8192)),
    *(
        Target(form.format(curve))
        for curve in ("p224", "p521", "brainpoolP256r1")
        for form in ("ecdh-{}", "ecdsa-{}", "ecdsa-{}-verify")
    ),
]
REFERENCE = str(Target("rsa2048"))


def measure(target: Target) -> Figures:
    tool = ALL_BUILDS[target.config] / "bin/zpka"
    done = run(tool, "bench", "--json", "--unit", target.unit, target.operation, timeout=None)
    if done.returncode:
        sys.exit(done.stderr)
    figures: Figures = json.loads(done.stdout)[target.operation]
    return figures


def limits(target: Target, metric: str, known: dict[str, Figures]) -> Iterator[tuple[int, str]]:
    """Each limit and where it comes from. `known` has the latest figures of the others."""
    if (fixed := getattr(target, metric)) is not None:
        yield fixed, "the target"
    if str(target) in known:
        yield int(known[str(target)][metric] * TOLERANCE), "the record"
    size = re.fullmatch(r"rsa(\d+)", target.operation)
    if size and metric == "cycles_per_op" and REFERENCE in known:
        reference, scale = known[REFERENCE][metric], int(size[1]) / 2048
        if target.config == "7020":
            yield int(reference * scale**3 / GAIN_OF_7020), "the gain over the default"
        elif scale > 1:
            yield int(reference * scale**3 * CUBE_LAW_SLACK), "the cube law"


def print_row(config: str, unit: str, operation: str, *cells: str) -> None:
    print(f"{config:9}{unit:13}{operation:29}", *(f"{cell:>14}" for cell in cells), flush=True)


def main(targets: Iterable[Target], record: Path, recording: bool = False) -> int:
    print("Cycles on the simulated RTL")
    print_row("CONFIG", "unit", "operation", *(c for metric in METRICS for c in (metric, "limit")))
    known, misses = json.loads(record.read_text()), []
    for target in targets:
        figures, cells = measure(target), []
        if recording:
            known[str(target)] = figures
            record.write_text(json.dumps(known, indent=2) + "\n")
        elif str(target) not in known:
            misses.append(f"MISSED: {target}: no figures are recorded; use --record")
        for metric in METRICS:
            figure = figures[metric]
            limit, source = min(limits(target, metric, known), default=(None, ""))
            cells += [f"{figure:,}", "-" if limit is None else f"{limit:,}"]
            if limit is not None and figure > limit:
                misses.append(
                    f"MISSED: {target}: {metric} is {figure:,}, over {limit:,} ({source})"
                )
        known[str(target)] = figures
        print_row(target.config, target.unit, target.operation, *cells)
    print("\n".join(misses) or "Every limit is met.")
    return 1 if misses else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true", help=f"write the figures to {RECORD.name}")
    parser.add_argument("operations", nargs="*", help="measure only these")
    arguments = parser.parse_args()
    if unknown := set(arguments.operations) - {target.operation for target in TARGETS}:
        parser.error(f"no target for {', '.join(sorted(unknown))}")
    chosen = [t for t in TARGETS if t.operation in (arguments.operations or [t.operation])]
    sys.exit(main(chosen, RECORD, arguments.record))
