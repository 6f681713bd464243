# SPDX-License-Identifier: MIT
"""Lanes keep a key only for a job of the same client that already waits with it."""

import pytest

from rtl.device_bench import constants
from support.keys import key_of_primes

from .uapi import Status, modexp, rsa

KEY, OTHER_KEY = key_of_primes(64, 64), key_of_primes(64, 63)
PAIRS = 2


def signatures(count, key=KEY):
    return [rsa(key, message) for message in range(2, 2 + count)]


def commands(rig):
    registers = [register for register, _ in rig.take_trace()]
    return tuple(registers.count(register) for register in ("open", "again", "clear"))


def test_a_key_is_sent_once_to_each_pair_and_wiped_after_the_last_job(rig, client):
    rig.take_trace()
    client.check_batch(signatures(8))
    assert commands(rig) == (PAIRS, 8 - PAIRS, PAIRS)
    assert not rig.faults.held


def test_each_later_job_gets_fresh_blinding(rig, client):
    client.submit(*signatures(1) * 6)
    rig.take_trace()
    for _ in range(6):
        client.collect()
    operands = rig.take_operands()
    assert len(operands) == 3 * (6 - PAIRS)
    assert len({*operands[1::3], *operands[2::3]}) == 2 * (6 - PAIRS)


def test_no_key_is_kept_for_a_job_that_has_not_come(rig, client):
    rig.take_trace()
    for job in signatures(3):
        client.check(job)
    assert commands(rig) == (3, 0, 3)


def test_another_key_gets_wiped_lanes(rig, client):
    rig.take_trace()
    client.check_batch(signatures(PAIRS) + signatures(1, OTHER_KEY))
    assert commands(rig) == (3, 0, 3)


def test_another_client_gets_wiped_lanes(rig, client):
    other = rig.open()
    rig.take_trace()
    client.submit(*signatures(PAIRS))
    other.check_batch(signatures(1))
    client.collect(), client.collect()
    assert commands(rig) == (3, 0, 3)


@pytest.mark.parametrize("operand", ["modulus", "exponent", "p", "q", "dp", "dq", "qinv"])
def test_a_key_that_differs_in_one_operand_does_not_pass_for_the_kept_one(client, operand):
    *good, last = signatures(PAIRS + 1)
    client.submit(*good, last.changed(**{operand: last.operands[operand] ^ 2}))
    statuses = {outcome.tag: outcome.status for outcome in (client.collect() for _ in range(3))}
    assert statuses[0] == statuses[1] == Status.OK
    assert statuses[2] in (Status.BAD_KEY, Status.CHECK_FAILED)


def test_lanes_whose_result_was_damaged_are_wiped(rig, client):
    rig.faults.damaged = 1
    rig.take_trace()
    client.submit(*signatures(PAIRS + 1))
    statuses = [client.collect().status for _ in range(PAIRS + 1)]
    assert statuses == [Status.CHECK_FAILED, Status.OK, Status.OK]
    assert commands(rig) == (3, 0, 3)


@pytest.mark.parametrize("minor", [0, 1])
def test_an_older_bitstream_is_never_sent_again(rig, minor):
    rig.faults.version_flips = constants().VERSION__MINOR_reset ^ minor
    client = rig.open()
    assert client.info().minor == minor
    rig.take_trace()
    client.check_batch(signatures(PAIRS + 1))
    assert commands(rig) == (3, 0, 3)


def test_a_key_with_a_very_long_e_is_not_kept(rig, client):
    """Beside a long n and one long prime, such an e leaves no room for the next job."""
    rig.take_trace()
    client.check_batch(signatures(PAIRS + 1, key_of_primes(16, 16, e=(1 << 4096) + 1)))
    assert commands(rig) == (3, 0, 3)


def test_a_close_wipes_a_kept_key(rig, client):
    client.submit(*signatures(8))
    client.collect(), client.collect()
    assert rig.faults.kept and rig.faults.held
    other = rig.open()
    client.close()
    assert not rig.faults.held
    other.check_batch(signatures(PAIRS, OTHER_KEY))


def test_a_later_job_that_hangs_ends_the_series(rig, client):
    client.submit(*signatures(8))
    rig.faults.hung = 1
    statuses = [client.collect().status for _ in range(8)]
    assert (statuses.count(Status.OK), statuses.count(Status.TIMEOUT)) == (7, 1)
    client.check_batch(signatures(PAIRS))
    assert client.counters().resets == 1 and not client.info().offline and not rig.faults.held


def test_a_series_holds_up_no_other_clients_job(rig, client):
    other = rig.open()
    client.submit(*signatures(20))
    client.collect()
    before = client.counters().jobs
    other.check(modexp(2, 3, 11))
    # Those that were running, one that had its turn first, and the job itself.
    assert client.counters().jobs - before <= PAIRS + 2
