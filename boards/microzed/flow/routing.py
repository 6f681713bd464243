# SPDX-License-Identifier: MIT
"""Poses a placed design to the router, and turns its answer into routes for nextpnr."""

import re
from collections import defaultdict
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
# A LUT's pins are faster still at the fast corner, so a write address needs this much more.
WRITE_ADDRESS_NS = 0.2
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
            yield kind.wires[driven], kind.wires[driver], delay, round(switch.ohms)
            yield thousandths(switch.femtofarads), switch.buffered, needs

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
            if name.startswith("WA"):
                least[Pin(cell, name)] = ns + WRITE_ADDRESS_NS
                if cell.bel[-5] == "D":
                    least[Pin(cell, name.removeprefix("W"))] = ns + WRITE_ADDRESS_NS
        return least

    def source(self, net: Net) -> int:
        assert net.driver
        if net.constant is not None:
            return -(TIED_LOW + net.constant)
        return self.wiring.pin_node(net.driver.cell.bel, net.driver.name)

    def sinks_by_node(self, net: Net) -> dict[int, list[Pin]]:
        """The two LUTs of a position share their pins, and so one connection."""
        sinks = defaultdict(list)
        for sink in net.sinks:
            sinks[self.wiring.pin_node(sink.cell.bel, sink.name)].append(sink)
        return sinks

    def rows(self) -> Iterator[Row]:
        """The input of router/main.c."""
        yield from self.chip_rows()
        groups = [self.sinks_by_node(net) for net in self.nets]
        connections = [sinks for group in groups for sinks in group.values()]
        least = self.least_delays()
        yield len(self.nets), len(connections)
        for net, group in zip(self.nets, groups, strict=True):
            yield self.source(net), len(group)
            for node, sinks in group.items():
                least_ns = max(least.get(sink, 0) for sink in sinks)
                yield node, min(map(self.freedom, sinks)), thousandths(least_ns)
        wires = {sink: (i, 0.0) for i, sinks in enumerate(connections) for sink in sinks}
        yield from timing_rows(self.graph, wires)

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
