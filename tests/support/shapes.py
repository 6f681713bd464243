# SPDX-License-Identifier: MIT
"""Powers on either side of the sizes at which libgcrypt and Python turn to the accelerator."""

from random import Random

from boards.virtual.cost import GUEST_INSTRUCTION_SECONDS, Cost

# Bits of (modulus, exponent).
JUST_ABOVE = [(64, 128), (128, 64), (249, 33), (482, 17), (1024, 8), (1639, 5), (4096, 5)]
JUST_BELOW = [(63, 256), (128, 63), (481, 17), (1024, 7), (2048, 4), (2048, 2)]

# The guest's clock runs on while it waits for the host, so its timer may tick in any measurement.
TRIES = 3


def power_of(modulus_bits, exponent_bits):
    """A short exponent has as few ones as it can, which favours software."""
    rng = Random(f"{modulus_bits} {exponent_bits}")
    exponent = 1 << exponent_bits - 1 | (
        rng.getrandbits(exponent_bits) if exponent_bits > 32 else 1
    )
    modulus = rng.getrandbits(modulus_bits) | 1 << modulus_bits - 1 | 1
    return rng.randrange(modulus), exponent, modulus


def seconds(instructions, nanoseconds):
    """What a measurement on the virtual board stands for on a MicroZed."""
    waiting = nanoseconds / 1e9 - instructions * GUEST_INSTRUCTION_SECONDS
    return 1 / Cost(instructions, max(waiting, 0), jobs=0, cycles=0).rate


def quietest(costs):
    """The least of each cost, from a list that was measured TRIES times over."""
    count = len(costs) // TRIES
    return [min(costs[i::count]) for i in range(count)]
