# SPDX-License-Identifier: MIT
"""What is mutated, and the slice of `make test` that has to catch it."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Part:
    name: str
    count: int
    sources: list[Path]
    tests: list[str]  # The most telling come first.


def files(pattern: str, names: str) -> list[Path]:
    return [Path(pattern.format(name)) for name in names.split()]


def tests(file: str, names: str) -> list[str]:
    return [f"tests/rtl/test_{file}.py::test_{name}" for name in names.split()]


INTEGERS = ["tests/rtl/test_integer_programs.py"]
CURVES = ["tests/rtl/test_long_curves.py", "tests/rtl/test_curve_programs.py"]

LANE = Part(
    "lane RTL",
    50,
    files(
        "pl/rtl/coprocessor/zpka_{}.sv",
        """cell digit_splitter word_adder ring multiplier frame_counter result_writer adder
        sum_pipeline numbers""",
    )
    + files("pl/rtl/prim/generic/zpka_{}.sv", "row_multiplier"),
    tests(
        "lane_instructions",
        """random_programs_match_the_manual[0-9] random_programs_match_the_manual[1-9]
        random_programs_match_the_manual[2-9] short_products_interleave_and_sums_run_beside_them
        a_chain_of_long_products_leaves_no_gap""",
    )
    + tests("wipe_in_mid_product", "no_digit_stays_in_the_cells")
    + tests("job_protocol", "clear_leaves_no_bit_that_depends_on_the_job")
    + INTEGERS,
)

MPL = Part(
    "MPL RTL",
    20,
    files("pl/rtl/mpl/zpka_mpl_{}.sv", "multiplier row adder inverter variable ladder core"),
    tests(
        "mpl_arithmetic",
        """lengths_around_the_shortest_unpadded_row[16]
        base_and_exponent_of_each_short_length_and_the_longest[16]""",
    )
    + tests("mpl_protocol", "clear_erases_a_job_at_any_moment[16]")
    + tests("mpl_arithmetic", "small_cases_of_each_family[16]"),
)

INTEGER_PROGRAMS = Part(
    "RSA, power and Montgomery programs",
    40,
    files("pl/programs/{}.zp", "montgomery power modexp rsa"),
    INTEGERS
    + tests("kept_key", "bad_operands_are_refused_and_end_the_series[gated-long]")
    + CURVES,
)

CURVE_PROGRAMS = Part(
    "curve programs",
    40,
    files(
        "pl/programs/curves/{}.zp", "field slots invert ladder weierstrass comb multiply ecdsa xdh"
    ),
    CURVES,
)

RTL_PARTS = [LANE, MPL]
PROGRAM_PARTS = [INTEGER_PROGRAMS, CURVE_PROGRAMS]
