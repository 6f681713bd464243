# SPDX-License-Identifier: MIT
"""Every full-width core keeps the contract of zpka_core_pkg.sv."""

from dataclasses import replace
from random import Random

import pytest

from support.marks import quick_or_long

from .core_bench import WORD, Core, ports
from .products import random_product, wild_product

WIDTH = 578
MALUS = [f"malu:{d}" for d in (1, 2, 3, 4, 6, 8)]
ARRAYS = ["systolic", "systolic_2slow", "interleaved", "serial_squarer"]


@pytest.fixture(params=quick_or_long(MALUS + ARRAYS, ["malu:4", *ARRAYS]))
def kind(request):
    return request.param


def create(kind):
    name, _, digit_bits = kind.partition(":")
    return Core(name, WIDTH, int(digit_bits or 0))


def test_products_of_any_lengths_follow_one_another(kind):
    rng = Random(kind)
    queues = [[random_product(rng, WIDTH) for _ in range(300)] for _ in range(ports(kind))]
    for queue, results in zip(queues, create(kind).stream(*queues), strict=True):
        for product, result in zip(queue, results, strict=True):
            assert result.value == product.expected(), product


def test_time_depends_on_the_lengths_alone(kind):
    core, rng = create(kind), Random(kind)
    for _ in range(20):
        product = random_product(rng, WIDTH)
        times = set()
        for pause, other in enumerate((product, replace(product, a=0, b=0, n=1), product), 1):
            core.run(pause + 2 * WIDTH)
            times.add(core.multiply(other).cycles)
        assert len(times) == 1, product


def test_bad_operands_neither_harm_nor_reveal_other_products(kind):
    """Two users' jobs share a core, and a user's program may multiply anything."""
    rng = Random(kind)
    wild = [wild_product(rng, WIDTH) for _ in range(60)]
    seen = []
    for _ in range(2):
        queue = [product for bad in wild for product in (random_product(rng, WIDTH), bad)]
        queues = [queue, queue[1:]][: ports(kind)]
        results = create(kind).stream(*queues)
        assert [r.value for r in results[0][::2]] == [p.expected() for p in queue[::2]]
        seen.append([result.value for result in results[0][1::2]])
    assert seen[0] == seen[1]


@pytest.mark.parametrize("cycles", [3, 20, 70, 200, 700, 5000])
def test_a_clear_leaves_no_trace(kind, cycles):
    twins = [create(kind), create(kind)]

    def differences():
        one, other = (core.state() for core in twins)
        return {place for place in range(len(one)) if one[place] != other[place]}

    pointers, rng = differences(), Random(kind)
    for core in twins:
        a, b, n = (rng.getrandbits(WIDTH - 2) | 1 for _ in range(3))
        product = replace(random_product(rng, WIDTH), a=a, b=b, n=n, square=False, s=a)
        product = replace(product, steps=WIDTH - 2, words=WIDTH // WORD)
        core.stream(*[[product]] * ports(kind), cycles=cycles)
    assert differences() - pointers

    for core in twins:
        core.clear()
    assert differences() <= pointers
    product = random_product(rng, WIDTH)
    assert twins[0].multiply(product).value == product.expected()
