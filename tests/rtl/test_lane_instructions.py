# SPDX-License-Identifier: MIT
"""The instruction set, its overlap in time, and the built-in programs at other parameters."""

from random import Random

import lane_programs as programs
import pytest
from device_bench import exact, rsa_operands
from lane_programs import LIMB, REGISTERS, Oracle

from support.keys import key_of_primes


def random_oracle(rng, limbs, passes, cells):
    bits = LIMB * limbs
    numbers = [rng.getrandbits(bits - rng.choice([0, 1, 30])) for _ in range(3 + len(REGISTERS))]
    return Oracle(limbs, passes, cells, numbers[0] | 1, numbers[1:3], numbers[3:])


def run(device, body, oracle, unit=0):
    bits = len(REGISTERS) * LIMB * oracle.limbs
    ending = device.job("USER", programs.code(body) + oracle.operands(), unit, bits=bits)
    assert ending.outcome == "OK"
    return ending


@pytest.mark.parametrize("cells", [9, 2])
@pytest.mark.parametrize("seed", range(3))
def test_random_programs_match_the_manual(devices, cells, seed):
    """Frames from far shorter than the ring to longer, so every overlap of instructions occurs."""
    device, rng = devices(cells=cells, gated=cells == 9), Random(seed)
    steps = programs.random_steps(seed)
    for limbs in [2, 3, 4, 5, 6, 7, 8, 9, 12, 13, 24, 25, 26, 27, 28, 32]:
        oracle = random_oracle(rng, limbs, rng.randint(1, 3), cells)
        result = run(device, programs.text_of(steps), oracle, unit=limbs % 2).result
        oracle.run(steps)
        assert result == oracle.result(), f"{limbs} limbs"


@pytest.mark.parametrize("seed", range(3, 6))
def test_a_schedule_keeps_the_meaning(device, seed):
    steps, oracle = programs.random_steps(seed), random_oracle(Random(seed), 9, 2, 9)
    written = run(device, programs.text_of(steps), oracle)
    scheduled = run(device, f"schedule for 256\n{programs.text_of(steps)}\nend", oracle)
    oracle.run(steps)
    assert scheduled.result == written.result == oracle.result()
    assert scheduled.cycles < written.cycles


def test_a_formula_is_its_products_and_modular_sums(device):
    rng, modulus = Random(1), 2**89 - 1
    acc, base, saved, _, _ = values = [rng.randrange(modulus) for _ in REGISTERS]
    oracle = Oracle(5, 1, 9, modulus << 25, [pow(2, -24, modulus), 0], values)
    result = run(device, "acc = -acc * (base - 11 * saved) + 2 * acc * acc - base", oracle).result
    products = -acc * (base - 11 * saved) + 2 * acc * acc
    assert result % 2 ** (5 * LIMB) % modulus == (products * pow(2, -192, modulus) - base) % modulus


def test_short_products_interleave_and_sums_run_beside_them(device):
    """At P-256's size: 9 limbs and 2 passes."""
    oracle = random_oracle(Random(1), 9, 2, 9)
    one, three, with_sums = (
        run(device, program, oracle).cycles
        for program in (programs.ONE_CHAIN, programs.THREE_CHAINS, programs.CHAINS_AND_SUMS)
    )
    assert three < 1.25 * one
    assert with_sums < 1.25 * three


def test_a_chain_of_long_products_leaves_no_gap(device):
    def cycles(passes):
        return run(device, programs.ONE_CHAIN, random_oracle(Random(1), 32, passes, 9)).cycles

    frame = 2 * 32
    assert cycles(5) - cycles(4) == programs.CHAIN_LENGTH * frame
    assert cycles(5) < (programs.CHAIN_LENGTH * 5 + 25) * frame


@pytest.mark.parametrize(
    ("lanes", "cells"),
    [(2, 2), *(pytest.param(*shape, marks=pytest.mark.long) for shape in [(2, 1), (6, 15)])],
)
def test_built_in_programs_follow_the_parameters(devices, lanes, cells):
    device, rng = devices(lanes=lanes, cells=cells, gated=False), Random(cells)
    assert (device.field("coprocessor", "lanes"), device.field("coprocessor", "cells")) == (
        lanes,
        cells,
    )
    pass_bits = 24 * cells
    for bits in [2, 18, 19, 127, 1024, *(3 * pass_bits - 53 + step for step in (0, 1))]:
        modulus = rng.getrandbits(bits) | 1 | 1 << bits - 1
        base, exponent = rng.getrandbits(2 * bits), rng.getrandbits(12)
        for program in ("MODEXP", "MODEXP_PUBLIC"):
            ending = device.job(program, exact(modulus, base, exponent), rng.randrange(lanes))
            assert ending.result == pow(base, exponent, modulus)

    for key in (key_of_primes(128, 128), key_of_primes(40, 300)):
        message = rng.randrange(key.n)
        ending = device.job("RSA_CRT", rsa_operands(key, message, rng), lanes - 2, joined=True)
        assert ending.result == pow(message, key.d, key.n)
