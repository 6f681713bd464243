# SPDX-License-Identifier: MIT
"""Designs that the manual offers and its tables lack."""

from random import Random

import pytest

from support.curve_families import ecdh
from support.curves import named_curve
from support.families import cases, random_case
from support.libzpka import Device, Unit, ec_job

from .conftest import built
from .unit import Rns, datapath_of

pytestmark = pytest.mark.long


@pytest.mark.parametrize(("bits", "name"), [(193, "p192"), (521, "p521")])
def test_the_fewest_and_the_most_rowers(bits, name):
    """Neither length is a whole number of digits or of bytes."""
    curve = named_curve(name)
    with Rns(built(f"montgomery-{bits}")) as rns:
        rns.check_powers(cases("largest", datapath_of(rns.design)))
        rns.check_powers([random_case(Random(0), length) for length in (2, bits - 1, bits)])
        rns.check_curve_cases(ecdh(curve, k, curve.g) for k in (curve.n - 1, curve.n // 3))


def test_beside_lanes_and_the_exponentiator():
    design = built("sbmm-256", "LANES=2", "CELLS=1", "MPL_DIGIT_BITS=16")
    with Rns(design) as rns, Device(design.name) as others:
        curve, p = rns.curve, rns.curve.p
        case = ecdh(curve, curve.n // 3, curve.g)
        assert rns.ec(ec_job(case)).output == others.ec(ec_job(case)).output == case.expected

        powers = [rns.power(p - 5, 77, p)]
        powers += [others.modexp(p - 5, 77, p, unit=unit) for unit in (Unit.ANY, Unit.MPL)]
        assert {power.value for power in powers} == {pow(-5, 77, p)}
        # Each unit has its own time, and only this one minds the modulus.
        assert len({power.cycles for power in powers}) == 3
        assert others.modexp(2, 5, 61).value == 32
        rns.call("selftest")
