# SPDX-License-Identifier: MIT
"""The timing graph of a design. The placer and the timing analysis both walk it.

Every path gets one cycle of the fastest clock. That also bounds those between clocks.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from graphlib import CycleError, TopologicalSorter

from . import FlowError
from .design import Cell, Design, Net, Pin
from .primitives import Model, lookup
from .settings import ASYNCHRONOUS, check_settings, kind_of
from .xray import Delay


@dataclass
class Stage:
    """A net, with what starts a change on it and what checks the change."""

    net: Net
    driver: Pin
    launch: Delay | None  # From the driver's clock.
    through: list[tuple[Pin, Delay]]  # From the driver's inputs.
    checks: list[tuple[Pin, float, float]]  # Setup and hold at its sinks.

    def timed_sinks(self) -> list[Pin]:
        """The PLL's reset and lock signals have no timing."""
        sinks = [] if kind_of(self.driver.cell) == "pll" else self.net.sinks
        return [sink for sink in sinks if kind_of(sink.cell) != "pll"]


class Graph:
    def __init__(self, design: Design, models: dict[str, Model]) -> None:
        self.models = models
        self.roles = cache(self._roles)
        buffers = [cell for cell in design.cells if cell.type == "BUFGCTRL"]
        self.clocks = [buffer.outputs["O"] for buffer in buffers]
        self.clock_of = {sink.cell: clock for clock in self.clocks for sink in clock.sinks}
        for cell in design.cells:
            check_settings(cell)
        for cell, pin in (sink for clock in self.clocks for sink in clock.sinks):
            if not re.fullmatch(models[kind_of(cell)].clock, pin):
                raise FlowError(f"the clock drives pin {pin} of {cell.name} as data")
        stages = {stage.net: stage for stage in self._stages(design)}
        before = {net: [p.cell.inputs[p.name] for p, _ in s.through] for net, s in stages.items()}
        try:
            order = list(TopologicalSorter(before).static_order())
        except CycleError as error:
            raise FlowError(f"a combinational loop runs through {error.args[1][0].name}") from None
        self.stages = [stages[net] for net in order if net in stages]
        self.crossings = set(self._crossings())

    def _crossings(self) -> Iterator[Pin]:
        """The pins that take a signal from another clock. Logic on the way could glitch."""
        sources: dict[Net, set[Net]] = {}
        for stage in self.stages:
            cell = stage.driver.cell
            if stage.launch and cell not in self.clock_of:
                raise FlowError(f"no clock buffer drives {cell.name}")
            clocks = sources[stage.net] = {self.clock_of[cell]} if stage.launch else set()
            clocks.update(*(sources.get(cell.inputs[pin.name], ()) for pin, _ in stage.through))
            for pin, _, _ in stage.checks:
                if clocks <= {self.clock_of.get(pin.cell)}:
                    continue
                if (kind_of(cell), kind_of(pin.cell), pin.name) != ("ff", "ff", "D"):
                    raise FlowError(f"{stage.net.name} crosses clocks, but not between flip-flops")
                yield pin

    def _roles(self, kind: str, pin: str) -> tuple[str | None, str | None, bool]:
        """The pin's launch and check in the model, and whether it has any timing there."""
        model = self.models[kind]
        launch, check = lookup(model.launch, pin), lookup(model.setup, pin)
        passes = any(pin in ends for ends in model.through)
        return launch, check, bool(launch or check or passes or ASYNCHRONOUS.fullmatch(pin))

    def _timed(self, cell: Cell, pin: str) -> tuple[Model, str | None, str | None]:
        launch, check, known = self.roles(kind_of(cell), pin)
        if not known:
            raise FlowError(f"no timing data for a signal on pin {pin} of {cell.type} {cell.name}")
        return self.models[kind_of(cell)], launch, check

    def _stages(self, design: Design) -> Iterator[Stage]:
        for net in design.nets:
            if not net.is_signal or net in self.clocks or net.driver is None:
                continue
            if all(sink.cell.type == "BUFGCTRL" or sink.name == "CLKFBIN" for sink in net.sinks):
                continue
            cell, output = net.driver
            model, launch, _ = self._timed(cell, output)
            through = [
                (Pin(cell, pin), model.through[pin, output])
                for pin, source in (cell.inputs.items() if model.through else ())
                if (pin, output) in model.through and source.is_signal
            ]
            stage = Stage(net, net.driver, model.launch[launch] if launch else None, through, [])
            for sink in net.sinks:
                model, _, check = self._timed(*sink)
                if check:
                    stage.checks.append((sink, model.setup[check], model.hold[check]))
            yield stage
