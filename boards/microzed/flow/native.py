# SPDX-License-Identifier: MIT
"""Runs the placer or the router. common/common.h describes what their inputs share."""

import subprocess
from array import array
from collections.abc import Hashable, Iterable, Iterator
from pathlib import Path

from . import FlowError
from .design import Pin
from .graph import Graph

Row = Iterable[int]


class Numbering(dict[Hashable, int]):
    """Gives each new key the next number."""

    def __missing__(self, key: Hashable) -> int:
        return self.setdefault(key, len(self))


def thousandths(value: float) -> int:
    return round(1000 * value)


def timing_rows(graph: Graph, wires: dict[Pin, tuple[int, float]]) -> Iterator[Row]:
    """`wires` gives for each sink the number of its connection, or -1, and a fixed delay."""
    nodes = Numbering({"start": 0, "end": 1})
    arcs: list[tuple[int, int, int, float]] = []
    for stage in graph.stages:
        net = nodes[stage.net]
        if stage.launch:
            arcs.append((nodes["start"], net, -1, stage.launch.slow_max))
        arcs += ((nodes[pin], net, -1, delay.slow_max) for pin, delay in stage.through)
        arcs += ((net, nodes[sink], *wires[sink]) for sink in stage.timed_sinks())
        arcs += ((nodes[pin], nodes["end"], -1, setup) for pin, setup, _ in stage.checks)
    yield len(nodes), len(arcs)
    yield from ((start, end, connection, thousandths(ns)) for start, end, connection, ns in arcs)


def run(program: Path, arguments: list[int], rows: Iterable[Row]) -> str:
    numbers = array("i")
    for row in rows:
        numbers.extend(row)
    command = [str(program), *map(str, arguments)]
    result = subprocess.run(command, input=numbers.tobytes(), stdout=subprocess.PIPE, check=False)
    if result.returncode:
        raise FlowError(f"the {program.name} failed")
    return result.stdout.decode()
