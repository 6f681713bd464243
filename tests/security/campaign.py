# SPDX-License-Identifier: MIT
"""The fault campaign: prints what became of the faults, and fails if a promise is broken."""

import argparse
import sys
from collections import Counter, defaultdict
from random import Random

from . import draws
from .faults import Run
from .probe import ProbedDevice
from .targets import TARGETS, Verdict

# Faults for each protected target. Most of the first kind need no simulation.
FAULTS = {
    draws.any_bit: 2000,
    draws.flip_flop: 200,
    draws.control_register: 250,
    draws.counter: 100,
    draws.exponent_bit: 50,
    draws.live_word: 150,
    draws.skip: 200,
    draws.after_the_check: 100,
}
UNPROTECTED_SHARE = 0.5
ESCAPES = {Verdict.WRONG, Verdict.KEY}


def forbidden(draw):
    """Once the last check has passed, nothing can vouch for the result. The key stays safe."""
    return {Verdict.KEY} if draw is draws.after_the_check else ESCAPES


def strike(device, target, share=1.0, seed=0):
    """Gives (draw, fault, verdict) for this share of FAULTS."""
    run = Run(device, target)
    for draw, count in FAULTS.items():
        rng = Random(f"{target.name} {draw.__name__} {seed}")
        if target.protected or draw is not draws.after_the_check:
            for _ in range(round(count * share)):
                fault = draw(run, rng)
                yield draw, fault, run.strike(fault)


def broken_promises(target, results):
    if target.protected:
        return [
            f"{target.name}: {verdict.value}: {fault}"
            for draw, fault, verdict in results
            if verdict in forbidden(draw)
        ]
    escapes = any(verdict in ESCAPES for *_, verdict in results)
    return [] if escapes else [f"{target.name}: the campaign did not catch it out"]


def print_row(name, counts):
    cells = [counts.total(), *(counts[verdict] for verdict in Verdict)]
    print(f"{name:24}", *(f"{cell:>10,}" for cell in cells), flush=True)


def print_heading(name):
    print(f"\n{name:24}", *(f"{title:>10}" for title in ["faults", *(v.value for v in Verdict)]))


def main(targets, share=1.0, seed=0):
    failures, by_draw = [], defaultdict(Counter)
    print_heading("Up to the final check")
    for target in targets:
        device = ProbedDevice()
        scale = 1 if target.protected else UNPROTECTED_SHARE
        results = list(strike(device, target, share * scale, seed))
        device.destroy()
        print_row(target.name, Counter(v for d, _, v in results if d is not draws.after_the_check))
        failures += broken_promises(target, results)
        for draw, _, verdict in results if target.protected else []:
            by_draw[draw][verdict] += 1

    print_heading("Default and hardened")
    for draw, counts in by_draw.items():
        print_row(draw.__name__.replace("_", " "), counts)
    print("", *(failures or ["Every promise holds."]), sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", action="append", choices=TARGETS, help="default: all")
    parser.add_argument("--share", type=float, default=1, help="scales the number of faults")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    chosen = [TARGETS[name] for name in arguments.target or TARGETS]
    sys.exit(main(chosen, arguments.share, arguments.seed))
