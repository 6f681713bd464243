# SPDX-License-Identifier: MIT
"""Poses a packed design to the annealing placer, and turns its answer into nextpnr's bels."""

import math
from collections.abc import Iterator
from pathlib import Path

from . import floorplan
from .anchors import Anchors
from .design import Cell, Design, Pin
from .graph import Graph
from .macros import BRAM, DSP, MAIN, POSITIONS, PS, SLICEL, Macro, Member, group
from .native import Numbering, Row, run, thousandths, timing_rows
from .settings import kind_of
from .units import unit_of

# Estimates of the way from a switch box into each kind of cell, and out of some.
ENTRY_NS = {"lut": 0.17, "lutram": 0.45, "bram": 0.35, "ps": 0.50}
OTHER_ENTRY_NS = 0.30
# Only one of a LUT's inputs can have its fastest pin.
NS_PER_LUT_INPUT = 0.055
# In a carry chain none can, as two LUTs share the pins.
SHARED_PINS_NS = 0.1
# A LUT memory cannot swap its slow address pins for others.
SLOW_PINS, SLOW_PIN_NS = ("A1", "A2", "A3"), 0.3
EXIT_NS = {"CARRY4": 0.3, "RAMB18E1": 0.2, "RAMB36E1": 0.2, "DSP48E1": 0.22}
NS_PER_DOUBLED_FANOUT = 0.03
DSP_ROWS = 2.5

PULL, TALL_PULL = 1.5, 8

BLOCK_BELS = {
    "DSP48E1": "{}.DSP48E1",
    "RAMB36E1": "{}/RAMB36_X0Y0.RAMB36E1",
    "RAMB18E1": "{}/RAMB18_X0Y0.RAMB18E1",
}


class Problem:
    def __init__(self, design: Design, graph: Graph, names: dict[str, str]) -> None:
        self.graph, self.names = graph, names
        self.columns = floorplan.columns()
        self.macros = group(design)
        self.rams = floorplan.pinned_rams(design.cells, self.columns)
        self.anchors = Anchors(names, self.columns)
        self.tall_count = sum(macro.height > 0 for macro in self.macros)
        self.members: dict[Cell, tuple[int, Member]] = {
            member.cell: (index, member)
            for index, macro in enumerate(self.macros)
            for member in macro.members
        }

    def rows(self) -> Iterator[Row]:
        """The input of placer/problem.c."""
        yield (len(self.columns),)
        for column in self.columns:
            yield column.x, column.kind, len(column.sites), *(site.y for site in column.sites)
        yield (len(self.macros) + len(self.anchors.places),)
        sets = Numbering({(): 0, None: 0})
        for macro in self.macros:
            yield macro.kinds, macro.height, *(self.pin(macro) or (-1, -1)), len(macro.slots)
            for (row, position, side), slot in macro.slots.items():
                index = 2 * (POSITIONS * row + position) + side
                yield index, sets[slot.control], sets[slot.memory], sets[slot.clock]
                yield (int(slot.has_flip_flop),)
        yield from ((SLICEL, 0, *place, 0) for place in self.anchors.places.values())
        yield from self.connection_rows()

    def pin(self, macro: Macro) -> tuple[int, int] | None:
        cell = macro.members[0].cell
        return self.rams.get(cell) or floorplan.pinned_site(cell, self.columns)

    def end(self, cell: Cell) -> tuple[int, int]:
        index, member = self.members[cell]
        return index, round(member.row * (DSP_ROWS if cell.type == "DSP48E1" else 1))

    def is_dedicated(self, driver: Pin, sink: Pin) -> bool:
        (one, source), (other, target) = self.members[driver.cell], self.members[sink.cell]
        beside = target.bel == "FF" and sink.name == "D" and source.bel != "FF"
        direct = target.bel == "CARRY4" and sink.name != "CYINIT"
        return one == other and (beside or direct or sink.name.startswith("PCIN"))

    def pulls(self) -> Iterator[Row]:
        """Connections that no path uses. They keep the lanes from settling into each other."""
        cells = self.members.keys()
        homes = {unit_of(cell, self.names): cell for cell in cells if floorplan.is_home(cell)}
        for index, macro in enumerate(self.macros):
            units = (unit_of(member.cell, self.names) for member in macro.members)
            anchors = (self.anchors.number_of(member.cell) for member in macro.members)
            pull = thousandths(TALL_PULL if macro.height else PULL)
            if home := homes.get(next(filter(None, units), None)):
                yield *self.end(home), index, 0, 0, pull
            elif (anchor := next((n for n in anchors if n is not None), None)) is not None:
                yield len(self.macros) + anchor, 0, index, 0, 0, pull

    def entry_ns(self, sink: Pin) -> float:
        kind = kind_of(sink.cell)
        entry = ENTRY_NS.get(kind, OTHER_ENTRY_NS)
        if kind == "lut":
            entry += NS_PER_LUT_INPUT * sum(net.is_signal for net in sink.cell.inputs.values())
            entry += SHARED_PINS_NS if self.members[sink.cell][0] < self.tall_count else 0
        return entry + (SLOW_PIN_NS if kind == "lutram" and sink.name in SLOW_PINS else 0)

    def connection_rows(self) -> Iterator[Row]:
        connections: list[Row] = []
        wires: dict[Pin, tuple[int, float]] = {}
        for stage in self.graph.stages:
            driver, sinks = stage.driver, stage.net.sinks
            leave = EXIT_NS.get(driver.cell.type, 0) + NS_PER_DOUBLED_FANOUT * math.log2(len(sinks))
            # The sinks of a net share wire, and the pins of one cell share nearly all of it.
            weight = thousandths(len({sink.cell for sink in sinks}) ** 0.5 / len(sinks))
            for sink in stage.timed_sinks():
                if self.is_dedicated(driver, sink):
                    wires[sink] = -1, 0
                    continue
                wires[sink] = len(connections), leave + self.entry_ns(sink)
                connections.append((*self.end(driver.cell), *self.end(sink.cell), weight, 0))
        connections += self.pulls()
        yield from [(len(connections),), *connections, *timing_rows(self.graph, wires)]

    def bels(self, answer: str) -> dict[str, str]:
        bels, lone = {}, []
        for macro, line in zip(self.macros, answer.splitlines()[: len(self.macros)], strict=True):
            column, row, position = map(int, line.split())
            for member in macro.members:
                site = self.columns[column].sites[row + member.row].name
                if macro.kinds in (DSP, BRAM):
                    bels[member.cell.name] = BLOCK_BELS[member.cell.type].format(site)
                elif macro.kinds != PS:
                    letter = "" if member.bel == "CARRY4" else "ABCD"[position + member.position]
                    bels[member.cell.name] = f"{site}.{letter}{member.bel}"
            if (0, 0, MAIN) not in macro.slots:
                lone.append(macro.members[0].cell.name)
        # A lone flip-flop moves to the main one's place if that is free, for its faster output.
        taken = set(bels.values())
        for name in lone:
            if (faster := bels[name].replace("5FF", "FF")) not in taken:
                bels[name] = faster
        return bels


def place(problem: Problem, placer: Path, seed: int, effort: int) -> dict[str, str]:
    """Returns the bel of each cell, by name."""
    return problem.bels(run(placer, [seed, effort], problem.rows()))
