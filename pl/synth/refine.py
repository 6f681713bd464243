# SPDX-License-Identifier: MIT
"""Rewrites Yosys' netlist where its cells would be slow in a slice."""

import copy
import itertools
from collections import Counter
from typing import Any

Cell = dict[str, Any]
Bit = int | str  # A net's number, or a constant.

ADDRESS_PINS = {"SRL16E": ["A0", "A1", "A2", "A3"], "SRLC32E": ["A"]}
SMALL_LUTS = ("INV", "LUT1", "LUT2", "LUT3", "LUT4")
PINS_OF_A_LUT_PAIR = 5
OPPOSITE_REGISTERS = {"FDRE": ("FDSE", "R", "S"), "FDSE": ("FDRE", "S", "R")}
INVERTED = str.maketrans("01", "10")


def bits(cell: Cell, direction: str) -> list[Bit]:
    pins = (pin for pin, way in cell["port_directions"].items() if way == direction)
    return [bit for pin in pins for bit in cell["connections"].get(pin, [])]


class Netlist:
    def __init__(self, module: dict[str, Any]) -> None:
        self.cells: dict[str, Cell] = module["cells"]
        self.drivers = {bit: cell for cell in self.cells.values() for bit in bits(cell, "output")}
        self.loads = Counter(bit for cell in self.cells.values() for bit in bits(cell, "input"))
        self.loads.update(bit for port in module["ports"].values() for bit in port["bits"])
        self.resets = {
            cell["connections"][OPPOSITE_REGISTERS[cell["type"]][1]][0]
            for cell in self.cells.values()
            if cell["type"] in OPPOSITE_REGISTERS
        }
        named = (bit for net in module["netnames"].values() for bit in net["bits"])
        self.fresh = itertools.count(
            1 + max(bit for bit in (*named, *self.drivers) if isinstance(bit, int))
        )

    def add(self, cell: Cell) -> None:
        self.cells[f"$refine${next(self.fresh)}"] = cell

    def add_new(self, kind: str, init: str, connections: dict[str, list[Bit]]) -> None:
        ways = {pin: "output" if pin in ("O", "Q") else "input" for pin in connections}
        cell = {"type": kind, "parameters": {"INIT": init}, "attributes": {}}
        self.add(cell | {"port_directions": ways, "connections": connections})

    def add_flip_flop(self, register: Cell, data: Bit, output: Bit) -> None:
        pins = register["connections"]
        connections = {"C": pins["CLK"], "CE": pins["CE"], "R": ["0"], "D": [data], "Q": [output]}
        self.add_new("FDRE", "0", connections)

    def shorten(self, register: Cell) -> bool:
        """Takes a stage from a shift register of fixed length that starts empty."""
        pins, names = register["connections"], ADDRESS_PINS[register["type"]]
        address = "".join(str(bit) for name in names for bit in pins[name])
        fixed = all(isinstance(bit, str) for name in names for bit in pins[name])
        if not fixed or "1" not in address or "1" in register["parameters"].get("INIT", ""):
            return False
        shorter = reversed(f"{int(address[::-1], 2) - 1:0{len(address)}b}")
        for name in names:
            pins[name] = [next(shorter) for _ in pins[name]]
        return True

    def flank_shift_register(self, register: Cell) -> None:
        """Its output takes 1 ns longer than a flip-flop's, and its input is slow too."""
        pins = register["connections"]
        if self.shorten(register):
            self.add_flip_flop(register, tap := next(self.fresh), *pins["Q"])
            pins["Q"] = [tap]
        feeder = self.drivers.get(pins["D"][0], {}).get("type", "")
        if feeder.startswith(("CARRY4", "LUT")) and self.shorten(register):
            self.add_flip_flop(register, pins["D"][0], first := next(self.fresh))
            pins["D"] = [first]

    def split_cascade(self, register: Cell) -> None:
        """nextpnr cannot route the cascade output, so the last tap stands in for it."""
        pins = register["connections"]
        register["port_directions"].pop("Q31", None)
        register["port_directions"]["Q"] = "output"
        if not any(self.loads[bit] for bit in pins.get("Q31", [])):
            pins.pop("Q31", None)
            return
        if any(self.loads[bit] for bit in pins.get("Q", [])):
            self.add(register := copy.deepcopy(register))
            del pins["Q31"]
            pins = register["connections"]
        pins["Q"], pins["A"] = pins.pop("Q31"), ["1"] * 5

    def use_fast_address_pins(self, memory: Cell) -> None:
        """A LUT's low pins are its slowest, so a shallow memory leaves those unused."""
        ports = [memory["connections"][f"ADDR{port}"] for port in "ABCD"]
        if any("1" in contents for contents in memory["parameters"].values()):
            return
        order = sorted(range(5), key=lambda i: any(isinstance(port[i], int) for port in ports))
        for port in ports:
            port[:] = [port[i] for i in order]

    def retime(self, inverter: Cell) -> None:
        """A reset pin has no inverter and little time, so a second register holds the inverse."""
        pins = inverter["connections"]
        register = self.drivers.get(pins["I"][0], {})
        if register.get("type") not in OPPOSITE_REGISTERS or pins["O"][0] not in self.resets:
            return
        twin, data = copy.deepcopy(register), next(self.fresh)
        twin["type"], old, new = OPPOSITE_REGISTERS[register["type"]]
        twin["parameters"]["INIT"] = register["parameters"]["INIT"].translate(INVERTED)
        for table in (twin["connections"], twin["port_directions"]):
            table[new] = table.pop(old)
        twin["connections"] |= {"D": [data], "Q": pins["O"]}
        pins |= {"I": register["connections"]["D"], "O": [data]}
        self.add(twin)

    def absorb(self, inverter: Cell) -> None:
        """An inverter takes a LUT anyway, so it may as well repeat the one before it."""
        lut = self.drivers.get(inverter["connections"]["I"][0])
        if lut and lut["type"].startswith("LUT"):
            output = inverter["connections"]["O"]
            inverter.update(copy.deepcopy(lut))
            inverter["connections"]["O"] = output
            inverter["parameters"]["INIT"] = lut["parameters"]["INIT"].translate(INVERTED)

    def copy_luts_into(self, carry: Cell) -> None:
        """Only a LUT that feeds nothing else can sit in the chain. Others add a level."""
        pins = carry["connections"]
        for position in range(4):
            shared: set[Bit] = set()
            for pin in ("S", "DI"):
                bit = pins[pin][position]
                lut = self.drivers.get(bit)
                small = lut is not None and lut["type"] in SMALL_LUTS
                shared |= set(bits(lut, "input")) if lut and small else {bit}
                if lut and small and self.loads[bit] > 1 and len(shared) <= PINS_OF_A_LUT_PAIR:
                    self.add(lut := copy.deepcopy(lut))
                    self.loads[bit] -= 1
                    lut["connections"]["O"] = [own := next(self.fresh)]
                    pins[pin][position] = own

    def refine(self) -> None:
        for types, step in (
            (["SRLC32E"], self.split_cascade),
            (ADDRESS_PINS, self.flank_shift_register),
            (["RAM32M"], self.use_fast_address_pins),
            (["INV"], self.retime),
            (["INV"], self.absorb),
            (["CARRY4"], self.copy_luts_into),
        ):
            for cell in [cell for cell in self.cells.values() if cell["type"] in types]:
                step(cell)
