# SPDX-License-Identifier: MIT
"""Groups packed cells into the macros that the placer moves. placer/placer.h explains slots."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from .design import Cell, Design, Net
from .settings import kind_of

SLICEL, SLICEM, DSP, BRAM, PS = (1 << i for i in range(5))
POSITIONS, MAIN, SIDE = 4, 0, 1


class Member(NamedTuple):
    cell: Cell
    row: int
    position: int
    bel: str  # Its name in the slice, less the position's letter.


@dataclass
class Slot:
    control: tuple[Net | None, ...] = ()
    memory: Net | None = None
    clock: Net | None = None
    has_flip_flop: bool = False


@dataclass
class Macro:
    kinds: int = SLICEL | SLICEM
    height: int = 0
    members: list[Member] = field(default_factory=list)
    slots: dict[tuple[int, int, int], Slot] = field(default_factory=lambda: defaultdict(Slot))

    def take(self, row: int, position: int, side: int) -> Slot:
        return self.slots[row, position, side]

    def take_slice(self, row: int, sides: tuple[int, ...]) -> None:
        for position in range(POSITIONS):
            for side in sides:
                self.take(row, position, side)

    def add_flip_flop(self, net: Net | None, row: int, position: int) -> bool:
        """Puts a flip-flop that `net` feeds beside its driver. Says if nothing else needs `net`."""
        others = {s.control for (r, _, _), s in self.slots.items() if r == row and s.control}
        for cell, pin in net.sinks if net else ():
            if kind_of(cell) == "ff" and pin == "D" and others <= {control_set(cell)}:
                self.members.append(Member(cell, row, position, "FF"))
                slot = self.take(row, position, MAIN)
                slot.control, slot.has_flip_flop = control_set(cell), True
                slot.clock = cell.inputs["CK"]
                return net is not None and len(net.sinks) == 1
        return not (net and net.sinks)


def control_set(flip_flop: Cell) -> tuple[Net | None, ...]:
    return flip_flop.inputs["CK"], flip_flop.inputs.get("CE"), flip_flop.inputs.get("SR")


def chains(cells: list[Cell], pin: str) -> Iterator[list[Cell]]:
    """Runs of cells in which each drives `pin` of the next."""
    after = {driver.cell: cell for cell in cells if (driver := cell.driver(pin))}
    followers = set(after.values())
    for cell in cells:
        if cell not in followers:
            chain = [cell]
            while chain[-1] in after:
                chain.append(after[chain[-1]])
            yield chain


def carry_chain(chain: list[Cell]) -> Macro:
    macro = Macro(height=len(chain))
    for row, carry in enumerate(chain):
        macro.members.append(Member(carry, row, 0, "CARRY4"))
        macro.take_slice(row, (MAIN,))
        if "CYINIT" in carry.inputs:
            macro.take(row, 0, SIDE)
        for position in range(POSITIONS):
            for pin, bel in (("S", "6LUT"), ("DI", "5LUT")):
                if driver := carry.driver(f"{pin}{position}"):
                    macro.members.append(Member(driver.cell, row, position, bel))
            if not macro.add_flip_flop(carry.outputs.get(f"O{position}"), row, position):
                macro.take(row, position, SIDE)
    return macro


def lut_ram(luts: list[Cell]) -> Macro:
    """nextpnr names the LUTs of a RAM32M or RAM64M by position, and by bit for the former."""
    macro = Macro(kinds=SLICEM, height=1)
    macro.take_slice(0, (MAIN, SIDE))
    for lut in luts:
        position = int(lut.name.rpartition("/DPR")[2][0])
        low = lut.name.endswith("_0")
        macro.members.append(Member(lut, 0, position, "5LUT" if low else "6LUT"))
        if not low:
            macro.add_flip_flop(lut.outputs.get("O6"), 0, position)
    return macro


def lone_lut(lut: Cell) -> Macro:
    macro = Macro(members=[Member(lut, 0, 0, "6LUT")])
    slot = macro.take(0, 0, MAIN)
    if kind_of(lut) == "srl":
        macro.kinds, slot.memory, slot.clock = SLICEM, lut.inputs["WE"], lut.inputs["CLK"]
        macro.take(0, 0, SIDE)
    macro.add_flip_flop(lut.outputs.get("O6"), 0, 0)
    return macro


def lone_flip_flop(cell: Cell) -> Macro:
    macro = Macro(members=[Member(cell, 0, 0, "5FF")])
    macro.slots[0, 0, SIDE] = Slot(control_set(cell), clock=cell.inputs["CK"], has_flip_flop=True)
    return macro


def blocks(kind: int, chain: list[Cell]) -> Macro:
    macro = Macro(kind, len(chain), [Member(cell, row, 0, "") for row, cell in enumerate(chain)])
    for row in range(len(chain)):
        macro.take(row, 0, MAIN)
    return macro


def packing_order(macros: list[Macro]) -> Callable[[Macro], tuple[int, bool, int]]:
    """A slice has one control set, so those of a set go together, and the rarest sets first."""

    def control(macro: Macro) -> tuple[Net | None, ...]:
        return () if macro.height else next(iter(macro.slots.values())).control

    counts = Counter(map(control, macros))
    ranks = {key: rank for rank, key in enumerate(sorted(counts, key=counts.__getitem__))}
    return lambda macro: (-macro.height, macro.kinds != SLICEM, ranks[control(macro)])


def group(design: Design) -> list[Macro]:
    """The hardest to fit come first."""
    cells: dict[str, list[Cell]] = defaultdict(list)
    for cell in design.cells:
        cells[kind_of(cell)].append(cell)
    rams: dict[str, list[Cell]] = defaultdict(list)
    for lut in cells["lutram"]:
        rams[re.sub(r"/DPR\d(_\d)?$", "", lut.name)].append(lut)

    macros = [blocks(PS, [cell]) for cell in cells["ps"]]
    macros += [blocks(DSP, chain) for chain in chains(cells["dsp"], "PCIN0")]
    macros += [blocks(BRAM, [cell]) for cell in cells["bram"]]
    macros += map(carry_chain, chains(cells["carry"], "CIN"))
    macros += map(lut_ram, rams.values())
    for kinds, make in ((("srl", "lut"), lone_lut), (("ff",), lone_flip_flop)):
        taken = {member.cell for macro in macros for member in macro.members}
        macros += (make(cell) for kind in kinds for cell in cells[kind] if cell not in taken)
    return sorted(macros, key=packing_order(macros))
