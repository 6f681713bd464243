# SPDX-License-Identifier: MIT
"""Repeats a flip-flop that has many loads, since every branch of a net slows the others."""

import copy
import re
from collections import defaultdict
from typing import Any

from .refine import Bit, Cell, Netlist, bits

MOST_LOADS = 32
FLIP_FLOPS = ("FDRE", "FDSE")

Load = tuple[Cell, str, int]


class Fanout:
    def __init__(self, module: dict[str, Any]) -> None:
        self.netlist, self.nets = Netlist(module), module["netnames"]
        self.loads: dict[Bit, list[Load]] = defaultdict(list)
        for cell in self.netlist.cells.values():
            for pin, way in cell["port_directions"].items():
                for index, bit in enumerate(cell["connections"].get(pin, [])):
                    if way == "input":
                        self.loads[bit].append((cell, pin, index))
        self.names = {
            bit: (name, index)
            for name, net in sorted(self.nets.items(), key=lambda item: item[0].count("."))
            for index, bit in enumerate(net["bits"])
            if "$" not in name
        }

    def register_after(self, cell: Cell) -> tuple[str, int]:
        """The name and bit of one that the cell leads to. Loads that sort together lie together."""
        outputs = [bit for bit in bits(cell, "output") if self.loads[bit]]
        if outputs and re.match("LUT|INV|CARRY", cell["type"]):
            return self.register_after(self.loads[outputs[0]][0][0])
        return self.names.get(outputs[0], ("", 0)) if outputs else ("", 0)

    def twin(self, cell: Cell, output: str) -> Cell:
        self.netlist.add(twin := copy.deepcopy(cell))
        twin["connections"][output] = [next(self.netlist.fresh)]
        return twin

    def shares(self, loads: list[Load]) -> list[list[Load]]:
        """The flip-flops of a sum keep one enable and one reset, to stay in its slices."""
        copies = -(-len(loads) // MOST_LOADS)
        shares: dict[int, list[Load]] = defaultdict(list)
        homes: dict[str, int] = {}
        for place, load in enumerate(loads):
            (cell, pin, _), number = load, place * copies // len(loads)
            if cell["type"] in FLIP_FLOPS and pin != "D" and self.follows_a_sum(cell):
                number = homes.setdefault(self.register_after(cell)[0], number)
            shares[number].append(load)
        return list(shares.values())

    def follows_a_sum(self, register: Cell) -> bool:
        feeder = self.netlist.drivers.get(register["connections"]["D"][0])
        return feeder is not None and feeder["type"] == "CARRY4"

    def synchronises(self, register: Cell) -> bool:
        """Whether it is the first or second flip-flop after another clock, the PS or the PLL."""
        clock = register["connections"]["C"]
        for _ in range(2):
            register = self.netlist.drivers.get(register["connections"]["D"][0], {"type": ""})
            if register["type"] not in FLIP_FLOPS:
                return register["type"] in ("PS7", "PLLE2_ADV")
            if register["connections"]["C"] != clock:
                return True
        return False

    def repeat(self, register: Cell) -> None:
        pins = register["connections"]
        feeder = self.netlist.drivers.get(pins["D"][0])
        # Two copies of a synchroniser could disagree.
        if len(self.loads[pins["Q"][0]]) <= MOST_LOADS or self.synchronises(register):
            return
        loads = sorted(self.loads[pins["Q"][0]], key=lambda load: self.register_after(load[0]))
        for number, share in enumerate(self.shares(loads)[1:], 1):
            twin = self.twin(register, "Q")["connections"]
            # Only one flip-flop can sit right behind a LUT.
            if feeder and feeder["type"].startswith("LUT"):
                twin["D"] = list(self.twin(feeder, "O")["connections"]["O"])
            name, index = self.names.get(pins["Q"][0], ("", 0))
            self.nets[f"{name}_{index}_copy{number}_q"] = {"bits": twin["Q"], "attributes": {}}
            for cell, pin, index in share:
                cell["connections"][pin][index] = twin["Q"][0]


def share_loads(module: dict[str, Any]) -> None:
    fanout = Fanout(module)
    for cell in list(fanout.netlist.cells.values()):
        # A sum has no time to reach a second flip-flop.
        if cell["type"] in FLIP_FLOPS and not fanout.follows_a_sum(cell):
            fanout.repeat(cell)
