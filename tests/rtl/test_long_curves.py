# SPDX-License-Identifier: MIT
"""The curve programs on numbers of several limbs, which the tiny curves do not reach."""

from itertools import count
from random import Random

import pytest
from curve_jobs import Curve, field_bits, split_pair, table, xdh, xdh_operands

from support.curves import named_curve
from support.primes import is_prime, random_prime

# Both are SEC 2's. The second's n is longer than its p.
SHORT = Curve(
    "secp112r1",
    p=0xDB7C2ABF62E35E668076BEAD208B,
    a=0xDB7C2ABF62E35E668076BEAD2088,
    b=0x659EF8BA043916EEDE8911702B22,
    gx=0x09487239995A5EE76B55F9C2F098,
    gy=0xA89CE5AF8724C0A23E0E0FF77500,
    n=0xDB7C2ABF62E35E7628DFAC6561C5,
)
LONG = Curve("secp160r1", *named_curve("secp160r1").parameters())

each_way = pytest.mark.parametrize(
    ("curve", "comb", "blind"),
    [(SHORT, True, False), (SHORT, False, True), (LONG, True, True), (LONG, False, False)],
    ids=["comb", "blinded-ladder", "blinded-comb", "ladder"],
)


@each_way
def test_a_signature_is_right_and_verifies(device, curve, comb, blind):
    rng, extra = Random(1), table(curve) if comb else []
    k, d, z = (rng.randrange(1, curve.n) for _ in range(3))
    operands = curve.sign_operands(k, d, z, rng, blind) + extra
    ending = device.job("ECDSA_SIGN", operands, bits=2 * field_bits(curve.n))
    r, s = curve.signature(k, d, z)
    assert (ending.outcome, split_pair(ending.result, curve.n)) == ("OK", (r, s))

    operands = curve.verify_operands(r, s, z, curve.multiply(d, curve.g), rng) + extra
    assert device.job("ECDSA_VERIFY", operands).outcome == "OK"


@pytest.mark.parametrize("bits", [70, 187, 403])
def test_xdh(device, bits):
    """The longer primes end in a digit of ones: the longest that then take one pass, and two."""
    rng = Random(bits)
    ones = (p for step in count() if is_prime(p := 2**bits - 1 - (step << 24)))
    p = next(ones) if bits > 100 else random_prime(rng, bits)
    a24, u, k = (rng.randrange(p) for _ in range(3))
    ending = device.job("XDH", xdh_operands(p, a24, u, k, rng))
    assert (ending.outcome, ending.result) == ("OK", xdh(p, a24, u, k))


@each_way
def test_a_multiple(device, curve, comb, blind):
    rng = Random(2)
    k = rng.randrange(curve.n)
    operands = curve.multiply_operands(k, curve.g, rng, blind) + (table(curve) if comb else [])
    ending = device.job("EC_MULTIPLY", operands, bits=curve.pair_bits)
    assert split_pair(ending.result, curve.p) == curve.multiply(k, curve.g)


def test_a_signature_costs_little_more_than_its_multiple(device):
    """The order's arithmetic shares the field's frame, and its inversion the field's time."""
    multiple = device.job("EC_MULTIPLY", LONG.multiply_operands(5, LONG.g, Random(1)))
    signature = device.job("ECDSA_SIGN", LONG.sign_operands(5, 6, 7, Random(1)))
    assert multiple.outcome == signature.outcome == "OK"
    assert signature.cycles < 1.5 * multiple.cycles


def test_each_program_counts_its_operands(device):
    rng = Random(1)
    for program, operands in {
        "EC_MULTIPLY": SHORT.multiply_operands(5, SHORT.g, rng),
        "ECDSA_SIGN": SHORT.sign_operands(5, 6, 7, rng),
        "ECDSA_VERIFY": SHORT.verify_operands(5, 6, 7, SHORT.g, rng),
        "XDH": xdh_operands(SHORT.p, 5, 6, 7, rng),
    }.items():
        for wrong in (operands[:-1], [*operands, (1, 1)]):
            assert device.job(program, wrong).outcome == "BAD_JOB", program
