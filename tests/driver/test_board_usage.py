# SPDX-License-Identifier: MIT
"""Ways to use the module on the virtual board. guest/ holds the scenarios' own checks."""

from random import Random

import pytest

from boards.virtual import Clock
from support.keys import rsa_key

from .samples import ALL_UNITS, ENDLESS, ENDLESS_ON_MPL, TINY, TINY_ON_MPL
from .uapi import MAX_CLIENTS, MAX_JOBS, MAX_PENDING, Unit, random_modexp, rsa


def mixed_jobs():
    rng = Random("crowd")
    jobs = [random_modexp(rng, rng.randrange(2, 128), 200) for _ in range(30)]
    jobs += [random_modexp(rng, unit=Unit.MPL) for _ in range(4)]
    jobs += [rsa(rsa_key(64), message) for message in range(2, 6)]
    return rng.sample(jobs, len(jobs))


@pytest.mark.parametrize("kernel", ["ordinary"])
def test_threads_and_processes_fill_every_unit(board):
    jobs = mixed_jobs()
    assert board.play("crowd", *jobs) == ([ALL_UNITS], {"jobs": len(jobs), "hardware": len(jobs)})


@pytest.mark.parametrize("clock", [Clock.HOST])
def test_threads_and_processes_race_on_both_cores(board):
    """Which lanes they reach depends on the host's speed here."""
    jobs = mixed_jobs()
    assert board.play("crowd", *jobs)[1] == {"jobs": len(jobs), "hardware": len(jobs)}


@pytest.mark.parametrize("config", ["default", "compact"])
def test_poll_and_the_queue_limit(board, rng):
    _, rose = board.play("poll", *(random_modexp(rng, 32) for _ in range(MAX_PENDING)))
    assert rose == {"jobs": MAX_PENDING, "hardware": MAX_PENDING}


@pytest.mark.parametrize("kernel", ["ordinary"])
def test_a_caller_sleeps_until_one_interrupt(board, rng):
    before = board.interrupts()
    used, elapsed = board.script("sleep", random_modexp(rng, 64, 4000))
    assert used < elapsed / 5
    assert board.interrupts() == before + 1


def test_bad_pointers(board):
    assert board.play("pointers", TINY)[1] == {"jobs": 2, "hardware": 2}


def test_no_permission_but_an_inherited_descriptor(board):
    assert board.play("privileges", TINY)[1] == {"jobs": 1, "hardware": 1}


def test_a_result_follows_its_descriptor_through_exec(board):
    assert board.play("exec", TINY, ENDLESS)[1] == {"jobs": 1, "hardware": 1}


def test_hoarders_fill_the_device_and_shut_nobody_out(board):
    """The last two hoarders find it full, and get one job each."""
    hoard, rose = board.play("job_cap", TINY, ENDLESS_ON_MPL, TINY_ON_MPL)
    assert (hoard, rose["jobs"]) == ([MAX_JOBS + 2], 3)


def test_descriptors_are_capped(board):
    assert board.script("descriptor_cap", TINY) == [MAX_CLIENTS]
