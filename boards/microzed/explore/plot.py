# SPDX-License-Identifier: MIT
"""Draws time against LUTs, with a panel for each workload. Only routed points have a time."""

from pathlib import Path

from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from ..flow.report import CHIP
from .points import WORKLOADS, Point

MARKERS = "ovs^D<P>Xp*hd"


def label(point: Point) -> str:
    return f"{point.name}, {point.area['dsp']:g} DSPs" if point.area["dsp"] else point.name


def draw_panel(axes: Axes, workload: str, points: list[Point]) -> None:
    for index, point in enumerate(points):
        if workload in point.cycles:
            colour = f"C{index}"
            axes.plot(
                point.area["lut"],
                point.milliseconds(workload),
                MARKERS[index % len(MARKERS)],
                color=colour,
                markerfacecolor=colour if point.area["dsp"] else "white",
                markersize=9,
                markeredgewidth=1.5,
                label=label(point),
            )
    axes.axvline(CHIP["lut"] / 2, color="grey", linestyle=":")
    axes.set(xlim=(0, CHIP["lut"]), yscale="log", title=workload)
    axes.set(xlabel="LUTs; the dotted line is half the XC7Z010", ylabel="Milliseconds each")
    axes.set_xticks(range(0, CHIP["lut"], 4000))
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.yaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_minor_formatter("")
    axes.grid(alpha=0.3)


def draw(points: list[Point], path: Path) -> None:
    figure = Figure(figsize=(11, 5), layout="constrained")
    legend: dict[str, Artist] = {}
    for axes, workload in zip(figure.subplots(1, len(WORKLOADS)), WORKLOADS, strict=True):
        draw_panel(axes, workload, points)
        marks, labels = axes.get_legend_handles_labels()
        legend.update(zip(labels, marks, strict=True))
    figure.legend(handles=legend.values(), loc="outside right center", title="Hollow: no DSP block")
    figure.suptitle("Simulated cycles of the full device, at the estimated clock after routing")
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "zpka"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})
