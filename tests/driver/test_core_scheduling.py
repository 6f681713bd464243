# SPDX-License-Identifier: MIT
"""Which job runs where and when."""

import errno
import os
import select
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.keys import rsa_key

from . import uapi
from .uapi import Operation, Unit, random_modexp, rsa

LANES = {0, 1, 2, 3}
MPL = 4
PAIR_JOB = rsa(rsa_key(64))


def units(outcomes):
    return {outcome.unit for outcome in outcomes}


def started_in_order(rig, *jobs):
    sent = [value for _, value in rig.take_operands()]
    starts = [sent.index(job.operands["modulus"]) for job in jobs]
    return starts == sorted(starts)


def test_one_thread_keeps_every_lane_busy_and_any_spares_the_mpl(client, rng):
    start = client.counters().timer
    outcomes = client.check_batch([random_modexp(rng, 64, 400) for _ in range(12)])
    elapsed = client.counters().timer - start
    assert units(outcomes) == LANES
    assert sum(outcome.cycles for outcome in outcomes) > 0.8 * len(LANES) * elapsed


@pytest.mark.parametrize("config", ["compact"])
def test_any_means_the_mpl_without_lanes(client, rng):
    assert units(client.check_batch([random_modexp(rng) for _ in range(3)])) == {0}


def test_blocking_threads_on_one_client_get_their_own_answers(client, rng):
    def reached(pool):
        return units(pool.map(client.check, [random_modexp(rng, 64, 100) for _ in range(24)]))

    # A busy host may not let enough threads overlap in any one round.
    with ThreadPoolExecutor(8) as pool:
        assert any(reached(pool) == LANES for _ in range(50))


def test_pairs_start_on_even_lanes(client):
    assert units(client.check_batch([PAIR_JOB] * 4)) == {0, 2}


def test_single_jobs_leave_a_pair_whole(rig, client, rng):
    first, second = rig.open(), rig.open()
    first.submit(random_modexp(rng), random_modexp(rng))
    second.submit(random_modexp(rng, 64, 2000))
    first.collect(), first.collect()
    client.submit(random_modexp(rng), PAIR_JOB)
    assert {outcome.tag: outcome.unit for outcome in (client.collect(), client.collect())} == {
        0: 3,
        1: 0,
    }


def signature_check(rng, bits=512, exponent_bits=17, operation=Operation.MODEXP_PUBLIC, **options):
    return random_modexp(rng, bits, exponent_bits, operation=operation, **options)


