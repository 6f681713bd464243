# SPDX-License-Identifier: MIT
"""The chip's wires and switches, by nextpnr's names and with Project X-Ray's delays."""

import pickle
from array import array
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from .xray import Delay


class Freedom(IntEnum):
    """A signal may enter a LUT by another pin than its own, since the table can be rearranged."""

    OWN_PIN = 0
    FIRST_FIVE = 1
    ANY_PIN = 2
    NEVER = 3


class Switch(NamedTuple):
    delay: Delay = Delay()
    ohms: float = 0
    femtofarads: float = 0
    buffered: bool = True
    needs: Freedom = Freedom.OWN_PIN


@dataclass
class TileType:
    name: str
    wires: dict[str, int]
    switches: dict[tuple[str, str], Switch]  # By the wire driven, then the wire that drives it.
    pins: dict[tuple[str, str], int]  # The wire at each pin of each bel.
    constants: dict[int, int]  # The wires that are tied low or high.


@dataclass
class Wiring:
    """A node is the wires of several tiles that are one piece of metal."""

    types: dict[str, TileType] = field(default_factory=dict)  # By tile, as in "X1Y2".
    nodes: dict[str, array[int]] = field(default_factory=dict)  # By tile, then wire.
    ohms: array[int] = field(default_factory=lambda: array("i"))
    attofarads: array[int] = field(default_factory=lambda: array("i"))

    @staticmethod
    def load(path: Path) -> Wiring:
        wiring: Wiring = pickle.loads(path.read_bytes())
        return wiring

    def node(self, tile: str, wire: str) -> int:
        return self.nodes[tile][self.types[tile].wires[wire]]

    def pin_node(self, bel: str, pin: str) -> int:
        tile, name = bel.split("/")
        return self.nodes[tile][self.types[tile].pins[name, pin]]
