# SPDX-License-Identifier: MIT
"""Turns counts of cells into the 7-series resources that a design takes."""

import sys

# For each cell, the resource that it takes and how much. LUT memory counts as the LUTs it fills.
COSTS: dict[str, tuple[str, float]] = {
    **dict.fromkeys("INV LUT1 LUT2 LUT3 LUT4 LUT5 LUT6 SRL16E SRLC32E".split(), ("lut", 1)),
    **dict.fromkeys("RAM32X1S RAM64X1S".split(), ("lut", 1)),
    **dict.fromkeys("RAM32X1D RAM64X1D RAM128X1S".split(), ("lut", 2)),
    **dict.fromkeys("RAM32M RAM64M RAM128X1D RAM256X1S".split(), ("lut", 4)),
    **dict.fromkeys("FDRE FDSE FDCE FDPE".split(), ("ff", 1)),
    **dict.fromkeys("BUFG PLLE2_ADV PS7 CARRY4 MUXF7 MUXF8 $scopeinfo".split(), ("lut", 0)),
    "DSP48E1": ("dsp", 1),
    "RAMB36E1": ("bram", 1),
    "RAMB18E1": ("bram", 0.5),
}


def area(cells: dict[str, int]) -> dict[str, float]:
    if unknown := cells.keys() - COSTS.keys():
        sys.exit(f"The netlist has cells of unknown cost: {', '.join(sorted(unknown))}")
    totals: dict[str, float] = dict.fromkeys(("lut", "ff", "dsp", "bram"), 0)
    for cell, count in cells.items():
        resource, cost = COSTS[cell]
        totals[resource] += cost * count
    return totals
