# SPDX-License-Identifier: MIT
"""A packed or routed design, as nextpnr writes it."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

CONSTANTS = {"PSEUDO_GND": 0, "PSEUDO_VCC": 1}


class Pin(NamedTuple):
    cell: Cell
    name: str


@dataclass(eq=False)
class Net:
    name: str
    routing: str
    driver: Pin | None = None
    sinks: list[Pin] = field(default_factory=list)

    @property
    def constant(self) -> int | None:
        return CONSTANTS.get(self.driver.cell.type) if self.driver else None

    @property
    def is_signal(self) -> bool:
        return self.driver is not None and self.constant is None and bool(self.sinks)

    def switches(self) -> list[str]:
        """The route is a list of wires, each with the switch that drives it and a strength."""
        return [switch for switch in self.routing.split(";")[1::3] if switch]


@dataclass(eq=False)
class Cell:
    name: str
    type: str  # The primitive that it came from.
    parameters: dict[str, str]
    attributes: dict[str, str]
    inputs: dict[str, Net] = field(default_factory=dict)
    outputs: dict[str, Net] = field(default_factory=dict)

    @property
    def bel(self) -> str:
        return self.attributes["NEXTPNR_BEL"]

    def setting(self, name: str, default: int | str) -> int | str:
        """Numbers come as binary digits, and other texts as they are."""
        text = self.parameters.get(name)
        if text is None:
            return default
        return text.strip() if text.strip("01x") else int(text.replace("x", "0"), 2)

    def driver(self, pin: str) -> Pin | None:
        return self.inputs[pin].driver if pin in self.inputs else None


@dataclass
class Design:
    cells: list[Cell]
    nets: list[Net]

    @staticmethod
    def load(path: Path) -> Design:
        return Design.of(json.loads(path.read_text()))

    @staticmethod
    def of(document: dict[str, Any]) -> Design:
        [module] = document["modules"].values()
        nets = {
            bit: Net(name, net["attributes"].get("ROUTING", ""))
            for name, net in module["netnames"].items()
            for bit in net["bits"]
        }
        cells = []
        for name, entry in sorted(module["cells"].items()):
            attributes = entry["attributes"]
            origin = attributes.get("X_ORIG_TYPE", entry["type"])
            cells.append(cell := Cell(name, origin, entry["parameters"], attributes))
            for pin, bits in sorted(entry["connections"].items()):
                for net in (nets[bit] for bit in bits if bit in nets):
                    if entry["port_directions"][pin] == "output":
                        cell.outputs[pin], net.driver = net, Pin(cell, pin)
                    else:
                        cell.inputs[pin] = net
                        net.sinks.append(Pin(cell, pin))
        return Design(cells, sorted(nets.values(), key=lambda net: net.name))
