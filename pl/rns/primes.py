# SPDX-License-Identifier: MIT
"""Primality, for numbers that no adversary chose."""

from math import gcd, prod

SMALL_PRIMES = [n for n in range(2, 2000) if all(n % d for d in range(2, int(n**0.5) + 1))]
PRIMORIAL = prod(SMALL_PRIMES)
WITNESSES = SMALL_PRIMES[:32]


def is_prime(n: int) -> bool:
    """Miller and Rabin's test, for an n above the small primes. It is a proof up to 81 bits."""
    twos = ((n - 1) & (1 - n)).bit_length() - 1

    def passes(witness: int) -> bool:
        power = pow(witness, (n - 1) >> twos, n)
        return power == 1 or any(pow(power, 1 << i, n) == n - 1 for i in range(twos))

    return gcd(n, PRIMORIAL) == 1 and all(map(passes, WITNESSES))
