# SPDX-License-Identifier: MIT
"""Cells built from LUTs do what those on DSP blocks do."""

from random import Random

import lane_programs as programs
import pytest
import test_lane_instructions as instructions
import test_wipe_in_mid_product as wipes
from device_bench import exact, rsa_operands
from lane_programs import LIMB, REGISTERS, Oracle
from test_area import synthesise

from support import families
from support.keys import key_of_primes

CELLS = 2


@pytest.fixture
def lut_devices(devices):
    return lambda: devices(cells=CELLS, gated=False, lut_cells=True)


@pytest.mark.parametrize("seed", range(2))
def test_random_programs_match_the_manual(lut_devices, seed):
    device, rng, steps = lut_devices(), Random(seed), programs.random_steps(seed)
    for limbs in [2, 3, 4, 5, 7, 12, 13, 14, 15, 16, 32]:
        oracle = instructions.random_oracle(rng, limbs, rng.randint(1, 3), CELLS)
        result = instructions.run(device, programs.text_of(steps), oracle, limbs % 2).result
        oracle.run(steps)
        assert result == oracle.result(), f"{limbs} limbs"


@pytest.mark.parametrize("digit", [0, 1, 0x555555, 0xAAAAAA, 0x554554, 0x556556, 0xFFFFFF], ids=hex)
def test_digits_whose_recoding_carries_farthest(lut_devices, digit):
    """The other factor and the inverse fill their frame, so both products spill over its end."""
    limbs, passes = 3, 2
    ones = (1 << LIMB * limbs) - 1
    digits = sum(digit << place for place in range(0, 24 * CELLS * passes, 24))
    values = [ones, digits] + [1] * (len(REGISTERS) - 2)
    oracle = Oracle(limbs, passes, CELLS, ones, [ones, 0], values)
    one, other, result, *_ = REGISTERS
    steps = [("mont", result, [one, other]), ("mont", one, [other, other])]
    ending = instructions.run(lut_devices(), programs.text_of(steps), oracle)
    oracle.run(steps)
    assert ending.result == oracle.result()


@pytest.mark.parametrize("family", ["boundaries", "short_lengths", "chosen_result", "degenerate"])
def test_a_sample_of_the_families(lut_devices, family):
    device = lut_devices()
    for case in Random(1).sample(families.cases(family, families.COPROCESSOR), 8):
        ending = device.job("MODEXP", exact(case.modulus, case.base, case.exponent))
        assert (ending.outcome, ending.result) == ("OK", int.from_bytes(case.expected())), case


def test_rsa(lut_devices):
    key, rng = key_of_primes(128, 128), Random(1)
    message = rng.randrange(key.n)
    ending = lut_devices().job("RSA_CRT", rsa_operands(key, message, rng), joined=True)
    assert (ending.outcome, ending.result) == ("OK", pow(message, key.d, key.n))


def test_no_digit_stays_in_the_cells(lut_devices):
    wipes.test_no_digit_stays_in_the_cells(lut_devices)


def test_eight_cells_leave_room_in_half_the_chip():
    """`make bench-nodsp` checks the whole design, of which the rest takes about 3,300 LUTs."""
    used = synthesise("TOP=zpka_cell PARAMETERS=LutCells=1")
    assert used["dsp"] == used["bram"] == 0
    assert 400 < used["lut"] <= 620
