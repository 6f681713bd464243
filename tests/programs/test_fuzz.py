# SPDX-License-Identifier: MIT
"""The assembler on hostile text: under sanitizers, and within its time and stack."""

import subprocess
from pathlib import Path

import pytest

from support import ROOT
from support.tool import compile_program, run

from . import EXAMPLES, source

HERE = Path(__file__).parent
SAMPLES = [*sorted(EXAMPLES.iterdir()), HERE / "every_form.zp", HERE / "format-1.zpo"]


@pytest.fixture(scope="module")
def fuzzer(tmp_path_factory):
    path = tmp_path_factory.mktemp("fuzzer") / "fuzz"
    sources = [file for file in ROOT.glob("pl/assembler/*.c") if file.name != "main.c"]
    flags = "-O1 -g -Wall -Wextra -Werror -Ipl/assembler -Ibuild/pl/assembler"
    checks = "-fsanitize=address,undefined -fno-sanitize-recover=all"
    command = ["cc", *flags.split(), *checks.split(), "-o", path, HERE / "fuzz.c", *sources]
    subprocess.run(command, cwd=ROOT, check=True)
    return path


@pytest.mark.parametrize("rounds", [1000, pytest.param(30_000, marks=pytest.mark.long)])
def test_mutants_assemble_or_get_an_error(fuzzer, tmp_path, monkeypatch, rounds):
    monkeypatch.chdir(tmp_path)
    result = subprocess.run(
        [fuzzer, f"{rounds}", f"{rounds}", *SAMPLES], capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, f"on {tmp_path / 'mutant'}: {result.stderr}"
    assert min(map(int, result.stdout.split())) > rounds / 10


def test_the_worst_texts_need_little_stack_and_end(tmp_path):
    longest = "schedule for 8192\n" + "x = y * y\nz = y * y\n" * 96 + "end\n"
    macros = "".join(f"macro m{i + 1}\nm{i}()\nend\n" for i in range(29))
    numbers = "number x, y, z\n"
    texts = {
        source(numbers, longest * 4): "774 instructions",
        source(f"{numbers}macro m0\n{longest}end\n{macros}", "m29()"): "198 instructions",
        source("macro m\nm()\nend", "m()"): "text:1: blocks and macros nest too deeply",
        source(numbers, "x = " + "(" * 10_000): "text:4: brackets nest too deeply",
        source("const C = " + "(" * 10_000, ""): "text:1: brackets nest too deeply",
        source("scalar i", "if i < 1\n" * 10_000): "text:66: blocks and macros nest too deeply",
    }
    paths = [tmp_path / f"{index}.zp" for index in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text)
    result = run(compile_program(HERE / "small_stack.c", tmp_path / "small_stack"), *paths)
    assert result.stdout.splitlines() == list(texts.values())
