# SPDX-License-Identifier: MIT
"""What the registers let a driver do with a lane, and what they keep from it."""

from random import Random

import lane_programs as programs
import pytest
from device_bench import exact, rsa_operands
from lane_programs import LIMB, Oracle

from support.keys import key_of_primes

MODULUS = 2**127 - 1
JOB = exact(MODULUS, 0xFEEDFACE << 90, 0xC0FFEE)
ANSWER = pow(0xFEEDFACE << 90, 0xC0FFEE, MODULUS)
KEY = key_of_primes(96, 96)
BLANK = Oracle(4, 1, 9, 1, [0, 0], [0] * 5).operands()


@pytest.fixture(params=[{}, {"cells": 2, "gated": False}], ids=["gated", "free-running"])
def device(request, devices):
    return devices(**request.param)


def assert_works(device):
    for unit in (0, 1):
        assert device.job("MODEXP", JOB, unit).result == ANSWER


def test_a_job_passes_through_its_states_and_is_counted(device):
    device.settle()
    assert device.state(1) == "FREE"
    device.open("MODEXP", 1)
    assert device.state(1) == "LOADING"
    device.send(JOB)
    device.write("start")
    assert device.state(1) == "RUNNING"
    assert not device.irq()

    started = device.read("timer")
    device.idle(1_000_000)
    assert device.irq()
    assert 0 < device.read("cycles") - (device.read("timer") - started) < 200
    assert (device.state(1), device.read("done"), device.read("jobs")) == ("DONE", 0b10, 1)

    device.write("irq_enable", 0b01)
    assert not device.irq()
    device.write("irq_enable", 0b10)
    device.write("clear")
    assert not device.irq()
    assert (device.state(1), device.read("done"), device.read("cycles")) == ("FREE", 0, 0)


def test_only_a_finished_result_can_be_read(device):
    device.open("MODEXP")
    device.send(JOB)
    assert device.receive(4096) == 0
    device.write("start")
    assert device.receive(256) == 0
    assert device.state(0) == "RUNNING"

    # The operands lie right behind the result, and the address would wrap after 70,000 bits.
    assert device.finish(150_000).result == ANSWER
    device.write("clear")
    assert device.receive(256) == 0


def test_a_failed_check_releases_nothing(device):
    operands = rsa_operands(KEY, 12345, Random(1))
    operands[5] = (operands[5][0] ^ 2, operands[5][1])
    ending = device.job("RSA_CRT", operands, joined=True)
    assert (ending.outcome, ending.result) == ("CHECK_FAILED", 0)


def test_a_running_job_cannot_be_changed(device):
    device.start("MODEXP", JOB)
    device.start("MODEXP_PUBLIC", exact(5, 3))
    assert device.finish(127).result == ANSWER


def test_bits_past_an_operands_length_are_dropped(device):
    assert (
        device.job("MODEXP", [(value | -1 << bits, bits) for value, bits in JOB]).result == ANSWER
    )


@pytest.mark.parametrize(
    ("program", "operands", "unit", "joined"),
    [
        pytest.param("MODEXP", exact(10, 3, 3), 0, False, id="even modulus"),
        pytest.param("MODEXP", exact(1, 3, 3), 0, False, id="modulus 1"),
        pytest.param("MODEXP", [(0, 8), *exact(3, 3)], 0, False, id="modulus 0"),
        pytest.param("MODEXP", [(11, 8), *exact(3, 3)], 0, False, id="padded modulus"),
        pytest.param("MODEXP", [], 0, False, id="no operands"),
        pytest.param("MODEXP", JOB[:2], 1, False, id="too few operands"),
        pytest.param("MODEXP", JOB + JOB[:1], 0, False, id="too many operands"),
        pytest.param("MODEXP", JOB * 22, 0, False, id="more than the list holds"),
        pytest.param("MODEXP", [*JOB[:2], (1, 8193)], 0, False, id="long operand"),
        pytest.param("RSA_PLAIN", exact(2**8192 - 1) * 5, 1, False, id="full buffer"),
        pytest.param("USER", exact(0), 0, False, id="no instructions"),
        pytest.param(14, JOB, 0, False, id="unknown program"),
        pytest.param("MODEXP", JOB, 0, True, id="needlessly joined"),
        pytest.param("MODEXP", JOB, 1, True, id="joined on an odd lane"),
        pytest.param("RSA_CRT", rsa_operands(KEY, 2, Random(1)), 0, False, id="not joined"),
    ],
)
def test_a_bad_job_is_refused(device, program, operands, unit, joined):
    ending = device.job(program, operands, unit, joined, bits=256)
    assert (ending.outcome, ending.result) == ("BAD_JOB", 0)
    assert_works(device)


@pytest.mark.parametrize("n", [KEY.n + 2, 3 * KEY.n, KEY.n + (1 << 4000), KEY.p])
def test_n_must_be_the_product_of_the_primes(device, n):
    operands = exact(n) + rsa_operands(KEY, 2, Random(1))[1:]
    assert device.job("RSA_CRT", operands, joined=True).outcome == "BAD_KEY"


def test_equal_primes_are_refused(device):
    """Both halves would pass their checks, with a result that is wrong modulo p^2."""
    _, c, e, p, _, dp, _, qinv, r, _ = rsa_operands(KEY, 2, Random(1))
    operands = [*exact(KEY.p**2), c, e, p, p, dp, dp, qinv, r, r]
    assert device.job("RSA_CRT", operands, joined=True).outcome == "BAD_KEY"


