# SPDX-License-Identifier: MIT
"""What `make explore` and `make bench-nodsp` make of their measurements, and what does not fit."""

import json
import subprocess
import sys

import nodsp_limits
import pytest

from boards.microzed.explore.__main__ import main
from support import ROOT

AREA = {"lut": 8000, "ff": 12000, "dsp": 0, "bram": 21.5}
TIMING = {"critical_path_ns": 3.6, "hold_slack_ns": 0.01, "lut_sites": 8600}
PAGE = (
    "Before\n\n| Need | Take |\n|---|---|\n\n| Option | Old |\n|---|---|\n| stale | 1 |\n\nAfter\n"
)


def measure(build, name, area=AREA, timing=TIMING, **cycles):
    files = {f"microzed/{name}/area": area, f"microzed/{name}/timing": timing}
    for operation, count in cycles.items():
        files[f"explore/{name}/cycles/{operation}"] = {operation: {"cycles_per_op": count}}
    for path, figures in files.items():
        if figures:
            (build / path).parent.mkdir(parents=True, exist_ok=True)
            (build / f"{path}.json").write_text(json.dumps(figures))


@pytest.fixture
def page(tmp_path):
    (tmp_path / "page.md").write_text(PAGE)
    return tmp_path / "page.md"


def explore(page, *names):
    main(["--build", str(page.parent), str(page), *names])


def test_only_a_routed_point_has_a_time(tmp_path, page, capsys):
    measure(tmp_path, "small", modexp512=1_000_000)
    # Its other figures are left from when it was smaller.
    measure(tmp_path, "outgrown", AREA | {"dsp": 90}, modexp512=5)
    measure(tmp_path, "wide", timing=None)
    explore(page, "small", "outgrown", "--unrouted", "wide")
    table = capsys.readouterr().out
    assert table.splitlines()[2:] == [
        "| `small` | 8,000 | 12,000 | 0 | 21.5 | 250 | 1,000,000 | 4 |  |  |",
        "| `outgrown` | 8,000 | 12,000 | 90 | 21.5 | too large |  |  |  |  |",
        "| `wide` | 8,000 | 12,000 | 0 | 21.5 | not routed |  |  |  |  |",
    ]
    assert page.read_text() == PAGE[: PAGE.index("| Option")] + table + "\nAfter\n"
    picture = (tmp_path / "page.svg").read_text()
    assert "small" in picture
    assert "outgrown" not in picture


@pytest.mark.parametrize(
    ("measured", "message"),
    [
        ({"timing": None, "modexp512": 1}, "timing.json is missing; run `make explore-point`"),
        ({"timing": TIMING | {"hold_slack_ns": -0.1}, "modexp512": 1}, "misses a hold time"),
    ],
)
def test_an_unfinished_point_leaves_the_page_alone(tmp_path, page, measured, message):
    measure(tmp_path, "point", **measured)
    with pytest.raises(SystemExit, match=message):
        explore(page, "point")
    assert page.read_text() == PAGE


@pytest.mark.parametrize(
    ("area", "needs"),
    [
        ({"lut": 17_601}, "17,601 of its 17,600 LUTs."),
        ({"ff": 35_201, "bram": 60.5}, "35,201 of its 35,200 flip-flops and 60.5 of its 60 block"),
        ({"dsp": 81}, "81 of its 80 DSP blocks."),
    ],
)
def test_the_flow_refuses_a_design_that_does_not_fit(tmp_path, area, needs):
    measure(tmp_path, "point", AREA | area)
    flow = [sys.executable, "-m", "boards.microzed.flow"]
    command = [*flow, "route", "--seed", "1", tmp_path / "microzed/point"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode != 0
    assert f"does not fit the XC7Z010: it needs {needs}" in result.stderr


@pytest.mark.parametrize(
    ("area", "timing", "cycles", "missed"),
    [
        ({"lut": 8800}, {"lut_sites": 8800}, 5_434_782, None),
        ({"dsp": 1}, {}, 10**6, "1 DSP blocks"),
        ({"lut": 8801}, {}, 10**6, "8,801 LUTs"),
        ({}, {"lut_sites": 8801}, 10**6, "8,801 LUT sites"),
        ({}, {}, 5_434_783, "signatures a second"),
        ({}, {"critical_path_ns": 3.61}, 10**6, "misses CLOCK_MHZ = 250"),
    ],
)
def test_each_limit_of_nodsp_can_fail(tmp_path, area, timing, cycles, missed):
    measure(tmp_path, "nodsp", AREA | area, TIMING | timing, rsa2048=cycles)
    complaint = nodsp_limits.main(tmp_path, 250)
    assert missed in complaint if missed else complaint is None


@pytest.mark.long
def test_nodsp_keeps_its_limits():
    result = subprocess.run(["make", "-s", "bench-nodsp"], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
