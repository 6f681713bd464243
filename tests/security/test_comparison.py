# SPDX-License-Identifier: MIT
"""`make bench-algorithms` counts rightly, and can fail."""

import pytest

from .comparison import Cost, measure, misses

BITS = 256
# A modulus needs its constants, and each half of CRT its share of Garner's rule.
OVERHEAD = 60


@pytest.mark.parametrize(
    ("algorithm", "long", "short"), [("MPL", 2 * BITS, 0), ("BFR-CRT", 2, 2 * BITS + 2 * 256)]
)
def test_products_are_counted(device, algorithm, long, short):
    cost = measure(device, algorithm, BITS)
    assert long <= cost.long_products <= long + OVERHEAD
    assert short <= cost.short_products <= short + 2 * OVERHEAD


def test_the_limit_is_a_sixth_of_the_papers_cycles():
    assert not misses({"MPL": Cost(730_238, 0, 0)})
    assert misses({"MPL": Cost(730_239, 0, 0)})
