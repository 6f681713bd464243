# SPDX-License-Identifier: MIT
"""Cycles a product on each full-width multiplier, from the RTL, beside its paper's formula.

It prints the table of docs/multipliers.md, and fails if a core is past its limit.
"""

import sys
from dataclasses import dataclass
from random import Random

from support.families import Case, random_modulus
from support.libzpka import Device

from .builds import FULL_BITS, host_build
from .core_bench import WORD, Core, Product, ports

TOLERANCE = 1.15
WIDTH = 1088
D = 4


def malu_formula(bits, d):
    return 2 * -(-(bits + 4) // d)


@dataclass(frozen=True)
class Row:
    config: str
    bits: int
    formula: str
    paper: int
    explained: int = 0  # Cycles beyond the paper's, for which the page gives the reason.


ROWS = [
    Row("malu", 160, "2⌈(k + 4)/d⌉", malu_formula(160, D), explained=15),
    Row("malu", 1024, "2⌈(k + 4)/d⌉", malu_formula(1024, D)),
    Row("systolic", 1024, "2k + 1", 2049),
    Row("systolic-2slow", 1024, "2k + 1, for two", 2049, explained=1024),
    Row("interleaved", 1024, "k", 1024),
    Row("serial-squarer", 1024, "2k - 1", 2047),
]


@dataclass(frozen=True)
class Bare:
    alone: int
    in_a_row: int


def bare_cycles(core, bits, port_count):
    """Squarings with the fewest steps and words that let them chain without a subtraction."""
    rng, count = Random(bits), 6
    n = random_modulus(rng, bits)
    a = rng.randrange(2 * n)
    steps, words = 24 * -(-(bits + 4) // 24), 2 * -(-(bits + 4) // (2 * WORD))
    product = Product(a, a, n, steps, words, square=True)
    alone = core.multiply(product)
    results = core.stream(*[[product] * count] * port_count)[0]
    assert {result.value for result in (alone, *results)} == {product.expected()}
    return Bare(alone.cycles, round((results[-1].ended - results[1].ended) / (count - 2)))


def lane_cycles(device, bits, lanes):
    """What more squarings add to a public power, when this many lanes run one."""
    modulus, few, many = random_modulus(Random(bits), bits), 32, 96

    def cycles(squarings):
        case = Case(3, 1 << squarings, modulus)
        results = device.modexp_all([case] * lanes, public=True)
        assert all(result.output == case.expected() for result in results)
        return max(result.cycles for result in results)

    return round((cycles(many) - cycles(few)) / (many - few) / lanes)


def main():
    headings = "`CONFIG`|k|The paper|Its cycles|Core, alone|Core, in a row|Over the paper"
    print("|", headings.replace("|", " | "), "| One lane | Two lanes |")
    print("|---|--:|---|" + "--:|" * 6)
    late = []
    for row in ROWS:
        name = row.config.replace("-", "_")
        bare = bare_cycles(Core(name, WIDTH, D * (name == "malu")), row.bits, ports(name))
        with Device(host_build(row.config, FULL_BITS)) as device:
            lanes = [f"{lane_cycles(device, row.bits, count):,}" for count in (1, 2)]
        cells = [f"`{row.config}`", row.bits, row.formula, f"{row.paper:,}", f"{bare.alone:,}"]
        cells += [f"{bare.in_a_row:,}", f"{bare.in_a_row / row.paper - 1:.0%}", *lanes]
        print("|", " | ".join(map(str, cells)), "|", flush=True)
        if bare.in_a_row > TOLERANCE * row.paper + row.explained:
            late.append(row.config)
    if late:
        sys.exit(f"Past the limit: {', '.join(late)}")


if __name__ == "__main__":
    main()
