# SPDX-License-Identifier: MIT
"""A `clear` that finds every cell of the ring at work, which short moduli seldom do."""

from random import Random

import lane_programs as programs
from lane_programs import LIMB, REGISTERS, Oracle

LIMBS = 32


def test_no_digit_stays_in_the_cells(devices):
    twins = [devices(), devices()]

    def differences():
        one, other = (device.all_bits() for device in twins)
        return {place for place in range(len(one)) if one[place] != other[place]}

    pointers = differences()
    for seed, device in enumerate(twins):
        rng = Random(seed)
        modulus, inverse, *values = (rng.getrandbits(LIMB * LIMBS) for _ in [0, 0, *REGISTERS])
        operands = Oracle(LIMBS, 5, 9, modulus, [inverse, 0], values).operands()
        device.start("USER", programs.code(programs.FOREVER) + operands)
        device.idle(6000)
        assert device.state(0) == "RUNNING"
        device.write("clear")
        device.settle()
    assert differences() <= pointers
