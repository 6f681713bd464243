# SPDX-License-Identifier: MIT
"""Jobs that the board's tests share."""

from random import Random

from support.keys import rsa_key

from .uapi import Unit, random_modexp, rsa

ALL_LANES = 0b1111
ALL_UNITS = 0b11111
MPL = 0b10000

_RNG = Random("driver")
TINY = random_modexp(_RNG)
SHORT = random_modexp(_RNG, 64, 400)
# Tens of millions of cycles, of which a test runs very few.
ENDLESS = random_modexp(_RNG, 4096, 4096)
TINY_ON_MPL = random_modexp(_RNG, 32, unit=Unit.MPL)
ENDLESS_ON_MPL = random_modexp(_RNG, 4096, 4096, unit=Unit.MPL)
TINY_RSA = rsa(rsa_key(64))
