# SPDX-License-Identifier: MIT
"""Compares the features decoded from a bitstream with the design, without nextpnr's FASM."""

import re
from collections import defaultdict
from collections.abc import Iterator

from . import FlowError
from .bitstream import halves, pll_tables, switch_features
from .design import Cell, Design
from .features import Feature
from .settings import kind_of
from .xray import tile_at

ALL_ROWS = 2**64 - 1
# The rows of a LUT's table in which each pin, A1 to A6, is high.
ROWS_WITH_PIN = [sum(1 << row for row in range(64) if row >> pin & 1) for pin in range(6)]

LUT_ENTRY = re.compile(r"(\w+/SLICE_X\dY0\.[A-D])([1-6])/CLB\w+_[A-D]([1-6])")
DSP_REGISTERS = "CREG MREG PREG OPMODEREG".split()


def truth_table(init: int, inputs: list[int]) -> int:
    """The rows in which a function is high, given the rows in which each of its inputs is."""
    if not inputs:
        return ALL_ROWS * (init & 1)
    *rest, last = inputs
    low, high = truth_table(init, rest), truth_table(init >> (1 << len(rest)), rest)
    return low & ~last | high & last


class Readback:
    def __init__(self, packed: Design, routed: Design, found: set[Feature]) -> None:
        self.routed, self.found = routed, found
        # nextpnr renames LUT pins as it places and routes; the packed design has the first order.
        self.packed = {cell.name: cell for cell in packed.cells}
        self.vectors: dict[Feature, int] = defaultdict(int)
        for tile, name in found:
            if name.endswith("]"):
                stem, _, index = name[:-1].partition("[")
                self.vectors[tile, stem] |= 1 << int(index)
        self.lut_pins: dict[tuple[str, str], int] = {
            (match[1], net.name): int(match[3])
            for net in routed.nets
            for match in map(LUT_ENTRY.fullmatch, net.switches())
            if match and not (net.constant and match[2] == "6")
        }

    def differences(self) -> Iterator[str]:
        routed = set(switch_features(self.routed))
        yield from (f"the switch {'.'.join(switch)} is off" for switch in routed - self.found)
        extra = (switch for switch in self.found - routed if switch[0].startswith("INT_"))
        yield from (f"the switch {'.'.join(switch)} is on" for switch in extra)
        checks = {"lut": self.lut, "ff": self.flip_flop, "bram": self.block_ram, "dsp": self.dsp}
        checks["pll"] = self.pll
        checks |= dict.fromkeys(["srl", "lutram"], self.lut_memory)
        for cell in self.routed.cells:
            if kind_of(cell) in checks and not checks[kind_of(cell)](cell):
                yield f"{cell.type} {cell.name} is set wrongly at {cell.bel}"

    def in_slice(self, cell: Cell) -> tuple[str, str, str]:
        """The tile, the slice as features name it, and the bel."""
        tile, tile_type = tile_at(cell.bel)
        site, bel = cell.bel.partition("/")[2].split(".")
        half = site[-3]
        return tile, f"SLICE{tile_type[4] if half == '0' else 'L'}_X{half}", bel

    def lut(self, cell: Cell) -> bool:
        tile, site, bel = self.in_slice(cell)
        position, logical = cell.bel[:-4], self.packed[cell.name]
        pins = (self.lut_pins[position, net.name] for net in logical.inputs.values())
        inputs = [ROWS_WITH_PIN[pin - 1] for pin in pins]
        # A 5LUT is the lower half of the table. Its partner has A6 tied high, and so the upper.
        rows = ALL_ROWS
        if bel.endswith("5LUT"):
            rows &= ~ROWS_WITH_PIN[5]
        elif "A6" in cell.inputs and cell.inputs["A6"].constant:
            rows &= ROWS_WITH_PIN[5]
        wanted = truth_table(int(logical.setting("INIT", 0)), inputs)
        return not (wanted ^ self.vectors[tile, f"{site}.{bel[0]}LUT.INIT"]) & rows

    def lut_memory(self, cell: Cell) -> bool:
        tile, site, bel = self.in_slice(cell)
        modes = {
            m for m in ("RAM", "SRL", "SMALL") if (tile, f"{site}.{bel[0]}LUT.{m}") in self.found
        }
        return modes == {cell.type[:3], *(["SMALL"] if cell.type in ("RAMD32", "SRL16E") else [])}

    def flip_flop(self, cell: Cell) -> bool:
        tile, site, bel = self.in_slice(cell)
        wanted = {"FFSYNC": True, f"{bel}.ZRST": cell.type == "FDRE"}
        wanted["CEUSEDMUX"] = "CE" in cell.inputs
        wanted["SRUSEDMUX"] = "SR" in cell.inputs
        if "x" not in cell.parameters["INIT"]:
            wanted[f"{bel}.ZINI"] = not cell.setting("INIT", 0)
        return all(((tile, f"{site}.{name}") in self.found) == on for name, on in wanted.items())

    def block_ram(self, cell: Cell) -> bool:
        """A RAMB36E1 has its even bits in one half and its odd bits in the other."""
        tile, parts = tile_at(cell.bel)[0], halves(cell)
        for prefix, rows in (("INIT", 64), ("INITP", 8)):
            values = (cell.setting(f"{prefix}_{row:02X}", 0) for row in range(rows * len(parts)))
            wanted = "".join(f"{value:0256b}"[::-1] for value in values)
            for i, half in enumerate(parts):
                values = (self.vectors[tile, f"{half}.{prefix}_{row:02X}"] for row in range(rows))
                if "".join(f"{value:0256b}"[::-1] for value in values) != wanted[i :: len(parts)]:
                    return False
        names = ("IN_USE", "DOA_REG", "DOB_REG", "ZINV_REGCLKARDRCLK")
        return all((tile, f"{half}.{name}") in self.found for half in parts for name in names)

    def dsp(self, cell: Cell) -> bool:
        tile, site = tile_at(cell.bel)[0], f"DSP48.DSP_{cell.bel[-9]}"
        off = [*(f"Z{register}[0]" for register in DSP_REGISTERS), "AREG_0", "BREG_0"]
        in_use = (tile, f"{site}.ZIS_CLK_INVERTED") in self.found
        return in_use and not any((tile, f"{site}.{name}") in self.found for name in off)

    def pll(self, cell: Cell) -> bool:
        """A divider counts its output's high time and its low time."""
        tile = tile_at(cell.bel)[0]

        def value(name: str) -> int:
            return self.vectors[tile, f"PLLE2_ADV.{name}"]

        dividers = {"CLKFBOUT": "CLKFBOUT_MULT", "CLKOUT0": "CLKOUT0_DIVIDE"}
        return (
            (tile, "PLLE2_ADV.IN_USE") in self.found
            and all(value(table) == wanted for table, wanted in pll_tables(cell).items())
            and all(
                value(f"{name}_CLKOUT1_HIGH_TIME") + value(f"{name}_CLKOUT1_LOW_TIME")
                == cell.setting(setting, 0)
                for name, setting in dividers.items()
            )
        )


def check(packed: Design, routed: Design, found: set[Feature]) -> None:
    if differences := sorted(Readback(packed, routed, found).differences()):
        shown = "\n".join(differences[:10])
        raise FlowError(
            f"the bitstream differs from the design in {len(differences)} places:\n{shown}"
        )