def test_joining_needs_and_holds_both_lanes(device):
    device.start("MODEXP", JOB, 1)
    device.open("RSA_CRT", 0, joined=True)
    assert device.state(0) == "FREE"
    assert device.finish(127, 1).result == ANSWER
    device.write("clear")

    device.start("RSA_CRT", rsa_operands(KEY, 7, Random(1)), joined=True)
    device.start("MODEXP", JOB, 1)
    device.write("clear")
    assert device.state(1) == "JOINED"
    assert device.finish(192).result == pow(7, KEY.d, KEY.n)
    assert device.read("done") == 0b01
    device.write("clear")
    assert_works(device)


def test_a_unit_that_does_not_exist_answers_with_zeros(device):
    device.start("MODEXP", JOB, 20)
    assert (device.state(20), device.receive(64), device.read("done")) == ("FREE", 0, 0)
    assert_works(device)


@pytest.mark.parametrize("spy", [0, 1])
def test_a_lane_cannot_address_its_neighbours_job(device, spy):
    device.open("MODEXP", 1 - spy)
    device.send(JOB)
    code = programs.code(programs.SPY)
    own_first_limb = code[0][0] % 2**LIMB
    alone = device.job("USER", code + BLANK, spy, bits=5 * 4 * LIMB)
    assert alone.result == own_first_limb | own_first_limb << 4 * LIMB


def test_random_instructions_harm_no_other_job(device):
    """Whatever a lane's own code does, its neighbour, the built-in programs and `clear` work."""
    rng = Random(1)
    for _ in range(40):
        unit = rng.randrange(2)
        opcodes = rng.choices([1, 3, *range(14, 32)], k=150) + rng.choices(range(64), k=20)
        words = [opcode << 28 | rng.getrandbits(28) for opcode in opcodes]
        device.start("MODEXP", JOB, 1 - unit)
        device.start("USER", programs.code_operands(words), unit)
        assert device.finish(127, 1 - unit).result == ANSWER
        device.write("clear")
        device.write("selected", unit)
        device.write("clear")
        assert device.job("MODEXP", JOB, unit).result == ANSWER


@pytest.mark.parametrize("limb", [2, 64, 68, 72], ids=["list", "modulus", "base", "exponent"])
def test_a_flipped_input_bit_fails_the_job(device, limb):
    device.open("MODEXP")
    device.send(JOB)
    device.settle()
    device.flip_buffer_bit(limb, 1)
    device.write("start")
    ending = device.finish(127)
    assert (ending.outcome, ending.result) == ("CHECK_FAILED", 0)
    device.write("clear")
    assert_works(device)


def test_a_flipped_result_bit_is_not_released(device):
    device.start("MODEXP", JOB)
    device.idle(1_000_000)
    device.flip_buffer_bit(64 + 2, 5)
    ending = device.finish(127)
    assert (ending.outcome, ending.result) == ("CHECK_FAILED", ANSWER % 2 ** (2 * LIMB))


def test_clear_stops_a_job_at_any_moment_and_spares_the_neighbour(device):
    rng = Random(1)
    for delay in range(0, 400, 7):
        unit = rng.randrange(2)
        device.start("MODEXP", JOB, 1 - unit)
        device.start("USER", programs.code(programs.FOREVER) + BLANK, unit)
        device.idle(delay)
        device.write("clear")
        assert device.state(unit) == "FREE"
        assert device.finish(127, 1 - unit).result == ANSWER
        device.write("clear")
    assert_works(device)


def test_reset_in_mid_job_leaves_a_working_device(device):
    device.start("RSA_CRT", rsa_operands(KEY, 7, Random(1)), joined=True)
    device.idle(5000)
    device.set_pins(rst_ni=0)
    for _ in range(16):
        device.tick()
    device.set_pins(rst_ni=1)
    device.tick()
    assert device.state(0) == device.state(1) == "FREE"
    assert_works(device)


@pytest.mark.parametrize("stop_after", [None, 0, 3001, 9002], ids=str)
@pytest.mark.parametrize("program", ["RSA_CRT", "MODEXP"])
def test_clear_leaves_no_bit_that_depends_on_the_job(devices, program, stop_after):
    """Two jobs that differ only in their secrets leave every register and memory the same."""
    states = []
    for seed in (1, 2):
        device, rng, key = devices(), Random(seed), key_of_primes(96, 96, seed=seed)
        fresh = device.all_bits()
        operands = rsa_operands(key, rng.randrange(key.n), rng)
        if program == "MODEXP":
            operands = [*operands[:2], (rng.getrandbits(1000), 1000)]
        device.start(program, operands, joined=program == "RSA_CRT")
        if stop_after is None:
            assert device.finish(64).result
        else:
            device.idle(stop_after)
        used = device.all_bits()
        device.write("clear")
        # A read pushes the result's last word out of the bus's response registers.
        assert device.read("done") == 0
        device.settle()
        states.append((fresh, used, device.all_bits()))

    def differing(pair):
        return {i for i, (one, other) in enumerate(zip(*pair, strict=True)) if one != other}

    # What differs from the start is the simulator's own pointers.
    pointers, when_used, when_wiped = map(differing, zip(*states, strict=True))
    assert when_used - pointers
    assert when_wiped - pointers == set()
