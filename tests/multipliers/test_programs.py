# SPDX-License-Identifier: MIT
"""Users' programs on the MALU at d = 4, through the tool."""

import json

import pytest

from support import ROOT
from support.curves import named_curve
from support.tool import run

from .builds import FULL_BITS, SMALL_BITS, host_build

ECC160 = ROOT / "pl/programs/examples/ecc160.zp"
PAPERS_CYCLES = 1_560_000


def run_program(bits, program, stats, **inputs):
    arguments = [f"{name}={value:x}" for name, value in inputs.items()]
    tool = host_build("malu", bits) / "bin/zpka"
    return run(tool, "run", program, *arguments, env={"ZPKA_STATS": str(stats)})


@pytest.mark.parametrize(
    ("bits", "k"),
    [
        pytest.param(SMALL_BITS, 2**160 - 1, id="most"),
        pytest.param(FULL_BITS, int("10" * 80, 2), id="average", marks=pytest.mark.long),
    ],
)
def test_ecc160_beats_the_paper(bits, k, tmp_path):
    curve, stats = named_curve("secp160r1"), tmp_path / "stats.json"
    done = run_program(bits, ECC160, stats, p=curve.p, a=curve.a, k=k, x=curve.g[0], y=curve.g[1])
    assert done.stdout == "rx={:040x} ry={:040x}\n".format(*curve.multiply(k, curve.g)), done.stderr
    counted = json.loads(stats.read_text())
    print(f"ecc160.zp on the MALU: {counted['cycles']:,} cycles; the paper: {PAPERS_CYCLES:,}")
    assert counted["hardware"] == 1
    assert 0 < counted["cycles"] < PAPERS_CYCLES


def test_a_modulus_past_the_core_is_refused(tmp_path):
    program, stats = tmp_path / "square.zp", tmp_path / "stats.json"
    steps = "use_modulus(m)\nread(t, x)\nt = t * t\nwrite(y, t)"
    program.write_text(f"input m, x\noutput y: m\nnumber t\nprogram\n{steps}\nend\n")

    done = run_program(SMALL_BITS, program, stats, m=2**SMALL_BITS - 1, x=3)
    assert int(done.stdout.removeprefix("y="), 16) == 9, done.stderr
    done = run_program(SMALL_BITS, program, stats, m=2**SMALL_BITS + 1, x=3)
    assert done.returncode != 0
    assert "past the device's limit" in done.stderr
    assert f"the limit is {SMALL_BITS} bits" in done.stderr
