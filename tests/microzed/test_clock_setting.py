# SPDX-License-Identifier: MIT
"""CLOCK_MHZ as people type it."""

import subprocess

import pytest

from support import ROOT


def clocks(typed):
    rule = "clocks: ; @echo $(CLOCK_MHZ) $(CLOCK_HZ) $(BUS_MHZ) $(PLL)"
    command = ["make", "-s", f"--eval={rule}", "clocks", f"CLOCK_MHZ={typed}"]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("312.5", "312.5 312500000 250 5 4"),
        ("312.50 ", "312.5 312500000 250 5 4"),
        ("300.0", "300 300000000 250 6 5"),
        ("250", "250 250000000 250"),
        ("0125", "125 125000000 125"),
    ],
)
def test_every_spelling_of_a_rate_is_that_rate(typed, expected):
    assert clocks(typed).stdout.strip() == expected


@pytest.mark.parametrize("typed", ["", "0", "-5", "280", "312,5", "250MHz", "1e30", "inf", "1';'"])
def test_anything_else_is_refused_at_once(typed):
    result = clocks(typed)
    assert result.returncode != 0
    assert f"from 1 to 250, or one of: 300 312.5. It is '{typed}'" in result.stderr
