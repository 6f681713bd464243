# SPDX-License-Identifier: MIT
"""Recovery from a fabric that misbehaves."""

import errno
from dataclasses import replace

import pytest

from support.keys import rsa_key

from .rig import UNTOUCHED, Irq
from .uapi import Operation, Status, Unit, modexp, random_modexp, rsa

PAIR_JOB = rsa(rsa_key(64))
LANE_JOB = modexp(2, 3, 0x10001)
MPL_JOB = replace(LANE_JOB, unit=Unit.MPL)


def test_another_bitstream_is_only_asked_its_name(rig):
    rig.faults.id_flips = 1
    with pytest.raises(OSError) as caught:
        rig.open()
    assert caught.value.errno == errno.ENODEV
    assert [register for register, _ in rig.take_trace()] == ["id"]


@pytest.mark.parametrize(
    ("fault", "unit"), [*(("corrupt", unit) for unit in range(5)), ("dead", 2)]
)
def test_probe_tests_every_unit(rig, fault, unit):
    setattr(rig.faults, fault, 1 << unit)
    with pytest.raises(OSError) as caught:
        rig.open()
    assert caught.value.errno == errno.EIO


@pytest.mark.parametrize(("job", "unit"), [(LANE_JOB, 0), (PAIR_JOB, 0), (MPL_JOB, 4)])
def test_a_hung_unit_times_out_and_returns_to_service(rig, client, rng, job, unit):
    rig.faults.hung = 1 << unit
    outcome = client.run(job, 8)
    assert (outcome.status, outcome.unit, outcome.output) == (Status.TIMEOUT, unit, UNTOUCHED * 8)
    counters = client.counters()
    assert (counters.jobs, counters.failures, counters.timeouts, counters.resets) == (0, 1, 1, 1)
    assert unit in {outcome.unit for outcome in client.check_batch([job] * 12)}
    assert client.info().offline == 0


def test_a_refused_job_resets_its_unit(rig, client):
    rig.faults.refusing = 1 << 4
    assert client.run(MPL_JOB).status == Status.DEVICE_FAULT
    client.check(MPL_JOB)
    assert client.counters().resets == 1


def test_a_dead_unit_goes_offline_and_its_queue_fails(rig, client):
    rig.faults.dead = 1 << 4
    client.submit(MPL_JOB, MPL_JOB)
    assert [client.collect().status for _ in range(2)] == [Status.TIMEOUT, Status.OFFLINE]
    assert client.run(MPL_JOB).status == Status.OFFLINE
    assert client.info().offline == 1 << 4
    client.check(LANE_JOB)

    client.submit(*[PAIR_JOB] * 8)
    assert client.check(replace(LANE_JOB, operation=Operation.MODEXP_PUBLIC)).unit < 4


def test_the_other_lanes_carry_on_beside_one_that_fails_its_self_test(rig, client):
    rig.faults.hung = rig.faults.corrupt = 1
    assert client.run(LANE_JOB).status == Status.TIMEOUT
    assert {outcome.unit for outcome in client.check_batch([PAIR_JOB] * 3)} == {2}
    assert {outcome.unit for outcome in client.check_batch([LANE_JOB] * 6)} == {1, 2, 3}
    assert client.info().offline == 1


@pytest.mark.parametrize("fault", [Irq.LOST, Irq.STUCK])
def test_status_decides_whatever_the_interrupt_does(rig, client, rng, fault):
    rig.faults.irq = fault
    client.check_batch([random_modexp(rng) for _ in range(6)])
    assert client.counters().resets == 0


def test_an_interrupt_later_than_the_deadline_does_not_end_the_next_job(rig, client, rng):
    rig.faults.irq = Irq.LOST
    start = client.counters().timer
    client.check(LANE_JOB)
    deadline = client.counters().timer - start

    rig.faults.echo_cycles = deadline + 10_000
    client.check(LANE_JOB)
    assert rig.faults.echoes == 0
    assert client.check(random_modexp(rng, 64, 1000)).cycles > deadline
    assert rig.faults.echoes == 2  # the first job's in mid-job, and then its own


def test_a_result_that_was_damaged_gives_no_output(rig, client):
    rig.faults.damaged = 1
    outcome = client.run(PAIR_JOB, 8)
    assert (outcome.status, outcome.output) == (Status.CHECK_FAILED, UNTOUCHED * 8)
    client.check(PAIR_JOB)


def test_no_answer_survives_a_bus_error(rig, client):
    rig.faults.bus_error = 1
    for request in (lambda: client.run(LANE_JOB), client.info):
        with pytest.raises(OSError) as caught:
            request()
        assert caught.value.errno == errno.ENODEV


def all_ones(base_bits, exponent_bits, modulus_bits, unit, operation=Operation.MODEXP):
    values = ((1 << bits) - 1 for bits in (base_bits, exponent_bits, modulus_bits))
    return modexp(*values, unit, operation)


LENGTHS = [(1, 1, 2), (4096, 1, 2), (4096, 1, 200), (8, 1024, 2), (8, 512, 256), (8, 1, 1024)]
MPL_SHAPES = [all_ones(*lengths, Unit.MPL) for lengths in LENGTHS]
LANE_SHAPES = [
    *(
        all_ones(*lengths, Unit.COPROCESSOR, operation)
        for operation in (Operation.MODEXP, Operation.MODEXP_PUBLIC)
        for lengths in LENGTHS
    ),
    all_ones(8192, 1, 8192, Unit.COPROCESSOR),
    rsa(rsa_key(16, e=3), 5),
    rsa(rsa_key(256, e=(1 << 521) - 1)),
    rsa(replace(rsa_key(256, e=(1 << 127) - 1), has_crt=False)),
]


@pytest.mark.parametrize(
    ("config", "jobs"), [("default", LANE_SHAPES), ("default", MPL_SHAPES), ("compact", MPL_SHAPES)]
)
def test_deadlines_leave_a_margin(rig, client, jobs):
    """Without its interrupt, a job ends at its deadline, which the timer then shows."""
    rig.faults.irq = Irq.LOST
    for index, job in enumerate(jobs):
        start = client.counters().timer
        cycles = client.check(job).cycles
        assert client.counters().timer - start > 2 * cycles, index
