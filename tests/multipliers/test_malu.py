# SPDX-License-Identifier: MIT
"""The MALU's own two operations, on the bare core."""

from dataclasses import replace
from random import Random

import pytest

from support.curves import named_curve
from support.marks import quick_or_long

from .core_bench import WORD, Core, Product
from .cycles import TOLERANCE, bare_cycles, malu_formula
from .products import extreme, random_product

WIDTH = 578


EACH_DIGIT_SIZE = pytest.mark.parametrize("d", quick_or_long([1, 2, 3, 4, 6, 8], [4]))


@EACH_DIGIT_SIZE
def test_sums_and_products_with_an_addend_take_turns(d):
    malu, rng, queue = Core("malu", WIDTH, d), Random(0), []
    for _ in range(150):
        product = random_product(rng, WIDTH)
        bits = WORD * product.words
        room = (1 << bits) - 1 - product.expected()
        queue.append(replace(product, s=min(extreme(rng, bits), room)))
        n, b, s = (extreme(rng, bits) for _ in range(3))
        queue.append(replace(product, n=n, b=b, s=s, propagate=True))
    for product, result in zip(queue, malu.stream(queue)[0], strict=True):
        assert result.value == product.expected(), product


@pytest.mark.parametrize("d", quick_or_long([1, 2, 3, 4], [4]))
def test_a_product_takes_the_papers_two_stages(d):
    cycles = bare_cycles(Core("malu", WIDTH, d), 512, 1).alone
    assert malu_formula(512, d) <= cycles <= TOLERANCE * malu_formula(512, d)


def test_the_papers_point_doubling():
    """The second schedule of its Table 1, with nothing but these operations and shifts."""
    curve, core, steps, words = named_curve("secp160r1"), Core("malu", WIDTH, 4), 168, 10
    p, r = curve.p, 1 << steps

    def malu(x, y, s=0):
        return core.multiply(Product(x, y, p, steps, words, s=s)).value

    def negate(t):
        inverted = t ^ (1 << WORD * words) - 1
        return core.multiply(Product(0, inverted, 2 * p + 1, steps, words, propagate=True)).value

    one, two, a, x, y, z = (value * r % p for value in (1, 2, curve.a, *curve.g, 1))
    for _ in range(10):
        t1 = malu(2 * x, x, malu(x, x))
        t2 = malu(z, z)
        t1 = malu(one, t1, malu(a, malu(t2, t2)))
        t2 = malu(2 * y, y)
        t3 = malu(2 * t2, t2)
        t2 = malu(2 * x, t2)
        x = malu(t1, t1, negate(malu(two, t2)))
        t2 = malu(one, t2, negate(malu(one, x)))
        z = malu(2 * z, y)
        y = malu(t1, t2, negate(t3))

    x, y, z = (malu(value, 1) for value in (x, y, z))
    assert (x * pow(z, -2, p) % p, y * pow(z, -3, p) % p) == curve.multiply(1 << 10, curve.g)
