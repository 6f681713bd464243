# SPDX-License-Identifier: MIT
"""Rebuilds in two levels of LUTs what ABC, to share logic, has left in three or more."""

import itertools
from functools import cache
from typing import Any

from .refine import Bit, Cell, Netlist, bits

LUT_INPUTS = 6
MOST_INPUTS = 10

Values = dict[Bit, int]


def assignments(inputs: tuple[Bit, ...]) -> list[Values]:
    """In the order of a LUT's table."""
    rows = range(1 << len(inputs))
    return [{bit: row >> place & 1 for place, bit in enumerate(inputs)} for row in rows]


class Levels:
    def __init__(self, module: dict[str, Any]) -> None:
        self.netlist = Netlist(module)
        self.depth = cache(self._depth)

    def lut(self, bit: Bit) -> Cell | None:
        driver = self.netlist.drivers.get(bit)
        return driver if driver and driver["type"].startswith("LUT") else None

    def _depth(self, bit: Bit) -> int:
        lut = self.lut(bit)
        return 1 + max(map(self.depth, bits(lut, "input"))) if lut else 0

    def inputs(self, bit: Bit) -> set[Bit]:
        lut = self.lut(bit)
        return {leaf for b in bits(lut, "input") for leaf in self.inputs(b)} if lut else {bit}

    def value(self, bit: Bit, values: Values) -> int:
        if not (lut := self.lut(bit)):
            return values[bit]
        pins = (lut["connections"][f"I{i}"][0] for i in range(int(lut["type"][3])))
        row = sum(self.value(pin, values) << place for place, pin in enumerate(pins))
        return int(lut["parameters"]["INIT"], 2) >> row & 1

    def add_lut(self, inputs: tuple[Bit, ...], table: list[int]) -> Bit:
        output = next(self.netlist.fresh)
        connections = {f"I{i}": [bit] for i, bit in enumerate(inputs)}
        connections["O"] = [output]
        init = "".join(map(str, reversed(table)))
        self.netlist.add_new(f"LUT{len(inputs)}", init, connections)
        return output

    def flatten(self, bit: Bit, early: tuple[Bit, ...], late: tuple[Bit, ...]) -> Bit | None:
        """For each value of the late inputs, the bit is constant or one of a few of the early."""
        rows = assignments(early)
        cases = [tuple(self.value(bit, row | rest) for row in rows) for rest in assignments(late)]
        # A case and its inverse share a LUT.
        shapes = [tuple(value ^ case[0] for value in case) for case in cases]
        needed = [shape for shape in dict.fromkeys(shapes) if any(shape)]
        if not 0 < len(late) + len(needed) <= LUT_INPUTS:
            return None
        first = {shape: self.add_lut(early, list(shape)) for shape in needed}
        inputs, table = (*late, *first.values()), []
        for row, values in enumerate(assignments(inputs)):
            case = row % len(cases)
            table.append(cases[case][0] ^ (values[first[shapes[case]]] if any(shapes[case]) else 0))
        return self.add_lut(inputs, table)

    def shorten(self, pin: list[Bit]) -> None:
        if self.depth(pin[0]) < 3:
            return
        inputs = sorted(self.inputs(pin[0]), key=str)
        if len(inputs) > MOST_INPUTS or not all(isinstance(bit, int) for bit in inputs):
            return
        for early in itertools.combinations(inputs, min(len(inputs), LUT_INPUTS)):
            late = tuple(bit for bit in inputs if bit not in early)
            if (flat := self.flatten(pin[0], early, late)) is not None:
                old, pin[0] = pin[0], flat
                self.netlist.loads.update(inputs)
                self.release(old)
                return

    def release(self, bit: Bit) -> None:
        """Takes a load from the bit, and removes the LUTs that are left with none."""
        self.netlist.loads[bit] -= 1
        if not self.netlist.loads[bit] and (lut := self.lut(bit)):
            lut["unused"] = True
            for source in bits(lut, "input"):
                self.release(source)


def limit_levels(module: dict[str, Any]) -> None:
    levels = Levels(module)
    for cell in list(module["cells"].values()):
        if cell["type"] in ("FDRE", "FDSE"):
            levels.shorten(cell["connections"]["D"])
    module["cells"] = {name: cell for name, cell in module["cells"].items() if "unused" not in cell}
