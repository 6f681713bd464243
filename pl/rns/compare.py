# SPDX-License-Identifier: MIT
"""Sets SBMM beside RNS Montgomery as Bigou and Tisserand's Table 4 does: `make rns-table`."""

import json
import os
import subprocess
from pathlib import Path
from typing import NamedTuple

from boards.microzed.flow import report

from .bases import Design, design_named

ROOT = Path(__file__).parents[2]


class Figures(NamedTuple):
    cycles: int  # Of a product.
    mhz: int
    luts: int
    dsps: int

    def costs(self) -> tuple[float, ...]:
        return self.cycles, self.cycles / self.mhz, self.luts, self.dsps


# On a Kintex-7.
PUBLISHED = {
    "montgomery-192": Figures(50, 260, 5075, 36),
    "sbmm-192": Figures(58, 272, 3599, 18),
    "montgomery-384": Figures(50, 171, 9841, 84),
    "sbmm-384": Figures(58, 179, 6691, 41),
    "montgomery-512": Figures(58, 170, 13021, 112),
    "sbmm-512": Figures(66, 176, 8757, 56),
}


def build(design: Design, part: str, *settings: str) -> Path:
    """Has rns.mk make the design's `host` or `routed` folder, or its `area.json`."""
    path = Path("build/rns", design.name, part)
    command = ["make", "--silent", str(path), *settings]
    subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    return ROOT / path


def product_cycles(design: Design, host: Path) -> int:
    """On the RTL: what a set bit adds to a public power, which is one product from end to end."""
    modulus = design.curve.p if design.curve else 2**design.bits - 1
    base = 3**design.bits % modulus
    cycles = []
    for exponent in (2, 3):
        job = [f"{number:x}" for number in (base, exponent, modulus)]
        command = [str(host / "bin/zpka"), "modexp", "--public", "--cycles", *job]
        answer = subprocess.check_output(command, env=os.environ | {"ZPKA_DEVICE": "sim"}).split()
        if int(answer[0], 16) != pow(base, exponent, modulus):
            raise RuntimeError(f"{design.name} gave a wrong power")
        cycles.append(int(answer[1]))
    return cycles[1] - cycles[0]


def measure(design: Design) -> Figures:
    area = json.loads(build(design, "area.json").read_text())
    mhz = report.read(build(design, "routed"))["fastest_mhz"]
    return Figures(
        product_cycles(design, build(design, "host")), int(mhz), area["lut"], area["dsp"]
    )


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_heading(*titles: str) -> None:
    print_row(*titles)
    print("|---" * len(titles) + "|")


def main() -> None:
    print_heading("Design", "Rowers", "Cycles", "MHz", "LUTs", "DSPs")
    measured = {}
    for name, published in PUBLISHED.items():
        design = design_named(name)
        measured[name] = measure(design)
        cells = map("{:,} ({:,})".format, measured[name], published, strict=True)
        print_row(f"`{name}`", f"{design.rowers} of {design.width} bits", *cells)

    print()
    print_heading("SBMM against RNS Montgomery", "Cycles", "Time", "LUTs", "DSPs")
    for bits in (192, 384, 512):
        ours, theirs = (
            [new / old - 1 for new, old in zip(sbmm.costs(), montgomery.costs(), strict=True)]
            for sbmm, montgomery in (
                (table[f"sbmm-{bits}"], table[f"montgomery-{bits}"])
                for table in (measured, PUBLISHED)
            )
        )
        print_row(f"{bits} bits", *map("{:+.0%} ({:+.0%})".format, ours, theirs, strict=True))


if __name__ == "__main__":
    main()
