# SPDX-License-Identifier: MIT
"""The power and RSA programs on one pair of lanes, in a few seconds.

tests/library runs whole families and full sizes through the stack.
"""

from random import Random

import pytest
from device_bench import exact, rsa_operands

from support import families
from support.keys import key_of_primes

KEY = key_of_primes(70, 75)
# RSA_CRT's operands.
N, C, E, P, Q, DP, DQ, QINV, RP, RQ = range(10)


def check_power(device, case, program):
    ending = device.job(program, exact(case.modulus, case.base, case.exponent))
    assert (ending.outcome, ending.result) == ("OK", int.from_bytes(case.expected())), case
    return ending.cycles


def plain_operands(key, message):
    bits = key.n.bit_length()
    blinding = (Random(1).getrandbits(bits - 1) | 1, bits - 1)
    return [*exact(key.n), (message, bits), *exact(key.e), (key.d, bits), blinding]


@pytest.mark.parametrize("lengths", [(70, 75), (9, 120), (170, 40), (220, 230)], ids=str)
def test_rsa_with_crt_values(device, lengths):
    key, rng = key_of_primes(*lengths), Random(1)
    for message in (rng.randrange(key.n), key.p):
        ending = device.job("RSA_CRT", rsa_operands(key, message, rng), joined=True)
        assert (ending.outcome, ending.result) == ("OK", pow(message, key.d, key.n))


@pytest.mark.parametrize("joined", [False, True], ids=["alone", "joined"])
def test_rsa_without_crt_values(device, joined):
    ending = device.job("RSA_PLAIN", plain_operands(KEY, 12345), joined=joined)
    assert (ending.outcome, ending.result) == ("OK", pow(12345, KEY.d, KEY.n))


@pytest.mark.parametrize(
    "family",
    """base_lengths boundaries exponent_lengths short_lengths chosen_result zero_divisors
    degenerate""".split(),
)
def test_a_sample_of_each_family(device, family):
    cases = families.cases(family, families.COPROCESSOR)
    for number, case in enumerate(Random(1).sample(cases, 24)):
        check_power(device, case, "MODEXP" if number % 3 else "MODEXP_PUBLIC")


def test_each_wrong_value_of_a_key_is_refused(device):
    for place in (N, E, P, Q, DP, DQ, QINV):
        operands = rsa_operands(KEY, 12345, Random(1))
        value, bits = operands[place]
        operands[place] = (value ^ 2, bits)
        outcome = device.job("RSA_CRT", operands, joined=True).outcome
        assert outcome == ("CHECK_FAILED" if place in (E, DP, DQ) else "BAD_KEY"), place

    *public, (d, bits), blinding = plain_operands(KEY, 12345)
    assert device.job("RSA_PLAIN", [*public, (d ^ 2, bits), blinding]).outcome == "CHECK_FAILED"


@pytest.mark.parametrize("program", ["RSA_CRT", "RSA_PLAIN"])
def test_rsa_counts_its_operands(device, program):
    joined = program == "RSA_CRT"
    operands = rsa_operands(KEY, 2, Random(1)) if joined else plain_operands(KEY, 2)
    for wrong in (operands[:-1], operands + exact(1)):
        assert device.job(program, wrong, joined=joined).outcome == "BAD_JOB"
