# SPDX-License-Identifier: MIT
"""The board's benchmark picks what it is asked for, and fails when it should."""

import pytest

from boards.virtual import BoardError
from boards.virtual.bench import Benchmark, full_device, page, select
from boards.virtual.bench.parts import OPENSSL, PARTS, Case, Part, Side
from boards.virtual.cost import ENGINE, Cost

SIGN = Case("sign", "rsa512", 512, 1, needs_hardware=True)
VERIFY = Case("verify", "rsa512", 512, 4)
STRICT = Side(f"ZPKA_STRICT=1 {ENGINE} openssl-cost")


def misses(board, zpka, software, case):
    return list(Benchmark(board).run("part", Part(zpka, software, [case]), [case]))


def test_a_gain_in_hardware_passes(board):
    assert misses(board, STRICT, OPENSSL, SIGN) == []


def test_a_size_that_software_does_faster_fails(board):
    [miss] = misses(board, STRICT, OPENSSL, VERIFY)
    assert miss.endswith("slower than software")


def test_an_interface_that_misses_the_hardware_fails(board):
    assert misses(board, OPENSSL, OPENSSL, SIGN) == [
        "part, rsa512 sign: the hardware counter did not rise"
    ]


def test_a_reference_that_uses_the_hardware_fails(board):
    assert misses(board, STRICT, STRICT, SIGN) == [
        "part, rsa512 sign: the software side used the hardware"
    ]


@pytest.mark.parametrize(("instructions", "missed"), [(999, 0), (1000, 1)])
def test_p256_key_generation_must_save_the_cpu_some_work(board, instructions, missed):
    slow, software = Cost(instructions, 1, 1, 1), Cost(1000, 0, 0, 0)
    found = Benchmark(board).misses(Case("keygen", "P-256", 256, 1), slow, software)
    assert len(list(found)) == missed


def test_no_selection_means_everything():
    everything = {name: part.cases for name, part in PARTS.items()} | {
        "full-device": full_device.CASES
    }
    assert select("default", "") == everything


def test_parts_and_sizes_can_be_picked():
    chosen = select("default", "Provider, 512 kernel")
    assert list(chosen) == ["provider", "kernel"]
    assert {case.bits for cases in chosen.values() for case in cases} == {512}


def test_the_slowest_cases_run_only_when_named():
    assert select("default", "full-device 8192") == {"full-device": full_device.SLOW_CASES[1:]}


@pytest.mark.parametrize("name", page.TABLES)
def test_the_page_has_each_table_with_its_rows(name):
    table = page.TABLES[name]
    _, _, *rows = table.pattern.search(page.PAGE.read_text())[0].splitlines()
    assert [row.split("|")[1].strip() for row in rows] == list(table.rows)


@pytest.mark.parametrize(
    ("config", "selection", "cause"),
    [
        ("default", "provder", "no part 'provder'; give .*provider"),
        ("default", "kernel 513", "has 513 bits"),
        ("compact", "full-device", "no part"),
    ],
)
def test_a_selection_of_nothing_is_refused(config, selection, cause):
    with pytest.raises(BoardError, match=cause):
        select(config, selection)
