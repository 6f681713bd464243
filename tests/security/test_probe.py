# SPDX-License-Identifier: MIT
"""The campaign reaches all of a lane's state, and its short cuts change no verdict."""

import ctypes
from random import Random

from . import draws
from .faults import Run
from .targets import TARGETS, Verdict

TARGET = TARGETS["RSA default"]


def test_each_variable_is_the_register_itself(device):
    """A change to a wire, or to a copy of a register, would be undone at once."""
    for variable in device.lane_state():
        inverted = variable.get() ^ (1 << variable.width) - 1
        device.force(variable, inverted)
        assert variable.get() == inverted, variable.name


def test_the_variables_are_all_the_state_there_is(device):
    """They carry a job over into a device that has never seen it."""
    run = Run(device, TARGET)
    device.settle()
    idle = device.save()
    for snapshot in run.snapshots[1::10]:
        device.restore(snapshot)
        variables = device.lane_state() + device.outside
        contents = [ctypes.string_at(v.address, v.stride * v.count) for v in variables]
        device.restore(idle)
        for variable, content in zip(variables, contents, strict=True):
            ctypes.memmove(variable.address, content, len(content))
        device.propagate()
        ending = device.finish(TARGET.bits)
        assert (ending.outcome, ending.result) == run.expected


def test_words_that_are_never_read_do_not_matter(device):
    run, rng = Run(device, TARGET), Random(1)
    for memory in run.memories:
        # The words that come nearest to mattering: those that were read until just now.
        last_read = run.last_read[memory].tolist()
        words = [word for word, cycle in enumerate(last_read) if 0 <= cycle < run.cycles - 1]
        for word in rng.sample(words, min(4, len(words))):
            fault = draws.flip(rng, last_read[word] + 1, memory, word)
            assert run.is_never_read(fault)
            assert run.simulate(fault) == Verdict.HARMLESS, fault
