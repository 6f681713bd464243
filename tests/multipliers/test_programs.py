# SPDX-License-Identifier: MIT
"""Users' programs on the full-width cores, through the tool."""

import json
from random import Random

import pytest

from programs import EXAMPLES
from programs.test_standard_library import ARITHMETIC, expected
from support.curves import named_curve
from support.families import random_modulus
from support.tool import run

from .builds import CONFIGS, FULL_BITS, SMALL_BITS, host_build, on

ECC160 = EXAMPLES / "ecc160.zp"
PAPERS_CYCLES = 1_560_000


def run_program(config, bits, program, stats, **inputs):
    arguments = [f"{name}={value:x}" for name, value in inputs.items()]
    tool = host_build(config, bits) / "bin/zpka"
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
    inputs = {"p": curve.p, "a": curve.a, "k": k, "x": curve.g[0], "y": curve.g[1]}
    done = run_program("malu", bits, ECC160, stats, **inputs)
    assert done.stdout == "rx={:040x} ry={:040x}\n".format(*curve.multiply(k, curve.g)), done.stderr
    counted = json.loads(stats.read_text())
    print(f"ecc160.zp on the MALU: {counted['cycles']:,} cycles; the paper: {PAPERS_CYCLES:,}")
    assert counted["hardware"] == 1
    assert 0 < counted["cycles"] < PAPERS_CYCLES


@on(CONFIGS, SMALL_BITS)
def test_formulas_keep_within_the_cores_bounds(config, bits, tmp_path):
    """Their sums are the greatest factors. At these lengths R has the fewest bits to spare."""
    program, rng = tmp_path / "arithmetic.zp", Random(config)
    program.write_text(ARITHMETIC)
    for m in (2**19 - 1, random_modulus(rng, 163), 2**bits - 1):
        inputs = {"m": m, "a": m - 1, "b": rng.getrandbits(2 * bits), "e": 0xB5}
        done = run_program(config, bits, program, tmp_path / "stats.json", **inputs)
        outputs = (output.split("=") for output in done.stdout.split())
        assert {name: int(value, 16) for name, value in outputs} == expected(**inputs), done.stderr


def test_a_modulus_past_the_core_is_refused(tmp_path):
    program, stats = tmp_path / "square.zp", tmp_path / "stats.json"
    steps = "use_modulus(m)\nread(t, x)\nt = t * t\nwrite(y, t)"
    program.write_text(f"input m, x\noutput y: m\nnumber t\nprogram\n{steps}\nend\n")

    done = run_program("malu", SMALL_BITS, program, stats, m=2**SMALL_BITS - 1, x=3)
    assert int(done.stdout.removeprefix("y="), 16) == 9, done.stderr
    done = run_program("malu", SMALL_BITS, program, stats, m=2**SMALL_BITS + 1, x=3)
    assert done.returncode != 0
    assert "past the device's limit" in done.stderr
    assert f"the limit is {SMALL_BITS} bits" in done.stderr
