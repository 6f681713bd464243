# SPDX-License-Identifier: MIT
"""The figures of a routed design, and whether they allow a clock."""

import json
import math
from pathlib import Path

from . import FlowError
from .design import Design
from .timing import GP_PORT_MHZ, IO_PLL_MHZ, PLL_MHZ, Analysis, board_mhz, fastest_mhz

Figures = dict[str, float]

CHIP = {"lut": 17_600, "ff": 35_200, "dsp": 80, "bram": 60}
RESOURCES = {"lut": "LUTs", "ff": "flip-flops", "dsp": "DSP blocks", "bram": "block RAMs"}


def read_area(folder: Path) -> Figures:
    area: Figures = json.loads((folder / "area.json").read_text())
    return area


def excess(area: Figures) -> str:
    """What the design needs more of than the chip has, in words. Empty if it fits."""
    over = (kind for kind in CHIP if area[kind] > CHIP[kind])
    return " and ".join(f"{area[kind]:,g} of its {CHIP[kind]:,} {RESOURCES[kind]}" for kind in over)


def check_fit(area: Figures) -> None:
    if needs := excess(area):
        raise FlowError(
            f"the design does not fit the XC7Z010: it needs {needs}. "
            "docs/choosing.md lists configurations that do"
        )


def measure(routed: Design, analysis: Analysis) -> Figures:
    """Each figure is rounded against the design."""
    # These include the LUTs that only pass a signal on to a carry chain.
    sites = {cell.bel[:-4] for cell in routed.cells if cell.bel.endswith("LUT")}
    return {
        "critical_path_ns": math.ceil(1000 * analysis.critical_path_ns) / 1000,
        "hold_slack_ns": math.floor(1000 * analysis.worst_hold.hold_slack_ns) / 1000,
        "lut_sites": len(sites),
    }


def read(folder: Path) -> Figures:
    timing, area = json.loads((folder / "timing.json").read_text()), read_area(folder)
    fastest = fastest_mhz(timing["critical_path_ns"])
    clocks = {"clock_mhz": board_mhz(fastest), "fastest_mhz": fastest}
    return {**{key: math.floor(10 * mhz) / 10 for key, mhz in clocks.items()}, **area, **timing}


def check_hold(figures: Figures) -> None:
    if (slack := figures["hold_slack_ns"]) < 0:
        raise FlowError(
            f"the route misses a hold time by {-slack} ns; paths.txt ends with the pins"
        )


def check(figures: Figures, clock_mhz: float) -> None:
    divides = 0 < clock_mhz <= GP_PORT_MHZ and clock_mhz % 1 == IO_PLL_MHZ % clock_mhz == 0
    if not divides and clock_mhz not in PLL_MHZ:
        rates = " or ".join(f"{mhz:g}" for mhz in PLL_MHZ)
        raise FlowError(
            f"CLOCK_MHZ must divide {IO_PLL_MHZ} and be at most {GP_PORT_MHZ}, "
            f"or be {rates}; it is {clock_mhz:g}"
        )
    check_hold(figures)
    if figures["clock_mhz"] < clock_mhz:
        raise FlowError(
            f"the route misses CLOCK_MHZ = {clock_mhz:g}: its critical path of "
            f"{figures['critical_path_ns']} ns allows {figures['fastest_mhz']} MHz. "
            "See paths.txt, then try another SEED or lower the clock"
        )
