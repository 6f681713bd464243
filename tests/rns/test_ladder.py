# SPDX-License-Identifier: MIT
"""The ladder on x alone, against the affine group law."""

from dataclasses import replace
from random import Random

import pytest

from support.curve_families import ecdh, multiply
from support.curves import named_curve, supersingular_curve, wei25519
from support.libzpka import ZpkaError, ec_job

from .unit import longest_curve


def test_scalars_near_zero_and_the_order(rns):
    curve = rns.curve
    scalars = (1, 2, 3, curve.n // 2, curve.n - 2, curve.n - 1, Random(0).randrange(curve.n))
    cycles = rns.check_curve_cases(ecdh(curve, k, curve.g) for k in scalars)
    assert len(set(cycles)) == 1


def test_points_with_extreme_x(rns):
    curve, rng = rns.curve, Random(1)
    points = curve.point_from(0), curve.point_from(curve.p - 1, -1), curve.point_from(curve.p // 2)
    cycles = rns.check_curve_cases(ecdh(curve, rng.randrange(1, curve.n), at) for at in points)
    assert len(set(cycles)) == 1


@pytest.mark.parametrize("montgomery", ["montgomery-384"], indirect=True)
@pytest.mark.parametrize("name", ["p384", "p256", "secp256k1", "secp160r1", "brainpoolP384r1"])
def test_named_curves(montgomery, name):
    curve, rng = named_curve(name), Random(name)
    peer = curve.multiply(rng.randrange(curve.n), curve.g)
    montgomery.check_curve_cases([ecdh(curve, rng.randrange(curve.n), peer)])


def test_x_of_zero_going_in_and_coming_out(montgomery):
    curve = named_curve("p192")
    zero = curve.lift(0)
    half = curve.multiply(pow(2, -1, curve.n), zero)
    montgomery.check_curve_cases([ecdh(curve, 12345, zero), ecdh(curve, 2, half)])


@pytest.mark.parametrize("montgomery", ["montgomery-384"], indirect=True)
def test_points_of_small_order(montgomery):
    curve = wei25519()
    small = next(filter(None, (curve.multiply(curve.n, curve.point_from(x)) for x in range(99))))
    two = supersingular_curve(160)
    cases = [
        ecdh(curve, 8, small),
        ecdh(curve, 9, small),
        ecdh(two, 2, (0, 0)),
        ecdh(two, 3, (0, 0)),
    ]
    assert [case.expected == "INFINITY" for case in cases] == [True, False] * 2
    montgomery.check_curve_cases(cases)


def test_bad_points_and_scalars_are_refused(rns):
    curve = rns.curve
    good = ecdh(curve, 5, curve.g)
    on_twist = next(x for x in range(99) if not curve.lift(x))
    twist_y = pow(-(on_twist**3 + curve.a * on_twist + curve.b), (curve.p + 1) // 4, curve.p)
    rns.check_curve_cases(
        [
            good.refused("NOT_ON_CURVE", y=curve.gy ^ 1),
            good.refused("NOT_ON_CURVE", x=on_twist, y=twist_y),
            good.refused("NOT_ON_CURVE", x=0, y=0),
            good.refused("COORDINATE_RANGE x", x=curve.p),
            good.refused("COORDINATE_RANGE y", y=curve.gy + curve.p),
            good.refused("SCALAR_RANGE scalar", scalar=0),
            good.refused("SCALAR_RANGE scalar", scalar=curve.n),
            replace(multiply(curve, 5, curve.g), expected="UNSUPPORTED"),
            good,
        ]
    )


def test_a_modulus_that_is_no_prime_gives_no_result(montgomery):
    curve = replace(named_curve("p192"), p=(2**89 - 1) * (2**103 - 97), a=57, b=42)
    montgomery.check_curve_cases([replace(ecdh(curve, 2, (1, 10)), expected="CHECK_FAILED")])


def test_a_curve_past_the_limit_is_refused(rns):
    curve = named_curve("p521")
    rns.check_curve_cases([ecdh(curve, 1, curve.g).refused("TOO_LONG p")])


def test_an_order_past_the_limit_is_refused(rns):
    """A curve may have more points than its prime has room for."""
    curve = replace(longest_curve(rns.design), n=1 << rns.design.bits | 1)
    rns.check_curve_cases([ecdh(curve, 1, curve.g).refused("TOO_LONG n")])


def test_sbmm_refuses_a_standard_curve(sbmm):
    curve = named_curve("p192")
    sbmm.check_curve_cases([ecdh(curve, 1, curve.g).refused("RNS_MODULUS p")])


def test_a_hardened_handle_is_refused(rns):
    job = ec_job(ecdh(rns.curve, 1, rns.curve.g))
    assert rns.ec(job).value == rns.curve.gx
    rns.call("harden")
    with pytest.raises(ZpkaError, match="UNSUPPORTED"):
        rns.ec(job)
    rns.call("selftest")
