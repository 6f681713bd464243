# SPDX-License-Identifier: MIT
"""A flipped bit in a length, address or count must not release a wrong RSA result."""

from collections import Counter
from random import Random

import pytest
from device_bench import rsa_operands

from support.keys import key_of_primes

KEY = key_of_primes(60, 60)
MESSAGE = KEY.n // 3
SCALARS = range(64)


def run_with_flips(device, flips):
    """Counts the outcomes. A flip is (cycles after the start, lane, scalar, bit)."""
    operands, outcomes = rsa_operands(KEY, MESSAGE, Random(1)), Counter()
    cycles = device.job("RSA_CRT", operands, joined=True).cycles
    for delay, *place in flips(cycles):
        device.settle()
        device.start("RSA_CRT", operands, joined=True)
        device.idle(delay)
        device.flip_scalar_bit(*place)
        device.idle(2 * cycles)
        if device.irq():
            ending = device.finish(KEY.n.bit_length())
            right = pow(MESSAGE, KEY.d, KEY.n) if ending.outcome == "OK" else 0
            assert ending.result == right, (delay, *place)
        outcomes[ending.outcome if device.irq() else "late"] += 1
        device.write("clear")
    return outcomes


def test_constants_that_collapse_to_zero_fail_the_check(device):
    """A length that jumps while the constants are made turns every product into zero."""
    outcomes = run_with_flips(
        device, lambda _: [(600, lane, scalar, 9) for lane in (0, 1) for scalar in range(20)]
    )
    assert outcomes["CHECK_FAILED"] > 0


def test_a_fault_after_the_check_does_not_release_another_operand(device):
    def flips(cycles):
        return [(cycles - early, 0, 0, bit) for early in range(250, 700, 50) for bit in (0, 1, 3)]

    assert run_with_flips(device, flips)["CHECK_FAILED"] > 0


@pytest.mark.parametrize("count", [100, pytest.param(4000, marks=pytest.mark.long)])
def test_random_flips(device, count):
    rng = Random(count)

    def flips(cycles):
        for _ in range(count):
            yield rng.randrange(cycles), rng.randrange(2), rng.choice(SCALARS), rng.randrange(10)

    assert run_with_flips(device, flips)["CHECK_FAILED"] > 0
