# SPDX-License-Identifier: MIT
"""Single faults that a random draw rarely shows: a zero, a write or a jump in the wrong place."""

from dataclasses import replace
from random import Random

import pytest

from rtl.curve_jobs import LIMB
from rtl.device_bench import next_operands

from .faults import NO_OPERATION, OPCODE_SHIFT, OPCODES, Fault, Run
from .targets import KEY, TARGETS, Verdict, rsa_target
from .test_faults import assert_all_are_stopped

DESTINATION_SHIFT, OPERAND_SHIFT = 17, 11
# As in pl/programs/: `chunk` and `base` are one bit from `r_squared`.
BASE, CHUNK, R_SQUARED, ZERO = 1, 4, 5, 63


def executions(run, opcode):
    """The word of each instruction with this opcode that the job runs, and a fault at its start."""
    words = [(skip.mask ^ NO_OPERATION, skip) for skips in run.instructions for skip in skips]
    return [(word, skip) for word, skip in words if word >> OPCODE_SHIFT == OPCODES[opcode]]


def writes_to_r_squared(run, opcode, number):
    return [
        replace(skip, mask=(number ^ R_SQUARED) << DESTINATION_SHIFT)
        for word, skip in executions(run, opcode)
        if word >> DESTINATION_SHIFT & 63 == number
    ]


@pytest.mark.parametrize("algorithm", ["default", "hardened"])
def test_a_zero_chunk_of_the_input_cannot_replace_a_constant(device, algorithm):
    run = Run(device, rsa_target(algorithm, Random(1), KEY.n >> LIMB + 1 << LIMB))
    assert_all_are_stopped(run, writes_to_r_squared(run, "Load", CHUNK))


def test_a_job_on_zero_leaves_no_bad_constant_to_the_next(device):
    run, heir = Run(device, rsa_target("default", Random(1), 0)), TARGETS["RSA default"].job
    answer, verdicts = heir.run(device).result, []
    for fault in writes_to_r_squared(run, "Add", BASE):
        verdicts.append(run.simulate(fault))
        device.start_again(next_operands(heir.operands))
        assert device.finish(KEY.n.bit_length()).result in (0, answer)
    assert Verdict.CAUGHT in verdicts


def test_a_stray_store_cannot_change_the_input_before_it_is_read(device):
    run = Run(device, TARGETS["RSA default, kept key"])
    lanes = zip(*map(run.sequencers, ("instruction_q", "u_scalars.registers")), strict=True)
    scalars = dict(lanes)
    faults = [
        Fault(skip.cycle, scalars[skip.variable], word & 63, 1 << bit)
        for word, skip in executions(run, "Seek")
        if word >> OPERAND_SHIFT & 63 == word & 63
        for bit in range(11)
    ]
    assert_all_are_stopped(run, faults)


@pytest.mark.parametrize("name", ["RSA default, no CRT", "RSA default"])
def test_a_reduction_that_adds_the_modulus_fails_the_job(device, name):
    """Such a result is congruent to the right one."""
    run = Run(device, TARGETS[name])
    flip = (OPCODES["AddMod"] ^ OPCODES["SubMod"]) << OPCODE_SHIFT
    late = [skip for _, skip in executions(run, "AddMod") if skip.cycle > run.cycles // 2]
    assert_all_are_stopped(run, [replace(skip, mask=flip) for skip in late])


@pytest.mark.parametrize("name", ["RSA default, no CRT", "RSA default"])
def test_a_stray_call_cannot_store_over_a_result_that_is_being_checked(device, name):
    run = Run(device, TARGETS[name])
    programs = device.variables["u_programs.u_words.memory"]
    opcodes = [programs.get(address) >> OPCODE_SHIFT for address in range(programs.count)]
    seeks = [address - 1 for address, opcode in enumerate(opcodes) if opcode == OPCODES["Store"]]
    calls = sorted(executions(run, "Call"), key=lambda call: call[1].cycle)
    faults = [
        replace(skip, mask=(word >> DESTINATION_SHIFT & 2047 ^ seek) << DESTINATION_SHIFT)
        for word, skip in [call for call in calls if call[1].cycle < run.final_check][-14:]
        for seek in seeks
    ]
    assert_all_are_stopped(run, faults)


@pytest.mark.parametrize("name", ["RSA default, no CRT", "RSA default, kept key"])
@pytest.mark.parametrize("cause", ["opcode", "write strobe"])
def test_a_write_while_the_input_is_read_fails_the_job(device, name, cause):
    """Else the power and its check would agree on an input that nobody sent."""
    run = Run(device, TARGETS[name])
    loads = [skip for _, skip in executions(run, "Load")]
    if cause == "opcode":
        flip = (OPCODES["Load"] ^ OPCODES["Store"]) << OPCODE_SHIFT
        faults = [replace(load, mask=flip) for load in loads]
    else:
        strobes = [device.variables[f"{lane}.u_buffer_port.writes_q"] for lane in run.lanes]
        cycles = {load.cycle + offset for load in loads for offset in range(6)}
        faults = [Fault(cycle, strobe, 0, 1) for cycle in sorted(cycles) for strobe in strobes]
    assert_all_are_stopped(run, faults)


def test_a_constant_that_turns_to_zero_in_a_signatures_check_fails_it(device):
    """One fault in the multiplier's queue can spoil s, and much later write that zero."""
    run = Run(device, TARGETS["ECDSA default"])
    stored = max(skip.cycle for _, skip in executions(run, "Store"))
    word, load = min(
        ((word, skip) for word, skip in executions(run, "Load") if skip.cycle > stored),
        key=lambda execution: execution[1].cycle,
    )
    zero = OPCODES["Add"] << OPCODE_SHIFT | R_SQUARED << DESTINATION_SHIFT
    zero |= ZERO << OPERAND_SHIFT | ZERO
    assert_all_are_stopped(run, [replace(load, mask=word ^ zero)])
