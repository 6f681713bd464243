# SPDX-License-Identifier: MIT
"""Runs the campaign, and fails unless the tests catch enough and every survivor is explained."""

import argparse
import sys
import tomllib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import pytest

from . import programs, rtl, workshop
from .mutant import Mutant, numbered, shuffled
from .parts import PROGRAM_PARTS, RTL_PARTS, Part
from .runner import Runner

LEAST_CAUGHT = 0.95
MOST_SLICE_SECONDS = 60
SURVIVORS = Path("tests/mutation/survivors.toml")


class Campaign:
    def __init__(self, seed: int, only: list[str]) -> None:
        self.only = only
        self.command = workshop.assembler_command()
        self.code = programs.assemble(self.command) or sys.exit("The programs do not assemble")
        mistaken = programs.neighbours([Path(source) for source in self.command[1:]])

        self.candidates: dict[str, list[Mutant]] = {}
        for part in RTL_PARTS + PROGRAM_PARTS:
            found = (
                mutant
                for path in part.sources
                for mutant in (
                    rtl.mutants(path) if part in RTL_PARTS else programs.mutants(path, mistaken)
                )
            )
            self.candidates[part.name] = shuffled(numbered(found), seed)

        drawn = [m for part in RTL_PARTS for m in self.candidates[part.name][: part.count]]
        self.switches = {mutant: number for number, mutant in enumerate(drawn, 1)}
        rtl.plant(self.switches)
        workshop.choose(0, self.code)
        self.verdicts: dict[str, str | None] = {}
        self.slice_seconds = 0.0

    def sample(self, part: Part) -> Iterator[tuple[Mutant, int, str]]:
        """Each mutant with its switch and code. One that leaves no new code is passed over."""
        candidates = self.candidates[part.name]
        if self.only:
            candidates = [m for m in candidates if any(text in m.name for text in self.only)]
        for mutant in candidates:
            if mutant in self.switches:
                yield mutant, self.switches[mutant], self.code
            elif part in PROGRAM_PARTS:
                code = programs.assemble(self.command, mutant)
                if code and code != self.code:
                    yield mutant, 0, code

    def run(self, runner: Runner) -> None:
        self.slice_seconds = sum(runner.seconds.values())
        print(f"The slice passes in {self.slice_seconds:.0f} CPU-seconds")
        for part in RTL_PARTS + PROGRAM_PARTS:
            print(f"\n{part.name}: {part.count} of {len(self.candidates[part.name])} mutants")
            for mutant, switch, code in islice(self.sample(part), part.count):
                workshop.choose(switch, code)
                self.verdicts[mutant.name] = verdict = runner.first_failure(part.tests)
                print(f"  {mutant.name}\n      {verdict or 'SURVIVES'}", flush=True)

    def complaints(self) -> Iterator[str]:
        explained = tomllib.loads(SURVIVORS.read_text())
        names = {mutant.name for part in self.candidates.values() for mutant in part}
        for name in explained.keys() - names:
            yield f"{SURVIVORS} explains a mutant of code that is gone: {name}"
        for name, verdict in self.verdicts.items():
            if not verdict and not explained.get(name):
                yield f"{SURVIVORS} does not explain this survivor: {name}"
            if verdict and name in explained:
                yield f"{SURVIVORS} explains a mutant that is caught: {name}"

        caught = [verdict for verdict in self.verdicts.values() if verdict]
        hangs = sum(verdict.startswith("hangs") for verdict in caught)
        print(f"\nCaught {len(caught)} of {len(self.verdicts)}, {hangs} of them by a hang")
        if len(caught) < LEAST_CAUGHT * len(self.verdicts):
            yield f"That is less than {LEAST_CAUGHT:.0%}"
        if self.slice_seconds > MOST_SLICE_SECONDS:
            yield f"The slice takes over {MOST_SLICE_SECONDS} CPU-seconds"


def main() -> None:
    parser = argparse.ArgumentParser(prog="mutation", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="draws another sample")
    parser.add_argument("--only", nargs="+", default=[], help="runs mutants with this in the name")
    arguments = parser.parse_args()

    workshop.enter()
    campaign = Campaign(arguments.seed, arguments.only)
    tests = dict.fromkeys(test for part in RTL_PARTS + PROGRAM_PARTS for test in part.tests)
    options = ["--quiet", "--capture=no", "--tb=line", "--assert=plain"]
    if pytest.main([*options, *tests], plugins=[Runner(campaign.run)]) != pytest.ExitCode.OK:
        sys.exit("The campaign did not run to its end")
    sys.exit("\n".join(campaign.complaints()) or None)


main()
