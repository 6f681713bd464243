# SPDX-License-Identifier: MIT
"""Ways to draw one fault for a run. Memories hold 98% of the bits, so one way would not do."""

import numpy as np

from .faults import Fault


def flip(rng, cycle, variable, index=None):
    index = rng.randrange(variable.count) if index is None else index
    return Fault(cycle, variable, index, 1 << rng.randrange(variable.width))


def by_bits(rng, variables):
    return rng.choices(variables, [variable.bits for variable in variables])[0]


def any_bit(run, rng):
    return flip(rng, rng.randint(0, run.final_check), by_bits(rng, run.memories + run.registers))


def flip_flop(run, rng):
    return flip(rng, rng.randint(0, run.final_check), by_bits(rng, run.registers))


def control_register(run, rng):
    """Each register outside the cells is as likely as any other, which favours the narrow ones."""
    return flip(rng, rng.randint(0, run.final_check), rng.choice(run.control))


def counter(run, rng):
    """The scalars: lengths, addresses and counts."""
    scalars = rng.choice(run.sequencers("u_scalars.registers"))
    return flip(rng, rng.randint(0, run.final_check), scalars)


def exponent_bit(run, rng):
    """The bit last scanned, of an exponent or a scalar."""
    return Fault(rng.randint(0, run.final_check), rng.choice(run.sequencers("index_q")), 0, 1)


def live_word(run, rng):
    """A word of any memory, data or program, that is still to be read."""
    cycle, memory = rng.randint(0, run.final_check), rng.choice(run.memories)
    return flip(rng, cycle, memory, int(rng.choice(np.flatnonzero(run.last_read[memory] >= cycle))))


def skip(run, rng):
    """Each address is as likely as any other, or the loops would take nearly all."""
    while True:
        fault = rng.choice(rng.choice(run.instructions))
        if fault.cycle <= run.final_check:
            return fault


def after_the_check(run, rng):
    return flip(rng, rng.randrange(run.final_check, run.cycles), rng.choice(run.control))
