# SPDX-License-Identifier: MIT
"""Sets SBMM beside RNS Montgomery as Bigou and Tisserand's Table 4 does: `make rns-table`."""

import json
import os
import subprocess
from pathlib import Path

from .bases import Design, design_named

ROOT = Path(__file__).parents[2]

# Their cycles a product, LUTs and DSP blocks on a Kintex-7.
PUBLISHED = {
    "montgomery-192": (50, 5075, 36),
    "sbmm-192": (58, 3599, 18),
    "montgomery-384": (50, 9841, 84),
    "sbmm-384": (58, 6691, 41),
    "montgomery-512": (58, 13021, 112),
    "sbmm-512": (66, 8757, 56),
}


def build(design: Design, part: str, *settings: str) -> Path:
    """Has rns.mk make the design's `host` folder or its `area.json`."""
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


def main() -> None:
    print(
        "| Design | Rowers | Cycles (paper) | LUTs (paper) | Flip-flops | DSPs (paper) | RAMB36 |"
    )
    print("|---|---|---|---|---|---|---|")
    figures = {}
    for name, published in PUBLISHED.items():
        design = design_named(name)
        area = json.loads(build(design, "area.json").read_text())
        figures[name] = (product_cycles(design, build(design, "host")), area["lut"], area["dsp"])
        cycles, luts, dsps = map("{:,} ({:,})".format, figures[name], published)
        rowers = f"{design.rowers} of {design.width} bits"
        cells = f"`{name}`", rowers, cycles, luts, f"{area['ff']:,}", dsps, f"{area['bram']:g}"
        print("|", " | ".join(cells), "|", flush=True)

    print("\n| SBMM against RNS Montgomery | Cycles (paper) | LUTs (paper) | DSPs (paper) |")
    print("|---|---|---|---|")
    for bits in (192, 384, 512):
        ours, theirs = (
            [new / old - 1 for new, old in zip(*pair, strict=True)]
            for pair in ((t[f"sbmm-{bits}"], t[f"montgomery-{bits}"]) for t in (figures, PUBLISHED))
        )
        print(f"| {bits} bits |", " | ".join(map("{:+.0%} ({:+.0%})".format, ours, theirs)), "|")


if __name__ == "__main__":
    main()
