# SPDX-License-Identifier: MIT
"""The generator's bases, primes and curves, against OpenSSL and the tests' own arithmetic."""

import subprocess
import sys
from dataclasses import replace
from math import isqrt, lcm, prod

import pytest

from pl.rns.bases import GAMMA, design_named
from pl.rns.compare import PUBLISHED
from pl.rns.programs import programs_for
from support import ROOT

from .unit import example_curve


def openssl_finds_prime(*numbers):
    verdicts = subprocess.check_output(["openssl", "prime", *map(str, numbers)], text=True)
    return verdicts.count("is prime") == len(numbers)


def generate(*arguments):
    command = [sys.executable, "-m", "pl.rns", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.mark.parametrize("name", [*PUBLISHED, "montgomery-193", "montgomery-521", "sbmm-256"])
def test_bases(name):
    design = design_named(name)
    moduli = (*design.a.moduli, *design.b.moduli, GAMMA)
    assert len(moduli) == 2 * design.rowers + 1
    assert lcm(*moduli) == prod(moduli)
    assert all(0 < 2**design.width - m < 2 ** (design.width // 2) for m in moduli[:-1])
    if design.curve:
        assert design.curve.p == design.a.product**2 - 2
        assert design.curve.p.bit_length() == design.bits
    else:
        assert openssl_finds_prime(*design.a.moduli)
        assert design.a.product >> design.bits + 11


@pytest.mark.parametrize("bits", [192, 384, 512])
def test_the_example_curve_has_the_prime_order_that_it_states(bits):
    curve = example_curve(design_named(f"sbmm-{bits}"))
    assert openssl_finds_prime(curve.p, curve.n)
    assert (curve.gy**2 - curve.gx**3 - curve.a * curve.gx - curve.b) % curve.p == 0
    assert curve.multiply(curve.n, curve.g) is None
    assert 0 < abs(curve.p + 1 - curve.n) <= 2 * isqrt(curve.p)


@pytest.mark.parametrize(
    ("name", "cause"), [("montgomery-384", "too few spare bits"), ("sbmm-192", "outgrows")]
)
def test_operands_that_would_outgrow_the_bases_stop_the_generator(name, cause):
    design = design_named(name)
    with pytest.raises(ValueError, match=cause):
        programs_for(replace(design, bits=design.bits + 5))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("package rsa-2048", "give montgomery-BITS or sbmm-BITS"),
        ("package montgomery-522", "from 192 to 521"),
        ("bases sbmm-200", "a multiple of 64"),
        ("curve montgomery-192", "only SBMM has a curve"),
    ],
)
def test_bad_requests_name_their_cause(arguments, cause):
    done = generate(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_the_manual_shows_todays_bases():
    done = generate("bases", "sbmm-192")
    assert "P: " in done.stdout
    assert done.stdout in (ROOT / "docs/rns.md").read_text()
