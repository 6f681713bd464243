# SPDX-License-Identifier: MIT
"""`again`: one RSA_CRT job after another, on a key that is sent once."""

from random import Random

import pytest
from device_bench import exact, next_operands, rsa_operands

from support.keys import key_of_primes

KEY = key_of_primes(96, 96)
BITS = KEY.n.bit_length()


@pytest.fixture(params=[{}, {"cells": 2, "gated": False}], ids=["gated", "free-running"])
def device(request, devices):
    return devices(**request.param)


def sign_first(device, key=KEY):
    device.start("RSA_CRT", rsa_operands(key, 2, Random(1)), joined=True)
    ending = device.finish(key.n.bit_length())
    assert ending.result == pow(2, key.d, key.n)
    return ending


def operands_for(message, key=KEY):
    return next_operands(rsa_operands(key, message, Random(message)))


@pytest.mark.parametrize("lengths", [(96, 96), (35, 69), (170, 34), (8, 8)])
def test_later_jobs_are_right_and_take_fewer_and_equal_cycles(device, lengths):
    key, cycles = key_of_primes(*lengths), set()
    first = sign_first(device, key)
    for message in (Random(1).randrange(key.n), key.p, 0, key.n - 1):
        device.start_again(operands_for(message, key))
        ending = device.finish(key.n.bit_length())
        assert (ending.outcome, ending.result) == ("OK", pow(message, key.d, key.n))
        cycles.add(ending.cycles)
    assert len(cycles) == 1 and max(cycles) < first.cycles
    assert device.read("jobs") == 5


def test_nothing_can_be_read_until_the_next_job_has_succeeded(device):
    sign_first(device)
    device.write("again")
    assert (device.state(0), device.state(1), device.read("done")) == ("LOADING", "JOINED", 0)
    assert device.receive(4096) == 0


@pytest.mark.parametrize(
    "operands",
    [
        pytest.param([], id="none"),
        pytest.param(operands_for(3)[:2], id="too few"),
        pytest.param(operands_for(3) + exact(1), id="too many"),
        pytest.param(operands_for(3) * 3, id="more than the list holds"),
        pytest.param([(3, BITS + 1), *operands_for(3)[1:]], id="long"),
    ],
)
def test_bad_operands_are_refused_and_end_the_series(device, operands):
    sign_first(device)
    device.start_again(operands)
    ending = device.finish(4096)
    assert ending.outcome in ("BAD_JOB", "BAD_KEY") and ending.result == 0
    device.write("again")
    assert device.state(0) == "DONE"


def test_a_key_that_leaves_no_room_is_not_kept(device):
    operands = rsa_operands(KEY, 2, Random(1))
    # Leading zeros fill the buffer, as a long key would.
    for place in (1, 7, 8, 9):
        operands[place] = (operands[place][0], 8192)
    device.start("RSA_CRT", operands, joined=True)
    assert device.finish(BITS).outcome == "OK"
    device.start_again(operands_for(3))
    assert device.finish(BITS).outcome == "BAD_JOB"


def test_no_other_job_can_run_again(device):
    device.start("MODEXP", exact(11, 2, 3))
    assert device.finish(4).result == 8
    device.write("again")
    assert device.state(0) == "DONE"


def test_a_first_job_cannot_pass_for_a_later_one(device):
    operands = rsa_operands(KEY, 2, Random(1)) + exact(1, 1, 1, 1) + operands_for(3)
    assert device.job("RSA_CRT", operands, joined=True).outcome == "BAD_JOB"
