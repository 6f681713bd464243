# SPDX-License-Identifier: MIT
"""Runs the assembler that the build uses."""

import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from support import ROOT

ASSEMBLER = "build/pl/zpka-as"
CONSTANTS = "build/pl/rtl/constants.zp"


@cache
def build():
    subprocess.run(["make", "-s", ASSEMBLER, CONSTANTS], cwd=ROOT, check=True)


def run(text, *arguments):
    """The text is the last source, named test.zp."""
    build()
    with TemporaryDirectory() as folder:
        Path(folder, "test.zp").write_bytes(text.encode())
        command = [ROOT / ASSEMBLER, *arguments, "test.zp"]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


@cache
def own_code(text):
    """The instructions of a USER job, which may use operands.zp."""
    result = run(text, "--own", ROOT / CONSTANTS, ROOT / "pl/programs/operands.zp")
    assert result.returncode == 0, result.stderr
    return [int(word, 16) for word in result.stdout.split()]
