# SPDX-License-Identifier: MIT
"""The board's benchmark picks what it is asked for, and fails when it should."""

import json
import re

import pytest

from boards.virtual import BoardError
from boards.virtual.bench import Benchmark, full_device, page, select
from boards.virtual.bench.measurements import Measurements
from boards.virtual.bench.parts import OPENSSL, PARTS, Case, Part, Side
from boards.virtual.cost import CPU_HZ, ENGINE, Cost
from boards.virtual.machine import fabric_hz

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


class Scripted:
    """A board that signs 1,000 a second, or `rate` for the commands that match `slow`."""

    def __init__(self, board, slow, rate):
        self.board, self.slow, self.rate = board, slow, rate

    def output(self, command, *needs, **more_needs):
        rate, words = self.rate if re.search(self.slow, command) else 1000, command.split()
        if "bench" in words:
            return json.dumps({words[-1]: {"cycles_per_op": fabric_hz("default") // 1000}})
        if "info" in words:
            return "4 lanes"
        if "speed" in words:
            return f"+F2:2:2048:{rate}:1"
        if "tls-cost" in words:
            return f"{int(words[-1]) * 2 * int(CPU_HZ) // rate} 0 0 0"
        return str(int(words[-2]) * int(words[-1]) * 10**9 // rate)


@pytest.mark.parametrize(
    ("slow", "rows"),
    [
        ("libzpka-cost", ["libzpka", "libzpka, a descriptor each"]),
        ("OWN_DESCRIPTORS.*python-cost", ["python, a descriptor each"]),
        ("zpka.cnf openssl-cost", ["provider", "provider, a descriptor each"]),
        ("engine.cnf openssl-cost", ["engine", "engine, a descriptor each"]),
        ("kernel-cost", ["kernel"]),
        ("-async_jobs", ["provider, -async_jobs 8", "engine, -async_jobs 8"]),
        ("-multi", ["provider, -multi 4", "engine, -multi 4"]),
        ("tls-cost", ["TLS 1.2, RSA key transport, no tickets, by both cores"]),
        ("libgcrypt-cost", ["libgcrypt", "libgcrypt, a descriptor each"]),
    ],
)
def test_an_interface_that_does_not_fill_the_device_fails(board, slow, rows):
    for rate, expected in [(901, []), (899, rows)]:
        found = full_device.FullDevice(Scripted(board, slow, rate)).run(full_device.LIMITED)
        assert [miss.split(":")[0] for miss in found] == expected


def test_many_callers_in_software_are_refused(board):
    with pytest.raises(BoardError, match="did not take the work"):
        Measurements(board).output(f"{OPENSSL.command} sign rsa512 1 1 2", "rsa512", least_jobs=4)


@pytest.mark.parametrize(("environment", "keeps"), [("", True), ("OWN_DESCRIPTORS=1", False)])
def test_only_callers_that_share_a_descriptor_find_their_key_kept(board, environment, keeps):
    def counters():
        return map(int, board.check("cd /sys/class/misc/zpka0/counters; cat jobs cycles").split())

    output = Measurements(board).output
    cold = Cost.parse(output(f"{STRICT.command} sign rsa512 0 1", "rsa512"), 1).cycles
    before = list(counters())
    output(f"{environment} {STRICT.command} sign rsa512 1 1 4", "rsa512")
    jobs, cycles = (now - then for now, then in zip(counters(), before, strict=True))
    assert jobs >= 8 and (cycles < jobs * cold) == keeps


def test_measurements_are_kept_until_the_board_changes(board, tmp_path, monkeypatch):
    def fresh_run():
        return Measurements(board, tmp_path / "record").output("cat /proc/sys/kernel/random/uuid")

    first = fresh_run()
    assert fresh_run() == first
    monkeypatch.setattr("boards.virtual.bench.measurements.board_files", lambda *_: [tmp_path])
    assert fresh_run() != first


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
