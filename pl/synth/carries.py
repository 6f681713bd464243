# SPDX-License-Identifier: MIT
"""Helps nextpnr to pack carry chains. It changes neither the logic nor the LUTs that it takes."""

from .refine import Cell, Netlist


def share_pins(netlist: Netlist, carry: Cell) -> None:
    """nextpnr keeps a LUT5 out of the chain, unless it sees that DI comes in by one of its pins."""
    pins = carry["connections"]
    for position, (propagate, generate) in enumerate(zip(pins["S"], pins["DI"], strict=True)):
        lut = netlist.drivers.get(propagate, {})
        if lut.get("type") == "LUT5" and [generate] in lut["connections"].values():
            pins["DI"][position] = passed = next(netlist.fresh)
            netlist.add_new("LUT1", "10", {"I0": [generate], "O": [passed]})


def tighten(netlist: Netlist) -> None:
    for carry in [cell for cell in netlist.cells.values() if cell["type"] == "CARRY4"]:
        share_pins(netlist, carry)
