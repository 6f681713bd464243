# SPDX-License-Identifier: MIT
"""A seeded slice of the fault campaign, and the faults that are known to be the most dangerous."""

from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from . import campaign, draws
from .campaign import ESCAPES
from .faults import Fault, Run
from .targets import TARGETS, Verdict

PROTECTED = [name for name, target in TARGETS.items() if target.protected]


def verdicts(run, faults):
    return Counter(map(run.strike, faults))


def assert_all_are_stopped(run, faults):
    counts = verdicts(run, faults)
    assert counts[Verdict.CAUGHT] and not ESCAPES & counts.keys(), counts


@pytest.mark.parametrize("name", PROTECTED)
def test_no_fault_gets_through(device, name):
    results = list(campaign.strike(device, TARGETS[name], share=0.04, seed=1))
    assert not campaign.broken_promises(TARGETS[name], results)
    assert any(verdict == Verdict.CAUGHT for *_, verdict in results)


@pytest.mark.long
def test_the_whole_campaign():
    assert campaign.main(TARGETS.values()) == 0


@pytest.mark.parametrize(
    ("name", "draw", "verdict"),
    [
        ("RSA L2R", draws.live_word, Verdict.WRONG),
        ("RSA R2L", draws.flip_flop, Verdict.WRONG),
        ("RSA MPL", draws.skip, Verdict.WRONG),
        ("RSA L2R-CRT", draws.flip_flop, Verdict.KEY),
        ("RSA BFR", draws.exponent_bit, Verdict.WRONG),
        ("RSA BFR-CRT", draws.exponent_bit, Verdict.KEY),
    ],
)
def test_the_six_are_caught_out(device, name, draw, verdict):
    run, rng = Run(device, TARGETS[name]), Random(1)
    assert any(run.strike(draw(run, rng)) == verdict for _ in range(500))


@pytest.mark.parametrize("name", ["RSA BFR", "RSA BFR-CRT"])
def test_bfr_finds_a_fault_in_a_number(device, name):
    run, rng = Run(device, TARGETS[name]), Random(1)
    products = [device.variables[f"{lane}.u_numbers.write_data_q"] for lane in run.lanes]
    cycles = range(run.cycles // 10, run.cycles * 9 // 10)
    writes = [Fault(rng.choice(cycles), rng.choice(products), 0, 2) for _ in range(60)]
    assert_all_are_stopped(run, writes)


def test_an_escape_fails_the_campaign(capsys):
    assert campaign.main([replace(TARGETS["RSA L2R-CRT"], protected=True)], share=0.05) == 1
    assert "RSA L2R-CRT: key lost: lane" in capsys.readouterr().out


@pytest.fixture
def rsa(device):
    return Run(device, TARGETS["RSA default"])


def test_constants_that_collapse_to_zero_fail_the_check(rsa):
    """A length that jumps while the constants are made turns every product into zero."""
    lanes = rsa.sequencers("u_scalars.registers")
    assert_all_are_stopped(
        rsa, [Fault(600, s, index, 1 << 9) for s in lanes for index in range(20)]
    )


def test_a_changed_address_does_not_release_another_operand(rsa):
    scalars = rsa.sequencers("u_scalars.registers")[0]
    cycles = range(rsa.final_check - 300, rsa.final_check + 50, 50)
    faults = [Fault(c, scalars, i, mask) for c in cycles for i in range(6) for mask in (1, 2, 8)]
    assert_all_are_stopped(rsa, faults)


@pytest.mark.parametrize("name", ["RSA default", "RSA hardened, no CRT", "ECDSA default", "XDH"])
def test_a_range_that_grows_after_the_last_instruction_releases_no_key(device, name):
    run = Run(device, TARGETS[name])
    last = device.variables["lane0.u_buffer_port.last_q"]
    counts = verdicts(run, [Fault(run.cycles - 1, last, 0, 1 << bit) for bit in range(11)])
    assert counts[Verdict.CAUGHT] and not counts[Verdict.KEY], counts


def test_a_moved_fence_cuts_no_result_short(rsa):
    fence = rsa.device.variables["lane0.u_loader.fence_o"]
    assert_all_are_stopped(rsa, [Fault(rsa.cycles // 2, fence, 0, 1 << bit) for bit in range(11)])


def test_a_partner_that_seems_to_have_failed_passes_on_no_earlier_success(rsa):
    failed = rsa.device.variables["lane1.failed_q"]
    assert_all_are_stopped(rsa, [Fault(rsa.cycles // 2, failed, 0, 1)])


def test_a_changed_instruction_after_the_check_releases_nothing(rsa):
    programs, rng = rsa.device.variables["u_programs.u_words.memory"], Random(1)
    words = np.flatnonzero(rsa.last_read[programs] > rsa.final_check + 10).tolist()
    faults = [draws.flip(rng, rsa.final_check, programs, word) for word in words * 8]
    assert_all_are_stopped(rsa, faults)


def last_skips(run, cycles):
    """One for each instruction of so many cycles up to the final check."""
    window = range(run.final_check - cycles, run.final_check + 1)
    return [skip for skips in run.instructions for skip in skips if skip.cycle in window]


def test_no_skipped_step_of_the_last_check_accepts_a_bad_signature(device):
    run = Run(device, TARGETS["ECDSA verify"])
    assert_all_are_stopped(run, last_skips(run, 200))


def test_no_changed_step_of_the_last_comparison_accepts_a_bad_signature(device):
    run = Run(device, TARGETS["ECDSA verify"])
    faults = [replace(skip, mask=1 << bit) for skip in last_skips(run, 60) for bit in range(34)]
    assert_all_are_stopped(run, faults)


def test_a_skipped_reduction_leaves_no_result_too_large(device):
    """Such a result is congruent to the right one, and so would pass its check."""
    run = Run(device, TARGETS["ECDSA hardened"])
    assert_all_are_stopped(run, last_skips(run, run.final_check - run.cycles * 9 // 10))
