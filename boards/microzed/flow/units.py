# SPDX-License-Identifier: MIT
"""Which part of the accelerator a cell belongs to."""

import re
from collections.abc import Iterator

from .design import Cell

LANE = re.compile(r"gen_pairs\[(\d+)\]\.u_pair\.gen_lanes\[(\d)\]")
PARTS = {"u_pair": "Shared by two lanes", "u_mpl": "MPL exponentiator", "u_accelerator": "Bus"}

# Wider nets, such as resets, cross from one part to another.
LOCAL_FANOUT = 64


def unit_named(name: str) -> str | None:
    if lane := LANE.search(name):
        return f"Lane {2 * int(lane[1]) + int(lane[2])}"
    return next((unit for part, unit in PARTS.items() if part in name), None)


def names_of(cell: Cell, names: dict[str, str]) -> Iterator[str]:
    """Synthesis renames most cells, but their nets keep names from the RTL."""
    nets = (
        net
        for net in (*cell.outputs.values(), *cell.inputs.values())
        if len(net.sinks) < LOCAL_FANOUT
    )
    yield cell.name
    yield from (names.get(net.name, net.name) for net in nets)


def unit_of(cell: Cell, names: dict[str, str]) -> str | None:
    return next(filter(None, map(unit_named, names_of(cell, names))), None)
