# SPDX-License-Identifier: MIT
"""Fixed-against-random t-tests on simulated switching activity. This is no power measurement.

A trace is the number of flip-flops that change in each cycle, with no noise, glitches or wires.
"""

import sys
from dataclasses import dataclass
from itertools import count
from random import Random

import numpy as np
from matplotlib.figure import Figure

from .jobs import DP, DQ, EXPONENT, SIX, Job, rsa
from .probe import ProbedDevice
from .targets import CURVE, KEY

SUBJECTS = [*SIX, "default", "hardened", "ECDH default", "ECDH hardened"]
THRESHOLD = 4.5
# The variance of rounding. It keeps t finite where neither group varies.
LEAST_VARIANCE = 1 / 12
MOST_CYCLES = 200_000


@dataclass(frozen=True)
class Experiment:
    title: str
    # What one group keeps fixed, and what both do.
    fixed: str
    constant: str | None
    # Counts the flip-flops whose names hold this.
    part: str
    traces: int


EXPERIMENTS = [
    Experiment("fixed secret", "secret", None, "", 40),
    Experiment("fixed input", "input", "secret", "", 24),
    Experiment("fixed secret, sequencer alone", "secret", None, "u_sequencer", 30),
]


def job_of(subject, seeds):
    """The seeds give the secret, the input and the blinding values."""
    secret, given, blinding = (Random(seeds[name]) for name in ("secret", "input", "blinding"))
    if subject.startswith("ECDH"):
        k, point = (
            secret.randrange(1, CURVE.n),
            CURVE.multiply(given.randrange(1, CURVE.n), CURVE.g),
        )
        return Job(
            "EC_MULTIPLY", CURVE.multiply_operands(k, point, blinding, "hardened" in subject)
        )

    # Only the exponents vary, so they do not fit e. A check that fails takes the same steps.
    job = rsa(subject, KEY, given.randrange(KEY.n), blinding)
    for place in (DP, DQ) if job.joined else (EXPONENT,):
        job = job.with_operand(place, secret.getrandbits(job.operands[place][1]) | 1)
    return job


def stack(traces):
    """A job that has ended switches nothing."""
    longest = max(map(len, traces))
    return np.array([np.pad(trace, (0, longest - len(trace))) for trace in traces])


def welch(one, other):
    spread = sum(
        (group.var(axis=0, ddof=1) + LEAST_VARIANCE) / len(group) for group in (one, other)
    )
    return (one.mean(axis=0) - other.mean(axis=0)) / np.sqrt(spread)


def confirmed_t(fixed, random):
    """Welch's |t| where two independent halves agree on its sign: the lesser of the two.

    Among so many cycles, one test alone would pass the threshold by chance.
    """
    first, second = (welch(fixed[half::2], random[half::2]) for half in (0, 1))
    return np.where(first * second > 0, np.minimum(abs(first), abs(second)), 0)


class Bench:
    def __init__(self, device):
        self.device, self.fresh = device, count(1)
        device.settle()
        self.idle = device.save()

    def start(self, subject, *fixed):
        seeds = {name: next(self.fresh) for name in ("secret", "input", "blinding")}
        self.device.restore(self.idle)
        job_of(subject, seeds | dict.fromkeys(fixed, 0)).start(self.device)

    def secret_loop(self, subject):
        """The cycles from the first step that the secret steers to the last."""
        watched = [self.device.variables[f"lane0.u_sequencer.{n}"] for n in ("index_q", "pc_o")]
        steps = []
        for _ in range(4):
            self.start(subject, "input", "blinding")
            steps.append(np.diff(np.hstack(self.device.trace(watched, MOST_CYCLES)), axis=0))
        steps = np.array([step[: min(map(len, steps))] for step in steps])
        steered = np.flatnonzero((steps != steps[0]).any(axis=(0, 2)))
        return slice(int(steered[0]), int(steered[-1]) + 1)

    def t_values(self, subject, experiment):
        state = self.device.lane_state()
        toggles = self.device.toggle_counter(
            [v for v in state if experiment.part in v.name and not v.is_memory]
        )
        traces = []
        for fixed in (experiment.fixed, None):
            for _ in range(experiment.traces):
                self.start(subject, fixed, experiment.constant)
                traces.append(toggles(MOST_CYCLES))
        return confirmed_t(*np.split(stack(traces), 2))


def flagged(t):
    return int((t > THRESHOLD).sum())


def plot(axes, t, loop):
    axes.axvspan(loop.start, loop.stop, color="0.9")
    axes.plot(t, linewidth=0.4)
    axes.axhline(THRESHOLD, color="red", linewidth=0.8)
    axes.set_yscale("symlog", linthresh=THRESHOLD)
    axes.set(xlim=(0, len(t)), ylim=(0, 1000), yticks=[10, 100])
    axes.tick_params(labelsize=7)


def main(picture):
    bench, figure = Bench(ProbedDevice()), Figure(figsize=(11, 11), layout="constrained")
    figure.suptitle("|t| by cycle, from simulated switching activity. Grey: the secret's loop")
    grid = figure.subplots(len(SUBJECTS), len(EXPERIMENTS), sharey=True)
    print(f"Simulated switching activity: cycles with |t| over {THRESHOLD}, in / outside the loop")
    print("| | cycles in the loop |", " | ".join(e.title for e in EXPERIMENTS), "|")

    in_loop = {}
    for subject, row in zip(SUBJECTS, grid, strict=True):
        loop, cells = bench.secret_loop(subject), []
        row[0].set_ylabel(subject, fontsize=8)
        for experiment, axes in zip(EXPERIMENTS, row, strict=True):
            t = bench.t_values(subject, experiment)
            plot(axes, t, loop)
            inside = in_loop[subject, experiment] = flagged(t[loop])
            cells.append(f"{inside:,} / {flagged(t) - inside:,}")
        print(f"| {subject} | {loop.stop - loop.start:,} |", " | ".join(cells), "|", flush=True)
    for experiment, axes in zip(EXPERIMENTS, grid[0], strict=True):
        axes.set_title(f"{experiment.title}: {experiment.traces} traces a group", fontsize=9)
    figure.savefig(picture, dpi=90, metadata={"Software": None})

    if not all(in_loop["L2R", experiment] for experiment in EXPERIMENTS):
        sys.exit("The test is blind: it does not flag L2R.")


if __name__ == "__main__":
    main(sys.argv[1])
