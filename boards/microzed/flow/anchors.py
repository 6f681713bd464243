# SPDX-License-Identifier: MIT
"""The floorplan for cells in LUTs, which have no DSP block to gather round.

A lane has the chip's upper or lower half. Its cells stand in a row along the outer edge, and the
rest of it lies in the middle. An anchor is a point that draws logic, and takes no site.
"""

import re

from .design import Cell
from .floorplan import Column
from .macros import SLICEL, SLICEM
from .units import names_of

PART = re.compile(r"gen_lanes\[(\d)\](?:.*gen_cells\[(\d+)\])?")
LUT_CELL = re.compile(r"gen_cells\[(\d+)\]\.u_cell\.gen_luts")

# From the chip's middle, as shares of its height.
CELLS_OFFSET, REST_OFFSET = 0.36, 0.1

Place = tuple[int, int]  # A column, and a row of it.


class Anchors:
    def __init__(self, names: dict[str, str], chip: list[Column]) -> None:
        self.names = names
        cells = len({match[1] for match in map(LUT_CELL.search, names) if match})
        slices = [i for i, column in enumerate(chip) if column.kind in (SLICEL, SLICEM)]
        spots: dict[str | None, tuple[float, float]] = {
            str(cell): ((cell + 0.5) / cells, CELLS_OFFSET) for cell in range(cells)
        }
        if cells:
            spots[None] = 0.5, REST_OFFSET
        self.places: dict[tuple[str | None, ...], Place] = {}
        for lane, sign in (("0", -1), ("1", 1)):
            for part, (across, offset) in spots.items():
                column = slices[int(across * len(slices))]
                row = int((0.5 + sign * offset) * len(chip[column].sites))
                self.places[lane, part] = column, row
        self.numbers = {part: number for number, part in enumerate(self.places)}

    def number_of(self, cell: Cell) -> int | None:
        """Which of `places` draws the cell."""
        match = next(filter(None, map(PART.search, names_of(cell, self.names))), None)
        return self.numbers.get(match.groups()) if match else None
