# SPDX-License-Identifier: MIT
"""The points as a Markdown table, and its place in the page."""

import re
from collections.abc import Iterator

from ..flow import FlowError
from ..flow.report import excess
from .points import WORKLOADS, Point

AREA = {"lut": "LUTs", "ff": "Flip-flops", "dsp": "DSPs", "bram": "RAMB36"}
HEADINGS = ["Option", *AREA.values(), "MHz"]
HEADINGS += (heading for workload in WORKLOADS for heading in (f"{workload}, cycles", "ms"))


def cells(point: Point) -> Iterator[str]:
    yield f"`{point.name}`"
    yield from (f"{point.area[resource]:,g}" for resource in AREA)
    if point.mhz is None:
        yield "too large" if excess(point.area) else "not routed"
    else:
        yield f"{int(point.mhz)}"
    for workload in WORKLOADS:
        if workload in point.cycles:
            yield from (f"{point.cycles[workload]:,}", f"{point.milliseconds(workload):.3g}")
        else:
            yield from ("", "")


def table(points: list[Point]) -> str:
    heading, *rows = (f"| {' | '.join(row)} |\n" for row in (HEADINGS, *map(cells, points)))
    return "".join([heading, "|---|", "--:|" * (len(HEADINGS) - 1), "\n", *rows])


def replace_table(page: str, new: str) -> str:
    old = re.search(rf"^\| {HEADINGS[0]} \|.*\n(\|.*\n)*", page, re.MULTILINE)
    if not old:
        raise FlowError(f"it has no table whose first heading is '{HEADINGS[0]}'")
    return page[: old.start()] + new + page[old.end() :]
