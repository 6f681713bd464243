# SPDX-License-Identifier: MIT
"""Static timing analysis of a routed design."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from . import FlowError
from .design import Cell, Net, Pin
from .graph import Graph
from .settings import kind_of
from .wiring import Switch, Wiring
from .xray import Delay

SKEW_AND_JITTER_NS = 0.4
NS_PER_OHM_FEMTOFARAD = 1e-6
IO_PLL_MHZ = 1000
GP_PORT_MHZ = 250
BLOCK_RAM_MHZ = 388  # The lowest ceiling of any other primitive.
CLOCKS = (Path(__file__).parents[1] / "clock.mk").read_text()
PLL_MHZ = [float(mhz) for mhz in re.findall(r"^PLL_(\S+) :=", CLOCKS, re.MULTILINE)]

# X-Ray gives hold times for the slow corner alone. The fast corner's are taken as a share of them.
FAST_HOLD_SHARE = 0.55


class Step(NamedTuple):
    """The latest change at the driver of a net."""

    ns: float
    net: Net
    cause: Pin | None  # The driver's input, unless the clock started it.


@dataclass
class Endpoint:
    pin: Pin
    path_ns: float  # Setup included.
    hold_slack_ns: float


def fastest_mhz(critical_path_ns: float) -> float:
    return min(1000 / (critical_path_ns + SKEW_AND_JITTER_NS), BLOCK_RAM_MHZ)


def board_mhz(mhz: float) -> float:
    """The fastest clock up to `mhz` that the PS or the fabric's PLL generates."""
    divided = IO_PLL_MHZ / -(-IO_PLL_MHZ // min(mhz, GP_PORT_MHZ))
    return max([divided, *(clock for clock in PLL_MHZ if clock <= mhz)])


def route_delays(wiring: Wiring, source: int, switches: list[str]) -> dict[int, Delay]:
    """The delay to each node of a route, by X-Ray's model.

    A switch has a delay of its own, and drives a resistance into the capacitance of its wire and of
    the switches that the route takes from there.
    """
    branches: dict[int, list[tuple[int, Switch]]] = defaultdict(list)
    for name in switches:
        tile, driven, driver = name.split("/")
        switch = wiring.types[tile].switches[driven, driver]
        branches[wiring.node(tile, driver)].append((wiring.node(tile, driven), switch))

    def femtofarads(node: int) -> float:
        return wiring.attofarads[node] / 1000 + sum(
            switch.femtofarads + (0 if switch.buffered else femtofarads(after))
            for after, switch in branches.get(node, ())
        )

    reached, delays = [source], {source: Delay()}
    for node in reached:
        for after, switch in branches.get(node, ()):
            rc = (switch.ohms + wiring.ohms[after] / 2) * femtofarads(after) * NS_PER_OHM_FEMTOFARAD
            delays[after] = delays[node].then(switch.delay).then(Delay(rc, rc, rc))
            reached.append(after)
    return delays


def wire_delays(net: Net, wiring: Wiring) -> dict[Pin, Delay]:
    assert net.driver
    source = wiring.pin_node(net.driver.cell.bel, net.driver.name)
    reached = route_delays(wiring, source, net.switches())
    delays: dict[Pin, Delay] = {}
    for sink in net.sinks:
        pins = [sink.name]
        if kind_of(sink.cell) == "lut":
            # nextpnr renames a LUT's pins after routing, and leaves the route as it was.
            pins = [f"A{i}" for i in range(1, 6 if sink.cell.bel.endswith("5LUT") else 7)]
        nodes = (wiring.pin_node(sink.cell.bel, pin) for pin in pins)
        for delay in (reached[node] for node in nodes if node in reached):
            delays[sink] = delay.spanning(delays.get(sink, delay))
        if sink not in delays:
            raise FlowError(f"{net.name} does not reach pin {sink.name} of {sink.cell.name}")
    return delays


class Analysis:
    """Setup assumes no skew, as the margin covers that. Hold uses the clock's route."""

    def __init__(self, graph: Graph, wires: dict[Pin, Delay]) -> None:
        self.wires = wires
        self.latest: dict[Net, Step] = {}
        self.endpoints: list[Endpoint] = []
        clocks: dict[Cell, Delay] = {pin.cell: wires[pin] for c in graph.clocks for pin in c.sinks}
        earliest: dict[Net, tuple[float, float]] = {}

        for stage in graph.stages:
            net, cell = stage.net, stage.driver.cell
            late, early = [], []
            if stage.launch:
                late.append(Step(stage.launch.slow_max, net, None))
                early.append(clocks[cell].then(stage.launch)[:2])
            for pin, delay in stage.through:
                if (source := cell.inputs[pin.name]) in earliest:
                    fast, slow, most = wires[pin].then(delay)
                    late.append(Step(self.latest[source].ns + most, net, pin))
                    early.append((earliest[source][0] + fast, earliest[source][1] + slow))
            if not late:
                continue
            self.latest[net] = max(late, key=lambda step: step.ns)
            earliest[net] = fast, slow = min(e[0] for e in early), min(e[1] for e in early)
            for pin, setup, hold in stage.checks:
                wire, clock = wires[pin], clocks[pin.cell]
                slack = min(
                    fast + wire.fast_min - clock.fast_min - hold * FAST_HOLD_SHARE,
                    slow + wire.slow_min - clock.slow_min - hold,
                )
                slack = math.inf if pin in graph.crossings else slack
                path = self.latest[net].ns + wire.slow_max + setup
                self.endpoints.append(Endpoint(pin, path, slack))
        self.endpoints.sort(key=lambda endpoint: -endpoint.path_ns)

    @staticmethod
    def of_route(graph: Graph, wiring: Wiring) -> Analysis:
        wires: dict[Pin, Delay] = {}
        for net in [*graph.clocks, *(stage.net for stage in graph.stages)]:
            wires |= wire_delays(net, wiring)
        return Analysis(graph, wires)

    @property
    def critical_path_ns(self) -> float:
        return self.endpoints[0].path_ns

    @property
    def worst_hold(self) -> Endpoint:
        return min(self.endpoints, key=lambda endpoint: endpoint.hold_slack_ns)

    def path(self, endpoint: Endpoint) -> Iterator[tuple[Step, Pin]]:
        """Each net of the longest path with the pin that it leads to, last first."""
        pin: Pin | None = endpoint.pin
        while pin:
            step = self.latest[pin.cell.inputs[pin.name]]
            yield step, pin
            pin = step.cause
