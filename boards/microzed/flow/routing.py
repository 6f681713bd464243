# SPDX-License-Identifier: MIT
"""Poses a placed design to the router, and turns its answer into routes for nextpnr."""

import re
from collections.abc import Iterator
from pathlib import Path

from .design import Design, Net, Pin
from .graph import Graph
from .native import Row, run, thousandths, timing_rows
from .settings import kind_of
from .timing import FAST_HOLD_SHARE
from .wiring import Freedom, TileType, Wiring

# Clock and I/O tiles are nextpnr's to route through. Block RAMs' address cascades need settings.
USABLE_TILE = re.compile(
    r"INT_|CLB|DSP_|BRAM_|PSS|BRKH_(INT|CLB)|HCLK_CLB|CLK_BUFG_..._R|CMT_TOP_._UPPER_T"
)
UNUSABLE_WIRE = re.compile(r"BRAM_CASC|GCLK")

SWITCH_BOX = ("INT_L", "INT_R")
TIED_LOW = 3  # As in router/router.h.
STRENGTH_WEAK = 1

# The least that a route takes at each corner, as a share of the most, and the skew allowed for.
FAST_SHARE, SLOW_SHARE = 0.32, 0.82
FAST_SKEW_NS, SLOW_SKEW_NS = 0.02, 0.04


class Problem:
    def __init__(self, design: Design, graph: Graph, wiring: Wiring) -> None:
        self.graph, self.wiring = graph, wiring
        self.tiles = [name for name, kind in wiring.types.items() if USABLE_TILE.match(kind.name)]
        self.types = {wiring.types[name].name: wiring.types[name] for name in self.tiles}
        self.switches = {name: list(kind.switches) for name, kind in self.types.items()}
        self.nets = [net for net in design.nets if net.constant is not None and net.sinks]
        self.nets += (stage.net for stage in graph.stages)
        self.paired = {cell.bel[:-4] for cell in design.cells if cell.bel.endswith("5LUT")}

    def type_rows(self, kind: TileType) -> Iterator[Row]:
        yield kind.name in SWITCH_BOX, len(kind.wires)
        ties = {wire: TIED_LOW + level for wire, level in kind.constants.items()}
        yield [ties.get(wire, 0) for wire in range(len(kind.wires))]
        yield (len(kind.switches),)
        for (driven, driver), switch in kind.switches.items():
            needs = Freedom.NEVER if UNUSABLE_WIRE.search(driver) else switch.needs
            delay = thousandths(switch.delay.slow_max)
            yield kind.wires[driven], kind.wires[driver], delay, round(switch.ohms), needs

    def chip_rows(self) -> Iterator[Row]:
        yield from [(len(self.wiring.ohms),), self.wiring.ohms, self.wiring.attofarads]
        yield (len(self.types),)
        for kind in self.types.values():
            yield from self.type_rows(kind)
        yield (len(self.tiles),)
        places = {name: tuple(map(int, re.findall(r"\d+", name))) for name in self.tiles}
        boxes = {x for name, (x, _) in places.items() if self.wiring.types[name].name in SWITCH_BOX}
        for name, (x, y) in places.items():
            index = list(self.types).index(self.wiring.types[name].name)
            yield from [(index, sum(box < x for box in boxes), y), self.wiring.nodes[name]]

    def freedom(self, sink: Pin) -> Freedom:
        if kind_of(sink.cell) != "lut":
            return Freedom.OWN_PIN
        # Two LUTs in one position share the first five pins, and need the sixth high.
        return Freedom.FIRST_FIVE if sink.cell.bel[:-4] in self.paired else Freedom.ANY_PIN

    def least_delays(self) -> dict[Pin, float]:
        """How slow the route from a register must be for the hold time at its other end."""
        least = {
            pin: max(
                (hold * FAST_HOLD_SHARE + FAST_SKEW_NS - stage.launch.fast_min) / FAST_SHARE,
                (hold + SLOW_SKEW_NS - stage.launch.slow_min) / SLOW_SHARE,
            )
            for stage in self.graph.stages
            if stage.launch
            for pin, _, hold in stage.checks
        }
        # A LUT memory's write address comes in by the pins of LUT D, so it is no slower than they.
        for (cell, name), ns in list(least.items()):
            if name.startswith("WA") and cell.bel[-5] == "D":
                least[Pin(cell, name.removeprefix("W"))] = ns
        return least

    def source(self, net: Net) -> int:
        assert net.driver
        if net.constant is not None:
            return -(TIED_LOW + net.constant)
        return self.wiring.pin_node(net.driver.cell.bel, net.driver.name)

    def rows(self) -> Iterator[Row]:
        """The input of router/main.c."""
        yield from self.chip_rows()
        sinks = [sink for net in self.nets for sink in net.sinks]
        least = self.least_delays()
        yield len(self.nets), len(sinks)
        for net in self.nets:
            yield self.source(net), len(net.sinks)
            for sink in net.sinks:
                node = self.wiring.pin_node(sink.cell.bel, sink.name)
                yield node, self.freedom(sink), thousandths(least.get(sink, 0))
        yield from timing_rows(self.graph, {sink: (i, 0) for i, sink in enumerate(sinks)})

    def route(self, line: str) -> str:
        """nextpnr lists a route's wires, each with the switch that drives it and a strength."""
        entries = {}
        for origin in line.split():
            index, switch = divmod(abs(int(origin)), 1 << 16)
            tile = self.tiles[index]
            driven, driver = self.switches[self.wiring.types[tile].name][switch]
            if origin.startswith("-"):
                entries[self.wiring.node(tile, driver)] = f"{tile}/{driver};"
            entries[self.wiring.node(tile, driven)] = f"{tile}/{driven};{tile}/{driven}/{driver}"
        return ";".join(f"{entry};{STRENGTH_WEAK}" for entry in entries.values())


def route(
    design: Design, graph: Graph, wiring: Wiring, router: Path, rounds: int
) -> dict[str, str]:
    """Returns the route of each net but the clocks', by name."""
    problem = Problem(design, graph, wiring)
    lines = run(router, [rounds], problem.rows()).splitlines()
    routes = zip(problem.nets, lines, strict=True)
    return {net.name: problem.route(line) for net, line in routes if line}
