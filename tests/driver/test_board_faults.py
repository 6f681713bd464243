# SPDX-License-Identifier: MIT
"""The module on a fabric that misbehaves."""

import pytest

from .fault_board import BIND, SUSPEND, UNBIND
from .rig import Irq
from .samples import ALL_LANES, ALL_UNITS, MPL, SHORT, TINY, TINY_ON_MPL, TINY_RSA
from .uapi import Status, random_modexp

SELF_TESTS = ALL_UNITS.bit_count()
OTHER_BITSTREAMS = {
    "unknown": {"id_flips": 1},
    "other-version": {"version_flips": 1 << 16},
    "odd-lanes": {"coprocessor_flips": 1},
}


def check_jobs(board, *jobs):
    count = len(jobs)
    assert board.play("batch", *jobs) == ([Status.OK] * count, {"jobs": count, "hardware": count})


def varied_jobs(rng):
    """Long and short, so that a stray interrupt meets a unit in mid-job."""
    return [random_modexp(rng, 64, rng.choice((8, 200))) for _ in range(16)]


def test_a_lost_interrupt_costs_only_time(board, rng):
    before = board.interrupts()
    board.switch(irq=Irq.LOST)
    check_jobs(board, *varied_jobs(rng))
    assert board.interrupts() == before


@pytest.mark.parametrize("line", [Irq.LOST, Irq.NORMAL], ids=["late", "doubled"])
def test_a_stray_interrupt_ends_no_job(board, rng, line):
    for cycles in (5_000, 50_000):
        board.switch(irq=line, echo_cycles=cycles, echoes=0)
        check_jobs(board, *varied_jobs(rng))
        assert board.seen("echoes") > 0


def test_a_stuck_interrupt_ends_no_job(board, rng):
    # On the debug kernel, only the first job outlasts an interrupt.
    before, jobs = board.interrupts(), [random_modexp(rng, 256, 4000), *varied_jobs(rng)]
    board.switch(stuck_interrupts=500)
    check_jobs(board, *jobs)
    assert board.interrupts() - before > len(jobs)  # a sound line rises once a job at most


@pytest.mark.long
def test_jobs_go_on_after_the_kernel_has_disabled_a_stuck_interrupt(board, rng):
    board.switch(irq=Irq.STUCK)
    board.check("until dmesg | grep -q 'Disabling IRQ'; do sleep 1; done")
    check_jobs(board, *varied_jobs(rng))


@pytest.mark.parametrize(("config", "job"), [("default", TINY_RSA), ("compact", TINY)])
def test_a_unit_that_is_busy_for_ever_is_reset_and_tested(board, job):
    board.switch(hung=1)
    statuses, rose = board.play("batch", job)
    assert statuses == [Status.TIMEOUT]
    assert (rose["failures"], rose["timeouts"], rose["resets"]) == (1, 1, 1)
    assert "unit 0 timed out" in board.check("dmesg")
    board.script("batch", job)
    check_jobs(board, *[job] * 4)
    assert "offline" not in board.check("dmesg")


def test_a_unit_that_stays_busy_goes_offline_until_resume(board):
    board.switch(dead=MPL)
    assert board.script("batch", TINY_ON_MPL, TINY_ON_MPL) == [Status.TIMEOUT, Status.OFFLINE]
    assert "unit 4 failed its self-test and is offline" in board.check("dmesg")
    check_jobs(board, TINY)

    board.switch(dead=0)
    board.check(SUSPEND)
    check_jobs(board, TINY_ON_MPL)


def test_a_unit_that_stops_counting_times_out(board, rng):
    _, rose = board.play("stall", TINY, random_modexp(rng, 4096, 4096))
    assert (rose["failures"], rose["timeouts"], rose["resets"]) == (1, 1, 1)
    assert rose["hardware"] == rose["jobs"] + 1  # the self-test


def test_a_result_that_was_damaged_is_withheld(board):
    board.switch(damaged=1)
    assert board.script("batch", TINY_RSA) == [Status.CHECK_FAILED]
    check_jobs(board, TINY_RSA)


@pytest.mark.parametrize(
    "fault",
    [*OTHER_BITSTREAMS.values(), {"corrupt": 0b100}, {"dead": ALL_LANES}],
    ids=[*OTHER_BITSTREAMS, "wrong-answer", "no-answer"],
)
def test_probe_refuses_a_wrong_bitstream(board, fault):
    board.check(UNBIND)
    board.switch(**fault)
    assert board.run(BIND).returncode != 0
    assert board.run("test -e /dev/zpka0").returncode != 0
    cause = "no known version" if fault in OTHER_BITSTREAMS.values() else "the self-test failed"
    assert cause in board.check("dmesg")

    board.reset_switches()
    board.check(BIND)
    check_jobs(board, TINY)


def test_jobs_survive_a_suspend_and_resume_self_tests(board, rng):
    _, rose = board.play("suspend", *[random_modexp(rng, 256, 4000)] * 12, SUSPEND=SUSPEND)
    assert rose == {"jobs": 13, "hardware": 13 + SELF_TESTS}


def test_a_fabric_that_lost_its_state_in_suspend_works_on(board):
    board.switch(power_cut=1)
    board.check(SUSPEND)
    assert board.hardware_jobs() == SELF_TESTS
    before = board.interrupts()
    check_jobs(board, TINY, TINY_ON_MPL, TINY_RSA)
    assert board.interrupts() > before


@pytest.mark.parametrize(
    "fault",
    [*OTHER_BITSTREAMS.values(), {"coprocessor_flips": 6}],
    ids=[*OTHER_BITSTREAMS, "fewer-lanes"],
)
def test_resume_gives_up_on_another_bitstream(board, fault):
    board.switch(**fault)
    board.check(SUSPEND)
    board.switch(accesses=0)
    assert "No such device" in board.run("client batch", stdin=TINY.line()).stderr
    assert "the fabric has changed" in board.check("dmesg")
    board.check(f"{SUSPEND} && {UNBIND}")
    assert board.seen("accesses") == 0


def test_resume_takes_a_unit_that_answers_wrongly_offline(board):
    board.switch(corrupt=0b10)
    board.check(SUSPEND)
    assert "unit 1 failed its self-test" in board.check("dmesg")
    check_jobs(board, *[SHORT] * 8)