@pytest.mark.parametrize("signers", [1, 6])
def test_a_check_behind_signatures_ends_sooner_on_the_mpl(rig, rng, signers):
    def last_job(unit):
        clients = [rig.open() for _ in range(signers)]
        for client in clients:
            client.submit(*[rsa(rsa_key(512))] * (6 // signers))
        start = clients[0].counters().timer
        outcome = clients[0].check(signature_check(rng, unit=unit))
        elapsed = clients[0].counters().timer - start
        for client in clients:
            client.close()
        return outcome.unit, elapsed

    (chosen, soon), (lane, late) = last_job(Unit.ANY), last_job(Unit.COPROCESSOR)
    assert chosen == MPL and lane in LANES
    assert soon < late


@pytest.mark.parametrize(
    ("queued", "options"),
    [
        (8, {"operation": Operation.MODEXP}),
        (8, {"bits": 64, "exponent_bits": 33}),
        (8, {"bits": 1536}),
    ],
    ids=["secret exponent", "long exponent", "slower there"],
)
def test_other_powers_wait_for_a_lane(client, rng, queued, options):
    client.submit(*[rsa(rsa_key(512))] * queued)
    assert client.check(signature_check(rng, **options)).unit in LANES


@pytest.mark.parametrize(("waiting", "starts"), [(0, False), (1, True)])
def test_one_waiting_rsa_2048_job_sends_a_check_to_the_mpl(rig, client, rng, waiting, starts):
    client.submit(*[rsa(rsa_key(2048))] * (2 + waiting))
    rig.take_trace()
    client.submit(signature_check(rng, bits=2048))
    assert bool(rig.take_operands()) == starts


def test_a_flood_of_short_signatures_leaves_another_clients_check_its_lane(rig, client, rng):
    rig.open().submit(*[rsa(rsa_key(512))] * 40)
    assert client.check(signature_check(rng, bits=1536)).unit in LANES


def test_one_long_signature_leaves_a_check_its_lane(client, rng):
    client.submit(rsa(rsa_key(2048)))
    assert client.check(signature_check(rng)).unit in LANES


@pytest.mark.parametrize("operand", ["modulus", "input"])
def test_the_mpl_gets_no_number_past_its_limit(rig, client, rng, operand):
    client.submit(*[rsa(rsa_key(2048))] * 32)
    rig.take_trace()
    for bits, starts in ((4097, False), (4096, True)):
        client.submit(signature_check(rng).changed(**{operand: 1 << bits - 1 | 1}))
        assert bool(rig.take_operands()) == starts


def test_a_busy_mpl_takes_no_check(client, rng):
    client.submit(random_modexp(rng, 256, 2000, unit=Unit.MPL), *[rsa(rsa_key(512))] * 6)
    assert client.check(signature_check(rng)).unit in LANES


def test_an_mpl_that_comes_free_takes_the_last_check_in_line(client, rng):
    first, last = random_modexp(rng, 256, 100, unit=Unit.MPL), signature_check(rng)
    jobs = [first, *[rsa(rsa_key(512))] * 4, signature_check(rng), last]
    on_mpl = [outcome.value for outcome in client.check_batch(jobs) if outcome.unit == MPL]
    assert on_mpl[:2] == [first.answer, last.answer]


@pytest.mark.parametrize(
    ("options", "passes"),
    [
        ({}, True),
        ({"bits": 1024}, False),
        ({"operation": Operation.MODEXP, "exponent_bits": 8}, False),
    ],
    ids=["as long", "longer", "secret exponent"],
)
def test_a_later_check_fills_the_lane_beside_another(rig, client, rng, options, passes):
    first, later = (signature_check(rng, unit=Unit.COPROCESSOR, **each) for each in ({}, options))
    waiting = rsa(rsa_key(96))
    client.submit(rsa(rsa_key(1024)), rsa(rsa_key(512)))
    rig.take_trace()
    client.submit(first, waiting, later)
    outcomes = {outcome.value for outcome in (client.collect() for _ in range(5))}
    assert outcomes >= {first.answer, waiting.answer, later.answer}
    assert started_in_order(rig, first, later, waiting) == passes


def test_a_check_that_passes_costs_its_client_no_turn(rig, rng):
    mine, theirs = rsa(rsa_key(96)), rsa(rsa_key(128))
    first, later = (signature_check(rng, unit=Unit.COPROCESSOR) for _ in range(2))
    rig.open().submit(rsa(rsa_key(1024)), rsa(rsa_key(512)))
    rig.open().submit(first)
    rig.open().submit(mine, later)
    last = rig.open()
    last.submit(theirs)
    rig.take_trace()
    last.collect()
    assert started_in_order(rig, first, later, mine, theirs)


def test_a_waiting_mpl_job_holds_no_lane_up(client, rng):
    slow = [random_modexp(rng, 256, 200, unit=Unit.MPL) for _ in range(2)]
    outcomes = client.check_batch([*slow, random_modexp(rng)])
    assert [(outcome.tag, outcome.unit) for outcome in outcomes] == [(2, 0), (0, MPL), (1, MPL)]


@pytest.mark.parametrize("job", [uapi.modexp(2, 3, 0x10001), PAIR_JOB])
def test_a_flood_of_single_jobs_does_not_hold_another_client_back(rig, client, rng, job):
    flood = [random_modexp(rng, 64, rng.randrange(8, 200)) for _ in range(uapi.MAX_PENDING)]
    rig.open().submit(*flood)
    rig.take_trace()
    client.check(job)
    _, first_modulus = rig.take_operands()[0]
    assert first_modulus == job.operands["modulus"]


@pytest.mark.parametrize("bits", [1024, pytest.param(8192, marks=pytest.mark.long)])
@pytest.mark.parametrize("small", [uapi.modexp(2, 3, 0x10001), PAIR_JOB], ids=["lane", "pair"])
def test_a_small_client_waits_for_one_job_of_each_flooder_at_most(rig, client, rng, bits, small):
    """There are more flooders than lanes, and the small client has just had its turn."""
    large, flooders = random_modexp(rng, bits, 16), 6
    longest = client.check(large).cycles
    for _ in range(flooders):
        rig.open().submit(*[large] * 16)
    client.check(small)

    start = client.counters().timer
    rig.take_trace()
    outcome = client.check(small)
    waited = client.counters().timer - start - outcome.cycles
    moduli = [value for _, value in rig.take_operands()]
    ahead = moduli[: moduli.index(small.operands["modulus"])].count(large.operands["modulus"])
    print(f"{ahead} jobs went ahead; waited {waited / longest:.2f} times the large job")
    assert ahead <= flooders
    assert waited < (flooders + 1) * longest


def test_clients_take_turns(rig, rng):
    moduli = [0x101, 0x103, 0x105]
    clients = [rig.open() for _ in moduli]
    rig.open().submit(random_modexp(rng, 64, 100, unit=Unit.MPL))
    rig.take_trace()
    for client, modulus in zip(clients, moduli, strict=True):
        client.submit(*[uapi.modexp(2, 3, modulus, Unit.MPL)] * 3)
    for _ in range(3):
        clients[-1].collect()
    assert [value for _, value in rig.take_operands()[::3]] == moduli * 3


def test_the_queue_is_capped_until_a_job_is_collected(client, rng):
    job = random_modexp(rng)
    client.submit(*[job] * uapi.MAX_PENDING)
    with pytest.raises(BlockingIOError):
        client.submit(job)
    assert client.collect().value == job.answer
    client.submit(job)


def test_closing_wipes_the_units_and_drops_the_queue(rig, client, rng):
    leaver = rig.open()
    leaver.submit(*(random_modexp(rng, 2048, 2048) for _ in range(8)))
    rig.take_trace()
    leaver.close()
    registers = [register for register, _ in rig.take_trace()]
    assert (registers.count("clear"), registers.count("open")) == (len(LANES), 0)
    assert units(client.check_batch([random_modexp(rng) for _ in LANES])) == LANES
    assert client.counters().jobs == len(LANES)


def readable(client):
    return bool(select.select([client], [], [], 0)[0])


def test_a_poll_loop_makes_progress(client, rng):
    job = random_modexp(rng)
    assert not readable(client)
    client.submit(job)
    outcomes = []
    while readable(client):
        try:
            outcomes.append(client.collect(flags=0))
        except OSError as error:
            assert error.errno == errno.EAGAIN
    assert [outcome.value for outcome in outcomes] == [job.answer]


def test_a_reused_descriptor_is_left_alone(client, rng, tmp_path):
    path = tmp_path / "stranger"
    path.write_bytes(b"untouched")
    number = client.fileno()
    client.submit(random_modexp(rng))
    with path.open("rb") as stranger:
        os.dup2(stranger.fileno(), number)
    client.collect()
    client.close()
    assert os.read(number, 99) == b"untouched"
    os.close(number)
