# SPDX-License-Identifier: MIT
"""The chip's columns of sites, and the cells that are pinned to them."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from . import FlowError
from .design import Cell
from .macros import BRAM, DSP, PS, SLICEL, SLICEM
from .xray import tile_grid

# Where the middle of M_AXI_GP0 meets the fabric, in switch boxes.
GP0_X, GP0_Y = 0, 45

# A DSP or block RAM tile is five switch boxes high.
TILE_MIDDLE = 2

# On each side of a DSP column's middle, for the MPL exponentiator.
FREE_DSPS = 2

LANE_DSP = re.compile(
    r"gen_pairs\[(\d+)\].*gen_lanes\[(\d)\].*gen_cells\[(\d+)\].*u_(multiply|reduce)"
)

PAIR_RAM = re.compile(r"gen_pairs\[(\d+)\].*u_(programs|buffer)\.u_(?:words|limbs).*slice\[(\d+)\]")
# The column of block RAMs, the lowest row, and the bits in a block.
PAIR_RAMS = {
    ("0", "buffer"): (0, 9, 18),
    ("0", "programs"): (1, 8, 9),
    ("1", "buffer"): (1, 12, 18),
    ("1", "programs"): (2, 8, 9),
}

# While the placement is hot, a lane's logic is drawn to this cell of its ring.
HOME_CELL = 3


class Site(NamedTuple):
    y: int
    name: str  # As nextpnr prefixes the names of its bels.


@dataclass
class Column:
    x: int
    kind: int
    sites: list[Site]


def columns() -> list[Column]:
    """From left to right, each with its sites from the bottom up."""
    found: dict[tuple[int, int, int], list[Site]] = defaultdict(list)
    for name, tile in tile_grid().items():
        x, y = map(int, re.findall(r"\d+", name.rpartition("_")[2]))
        place = f"X{tile['grid_x']}Y{tile['grid_y']}"
        if tile["type"].startswith("CLB"):
            for half in (0, 1):
                kind = SLICEM if half == 0 and tile["type"].startswith("CLBLM") else SLICEL
                found[x, half, kind].append(Site(y, f"{place}/SLICE_X{half}Y0"))
        elif tile["type"] in ("DSP_L", "DSP_R"):
            found[x, 0, DSP] += (Site(y + TILE_MIDDLE, f"{place}/DSP48_X0Y{i}") for i in (0, 1))
        elif tile["type"] in ("BRAM_L", "BRAM_R"):
            found[x, 0, BRAM].append(Site(y + TILE_MIDDLE, place))
    found[GP0_X, 0, PS].append(Site(GP0_Y, ""))
    return [Column(x, kind, sorted(sites)) for (x, _, kind), sites in sorted(found.items())]


def is_home(cell: Cell) -> bool:
    match = LANE_DSP.search(cell.name)
    return cell.type == "DSP48E1" and match is not None and int(match[3]) == HOME_CELL


def pinned_site(cell: Cell, chip: list[Column]) -> tuple[int, int] | None:
    """A pair of lanes has a DSP column. Each lane's ring runs from the middle to one end of it."""
    if cell.type == "PS7":
        return next(i for i, column in enumerate(chip) if column.kind == PS), 0
    if cell.type != "DSP48E1" or not (match := LANE_DSP.search(cell.name)):
        return None
    pair, lane, ring_cell = map(int, match.groups()[:3])
    dsp_columns = [i for i, column in enumerate(chip) if column.kind == DSP]
    half = len(chip[dsp_columns[0]].sites) // 2
    distance = FREE_DSPS + 2 * ring_cell + (match[4] == "reduce")
    if pair >= len(dsp_columns) or distance >= half:
        raise FlowError("the floorplan has room for four lanes of nine cells")
    return dsp_columns[pair], half + distance if lane else half - 1 - distance


def pinned_rams(cells: list[Cell], chip: list[Column]) -> dict[Cell, tuple[int, int]]:
    """Two pairs crowd the block RAMs, and the placer would spread a memory across the chip."""
    ram_columns = [i for i, column in enumerate(chip) if column.kind == BRAM]
    found = {cell: PAIR_RAM.search(cell.name) for cell in cells if cell.type == "RAMB36E1"}
    blocks = {cell: match.groups() for cell, match in found.items() if match}
    if {block[:2] for block in blocks.values()} != PAIR_RAMS.keys():
        return {}
    sites = {}
    for cell, (pair, memory, low_bit) in blocks.items():
        column, row, bits = PAIR_RAMS[pair, memory]
        sites[cell] = ram_columns[column], row + int(low_bit) // bits
    return sites
