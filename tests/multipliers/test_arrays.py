# SPDX-License-Identifier: MIT
"""The four cores after Cohen and Parhi: every small product, the edges, and overlap."""

from itertools import pairwise, product

import pytest

from support.marks import quick_or_long

from .core_bench import WORD, Core, Product, ports
from .test_cores import ARRAYS, WIDTH

TOY_WIDTH, FULL_WIDTH = 68, 2108


def check(name, width, products):
    """A second port runs the same products from the other end."""
    queues = [products, products[::-1]][: ports(name)]
    for queue, results in zip(queues, Core(name, width).stream(*queues), strict=True):
        for one, result in zip(queue, results, strict=True):
            assert result.value == one.expected(), one


def widest(width):
    """A product on which the paper's n is the whole core."""
    return Product(1, 1, 1, width // 24 * 24, width // WORD)


@pytest.mark.parametrize("name", ARRAYS)
def test_every_product_of_four_bits(name):
    operands = list(product(range(16), range(16), range(1, 16, 2)))
    products = [Product(a, b, n, 24, 4) for a, b, n in operands]
    products += [Product(a, a, n, 24, 4, square=True) for a, b, n in operands if a == b]
    check(name, TOY_WIDTH, products)


@pytest.mark.parametrize("name", ARRAYS)
def test_every_product_of_the_top_bits(name):
    """Here carries reach the last cell, and Booth's multiples are still owed at the end."""
    steps, shift = 48, TOY_WIDTH - 3
    products = [
        Product(a << steps - 3 | fill % (1 << steps - 3), b << shift, n << shift | fill, steps, 4)
        for a, b, n, fill in product(range(8), range(8), range(8), (1, (1 << shift) - 1))
        if b + n < 8
    ]
    check(name, TOY_WIDTH, products)


@pytest.mark.parametrize("name", ARRAYS)
@pytest.mark.parametrize("width", quick_or_long([WIDTH, FULL_WIDTH], [WIDTH]))
def test_edges(name, width):
    steps, words = widest(width).steps, widest(width).words
    ones, half = (1 << steps) - 1, 1 << width - 1
    factors = (0, 1, ones, ones // 3, ones // 7, 1 << steps - 1)
    moduli = (1, 3, ones, half - 1, half - 3)
    products = [Product(a, b, n, steps, words) for a, b, n in product(factors, factors, moduli)]
    products += [Product(a, a, n, steps, words, square=True) for a, n in product(factors, moduli)]
    products += [Product(ones, 2 * half - n, n, steps, words) for n in (*moduli, 2 * half - 1)]
    # The shortest way after the longest, and the reverse.
    products += [Product((1 << 24) - 1, half, half - 1, 24, words), Product(3, 5, 7, steps, 4)] * 2
    check(name, width, products)


def test_the_systolic_array_takes_a_product_while_the_last_comes_out():
    one = widest(WIDTH)
    [results] = Core("systolic", WIDTH).stream([one] * 4)
    for earlier, later in pairwise(results):
        assert later.began < earlier.ended - one.steps
        assert later.ended - earlier.ended <= 1.15 * (2 * one.steps + 1)


def test_the_2slow_array_runs_two_products_in_the_time_of_one():
    core = Core("systolic_2slow", WIDTH)
    first = widest(WIDTH)
    second = Product(3, 5, 7, first.steps, first.words)
    alone = core.multiply(first).cycles
    [one], [other] = core.stream([first], [second])
    assert (one.value, other.value) == (first.expected(), second.expected())
    assert one.began == other.began
    assert (one.cycles, other.cycles) == (alone, alone + 1)


def test_a_square_takes_as_long_as_a_product():
    core, one = Core("serial_squarer", WIDTH), widest(WIDTH)
    square = Product(1, 1, 1, one.steps, one.words, square=True)
    assert core.multiply(square).cycles == core.multiply(one).cycles
