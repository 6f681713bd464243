# SPDX-License-Identifier: MIT
"""One change to one source file, and how a campaign draws its sample of them."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path


@dataclass(frozen=True)
class Mutant:
    path: Path
    start: int
    end: int
    replacement: str
    # It quotes the code and holds no line number, so an edit elsewhere leaves it as it is.
    name: str


def one_line(text: str) -> str:
    return " ".join(text.split())


def numbered(mutants: Iterable[Mutant]) -> Iterator[Mutant]:
    """Tells apart the mutants of code that stands twice."""
    seen: Counter[str] = Counter()
    for mutant in mutants:
        seen[mutant.name] += 1
        count = seen[mutant.name]
        yield mutant if count == 1 else replace(mutant, name=f"{mutant.name} ({count})")


def shuffled(mutants: Iterable[Mutant], seed: int) -> list[Mutant]:
    """Each draws its own lot, so that more or fewer of the others hardly change a sample."""
    return sorted(mutants, key=lambda m: hashlib.sha256(f"{seed} {m.name}".encode()).digest())
