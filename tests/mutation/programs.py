# SPDX-License-Identifier: MIT
"""Mutants of the built-in programs, and their code as a file for the program memory."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from .mutant import Mutant

PARITY_BIT = 34

# Each pair stands for the other.
PAIRS = [("add", "sub"), ("add_mod", "sub_mod"), ("select", "select_changed"), ("+", "-")]
PAIRS += [("+=", "-="), ("==", "!="), ("<", ">="), (">", "<="), ("zero_result", "nonzero_result")]
SWAPS = dict(PAIRS) | {b: a for a, b in PAIRS} | {"*": "+", "mont": "add", "mont_second": "mont"}

BLOCK = re.compile(r"(?:routine|macro) (\w+)|program (\w+ \w+)")
DECLARATIONS = {"number", "scalar", "alias", "routine", "macro", "program", "schedule"}
STRUCTURE = {"const", "let", "if", "else", "while", "repeat", "end"}


def statements(path: Path) -> Iterator[tuple[str, int, str]]:
    """Each statement's routine, offset and text."""
    block = "top"
    for line in re.finditer(r"^ *([^#\s][^#\n]*?) *(#.*)?$", path.read_text(), re.MULTILINE):
        if opened := BLOCK.match(line[1]):
            block = opened[1] or opened[2]
        yield "const" if line[1].startswith("const ") else block, line.start(1), line[1]


def neighbours(paths: list[Path]) -> dict[str, str]:
    """For each register, the next one of its declaration: the likeliest to be taken for it."""
    found = {}
    for path in paths:
        for names in re.findall(r"^ *(?:number|scalar) (\w+,.*)", path.read_text(), re.MULTILINE):
            group = re.findall(r"\w+", names)
            found |= dict(zip(group, [*group[1:], group[0]], strict=True))
    return found


def mutants(path: Path, mistaken: dict[str, str]) -> Iterator[Mutant]:
    for block, start, text in statements(path):
        keyword = text.split()[0]
        if keyword in DECLARATIONS:
            continue
        versions = [] if keyword in STRUCTURE else [""]
        for token in re.finditer(r"\w+|[-+=!<>]=|\S", text):
            word = token[0]
            other = str(int(word) + 1) if word.isdigit() else SWAPS.get(word, mistaken.get(word))
            if other:
                versions.append(text[: token.start()] + other + text[token.end() :])
        for version in versions:
            name = f"{path.stem}: {block}: {text} => {version or 'nothing'}"
            yield Mutant(path, start, start + len(text), version, name)


def assemble(command: list[str], mutant: Mutant | None = None) -> str | None:
    """The code in $readmemh's form, or None if the assembler refuses it."""
    with TemporaryDirectory() as folder:
        if mutant:
            source, changed = mutant.path.read_text(), Path(folder, mutant.path.name)
            changed.write_text(source[: mutant.start] + mutant.replacement + source[mutant.end :])
            command = [str(changed) if Path(word) == mutant.path else word for word in command]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    words = [int(word, 16) for word in reversed(re.findall(r"'h(\w+)", result.stdout))]
    code = "".join(f"{word | word.bit_count() % 2 << PARITY_BIT:x}\n" for word in words)
    return code if result.returncode == 0 else None
