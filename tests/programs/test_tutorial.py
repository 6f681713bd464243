# SPDX-License-Identifier: MIT
"""docs/programs.md, run as it is written, on the simulated RTL."""

import os
import re
import sys

from support import ROOT
from support.libzpka import BUILDS
from support.tool import compile_program, run

from . import EXAMPLES, tutorial


def test_the_commands(tmp_path, monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    script, printed = (text.replace("/tmp/", f"{tmp_path}/") for text in tutorial.session())
    path = f"{BUILDS['default'] / 'bin'}:{os.environ['PATH']}"
    assert run("sh", "-c", script, env={"PATH": path}).stdout == printed


def test_the_python_example(monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    code, printed = tutorial.example("python")
    paths = {"PYTHONPATH": ROOT / "userspace/python", "LD_LIBRARY_PATH": BUILDS["default"] / "lib"}
    result = run(sys.executable, "-B", "-c", code, env=paths)
    assert (result.stdout, result.stderr) == (printed, "")


def test_the_c_example(tmp_path):
    code, printed = tutorial.example("c")
    (tmp_path / "cube.c").write_text(code)
    assert run(compile_program(tmp_path / "cube.c", tmp_path / "cube")).stdout == printed


def test_excerpts_are_the_examples_own():
    texts = [path.read_text() for path in EXAMPLES.iterdir()]
    excerpts = tutorial.blocks("zp")[1:]
    assert excerpts and all(any(excerpt in text for text in texts) for excerpt in excerpts)


def test_the_whole_library_is_described():
    exported = re.findall(
        r"^export (\w+)", (ROOT / "pl/programs/user.zp").read_text(), re.MULTILINE
    )
    table = tutorial.PAGE.split("## The standard library")[1].split("\n## ")[0]
    assert sorted(re.findall(r"^\| `(\w+)", table, re.MULTILINE)) == sorted(exported)
