# SPDX-License-Identifier: MIT
"""Counts the cycles and products of each RSA algorithm on the RTL, and checks the six's limits."""

import sys
from dataclasses import dataclass
from random import Random

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure

from rtl.curve_jobs import LIMB
from support.keys import rsa_key

from .jobs import PRIVATE, SIX, rsa
from .probe import ProbedDevice

# Table I of the paper, for 1024 bits: cycles, long products, short products.
PAPER = {
    "L2R": (3_260_117, 1512, 0),
    "R2L": (3_260_189, 1512, 0),
    "MPL": (4_381_429, 2048, 0),
    "L2R-CRT": (1_891_727, 2, 1535),
    "BFR": (5_340_513, 2179, 0),
    "BFR-CRT": (3_303_929, 134, 2064),
}
PAPER_BITS = 1024
LEAST_SPEED_UP = 6
RESISTS = {"MPL": "SPA", "BFR": "SPA, DPA, faults", "BFR-CRT": "SPA, DPA, faults"}
TRACE_CYCLES = 1 << 16


@dataclass(frozen=True)
class Cost:
    cycles: int
    long_products: int
    short_products: int


def measure(device, algorithm, bits):
    """A product is long if its frame can hold n."""
    key, rng = rsa_key(bits), Random(bits)
    message = rng.randrange(key.n)
    names = "u_multiplier.accepted_q", "u_sequencer.limbs_o"
    watched = [device.variables[f"lane{lane}.{name}"] for lane in (0, 1) for name in names]

    device.settle()
    rsa(algorithm, key, message, rng).start(device)
    frames = []
    while not device.irq():
        traces = device.trace(watched, TRACE_CYCLES)
        frames += [limbs[new == 1] for new, limbs in zip(traces[::2], traces[1::2], strict=True)]
    ending = device.finish(bits)
    device.write("clear")

    assert pow(ending.result, key.e, key.n) == message, f"{algorithm} gives a wrong result"
    is_long = np.concatenate(frames) * LIMB > bits
    return Cost(ending.cycles, int(is_long.sum()), int((~is_long).sum()))


def misses(costs):
    limits = {name: cycles // LEAST_SPEED_UP for name, (cycles, *_) in PAPER.items()}
    return [
        f"MISSED: {name} takes {costs[name].cycles:,} cycles, over {limit:,}"
        for name, limit in limits.items()
        if name in costs and costs[name].cycles > limit
    ]


def print_row(name, cost, beside_paper):
    cells = [name, f"{cost.cycles:,}", f"{cost.long_products:,} / {cost.short_products:,}"]
    if beside_paper and name in PAPER:
        cycles, long, short = PAPER[name]
        cells += [f"{cycles:,}", f"{long:,} / {short:,}", f"{cycles / cost.cycles:.1f}"]
    print("|", " | ".join(cells), "|", flush=True)


def draw(costs, path):
    """`costs` is by length in bits, then by algorithm."""
    figure = Figure(figsize=(11, 5.5), layout="constrained")
    rows = np.arange(len(SIX + PRIVATE))
    panels = figure.subplots(1, len(costs), sharey=True)
    for axes, (bits, by_name) in zip(panels, costs.items(), strict=True):
        ours = [(c.cycles, c.long_products, c.short_products) for c in by_name.values()]
        series = {"zpka, simulated RTL": ours}
        if bits == PAPER_BITS:
            series["the paper's Table I"] = [PAPER[name] for name in SIX]
        for place, (label, figures) in enumerate(series.items()):
            heights = rows[: len(figures)] + 0.4 * place - 0.2 * (len(series) - 1)
            bars = axes.barh(heights, [cycles / 1e6 for cycles, *_ in figures], 0.4, label=label)
            labels = [f"{c / 1e6:.2f} ({long:,} / {short:,})" for c, long, short in figures]
            axes.bar_label(bars, labels, padding=3, fontsize=8)
        axes.set(title=f"{bits} bits", xlabel="million cycles (long / short products)")
        axes.margins(x=0.35)
    names = [f"{name}\nclaims: {RESISTS.get(name, 'none')}" for name in SIX] + PRIVATE
    panels[0].set_yticks(rows, names, fontsize=9)
    panels[0].invert_yaxis()
    panels[0].legend(loc="lower right")
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "zpka"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def main(chart):
    device, costs = ProbedDevice(), {PAPER_BITS: {}, 2048: {}}
    for bits, by_name in costs.items():
        beside = ", then the paper's, and the speed-up" if bits == PAPER_BITS else ""
        print(f"\n{bits} bits on the simulated RTL: cycles and long / short products{beside}")
        for name in SIX + PRIVATE:
            by_name[name] = measure(device, name, bits)
            print_row(name, by_name[name], bits == PAPER_BITS)
    draw(costs, chart)
    missed = misses(costs[PAPER_BITS])
    print("\n".join(missed) or f"Each takes at most 1/{LEAST_SPEED_UP} of the paper's cycles.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
