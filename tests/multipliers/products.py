# SPDX-License-Identifier: MIT
"""Seeded operands for a bare core."""

from .core_bench import WORD, Product


def extreme(rng, bits):
    """Random, or with the long runs that carries travel along."""
    ones = (1 << bits) - 1
    sparse = rng.getrandbits(bits) & rng.getrandbits(bits) & rng.getrandbits(bits)
    return rng.choice((rng.getrandbits(bits), rng.getrandbits(bits), ones, ones ^ sparse, 1, 0))


def random_product(rng, width):
    """Any lengths that the contract allows."""
    steps, words = 24 * rng.randint(1, width // 24), 2 * rng.randint(2, width // (2 * WORD))
    bits = WORD * words
    n = extreme(rng, rng.choice((bits, bits - 1, rng.randint(1, bits)))) | 1
    b = min(extreme(rng, rng.choice((bits, bits - 1))), (1 << bits) - 1 - n)
    if rng.random() < 0.3:
        b %= 1 << steps
        return Product(b, b, n, steps, words, square=True)
    return Product(extreme(rng, min(steps, bits)), b, n, steps, words)


def wild_product(rng, width):
    """Lengths within the contract, and values that are not."""
    steps, words = 24 * rng.randint(1, width // 24), 2 * rng.randint(2, width // (2 * WORD))
    a, b, n = (rng.getrandbits(WORD * words) | 3 << WORD * words - 2 for _ in range(3))
    square = rng.random() < 0.3
    return Product(a, a if square else b, n, steps, words, square)
