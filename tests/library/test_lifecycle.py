# SPDX-License-Identifier: MIT
"""Handles across forks, threads and closed descriptors, and the process's own settings."""

import json
import os
from pathlib import Path

import pytest

from support.tool import compile_program, run, zpka

SOURCE = Path(__file__).with_name("lifecycle.c")
SCENARIOS = """
    forks forks_among_threads reused_descriptors reused_by_another_handle signal_storm
    exit_in_mid_request
""".split()


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return compile_program(
        SOURCE, tmp_path_factory.mktemp("lifecycle") / "lifecycle", config="compact"
    )


@pytest.mark.parametrize("scenario", [*SCENARIOS, "cancelled_thread"])
def test_on_the_simulator(program, scenario):
    done = run(program, scenario)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("scenario", [*SCENARIOS, "forks_in_a_jail"])
def test_on_the_board(compact_board, cross_compile, scenario):
    binary = cross_compile(SOURCE, "-Iuserspace/include", "-lzpka")
    compact_board.put("/tmp/lifecycle", binary, mode=0o755)
    done = compact_board.run(f"/tmp/lifecycle {scenario}")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(("strict", "allowed"), [("", 2), ("0", 2), ("1", 0)])
def test_fallbacks_are_counted_or_forbidden(program, tmp_path, strict, allowed):
    path = tmp_path / "stats.json"
    done = run(
        program, "fallbacks", env={"ZPKA_STRICT": strict, "ZPKA_STATS": os.path.relpath(path)}
    )
    stats = json.loads(path.read_text())
    assert (done.returncode, stats["hardware"], stats["software"]) == (allowed, 1, allowed)


def test_stats_add_up(tmp_path):
    path = tmp_path / "stats.json"
    done = zpka("modexp", "--cycles", stdin=b"2 3 b\n2 ffff 3d\n2 3 4\n", ZPKA_STATS=str(path))
    cycles = sum(int(line.split()[1]) for line in done.stdout.splitlines())
    assert json.loads(path.read_text()) == {"hardware": 2, "software": 0, "cycles": cycles}


def test_unwritable_stats_file_is_reported(tmp_path):
    done = zpka("info", config="compact", ZPKA_STATS=str(tmp_path / "absent/stats.json"))
    assert "ZPKA_STATS" in done.stderr
    assert "No such file" in done.stderr
