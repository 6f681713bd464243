# SPDX-License-Identifier: MIT
"""Reads Project X-Ray's description of the chip."""

import json
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from boards.toolchain.cache import CHECKOUT

TOOLS = CHECKOUT / "build/fpga"
DATABASE = TOOLS / "xray"
DEVICE = "xc7z010"
PART = "xc7z010clg400-1"


class Delay(NamedTuple):
    """Nanoseconds. Hold is checked with the first two, and setup with the last."""

    fast_min: float = 0
    slow_min: float = 0
    slow_max: float = 0

    @classmethod
    def parse(cls, corners: list[str] | None) -> Delay:
        """X-Ray gives the least and the most at the fast corner, then at the slow one."""
        fast_min, _, slow_min, slow_max = map(float, corners or "0000")
        return cls(fast_min, slow_min, slow_max)

    def then(self, other: Delay) -> Delay:
        return Delay(self[0] + other[0], self[1] + other[1], self[2] + other[2])

    def spanning(self, other: Delay) -> Delay:
        return Delay(min(self[0], other[0]), min(self[1], other[1]), max(self[2], other[2]))


@dataclass
class Arcs:
    """Entries of the timing files. Buses are named whole."""

    paths: dict[tuple[str, str], Delay] = field(default_factory=dict)
    setup: dict[str, float] = field(default_factory=dict)
    hold: dict[str, float] = field(default_factory=dict)


@cache
def read_json(name: str) -> Any:
    return json.loads((DATABASE / name).read_text())


def tile_grid() -> dict[str, Any]:
    grid: dict[str, Any] = read_json(f"{DEVICE}/tilegrid.json")
    return grid


@cache
def tiles_by_place() -> dict[str, tuple[str, str]]:
    grid = tile_grid().items()
    return {f"X{tile['grid_x']}Y{tile['grid_y']}": (name, tile["type"]) for name, tile in grid}


def tile_at(name: str) -> tuple[str, str]:
    """The name and type of the tile that holds one of nextpnr's bels, wires or switches."""
    return tiles_by_place()[name.partition("/")[0]]


def read_arcs(file: Path, cells: str) -> Arcs:
    """The worst figures among the cells of an SDF file whose type matches a pattern."""
    arcs = Arcs()
    for cell in file.read_text().split('(CELLTYPE "')[1:]:
        if not re.fullmatch(cells, cell.partition('"')[0]):
            continue
        for source, sink, rest in re.findall(r"\(IOPATH (\w+) (\w+) (.*)", cell):
            delay = Delay.parse(re.findall(r"-?[\d.]+", rest))
            arcs.paths[source, sink] = delay.spanning(arcs.paths.get((source, sink), delay))
        for kind, pin, *limits in re.findall(r"\((SETUP|HOLD) (\w+) \(.*\) \((.*)::(.*?)\)", cell):
            table = arcs.setup if kind == "SETUP" else arcs.hold
            table[pin] = max(*map(float, limits), table.get(pin, 0))
    return arcs
