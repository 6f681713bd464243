# SPDX-License-Identifier: MIT
"""`make bench` can fail."""

import json

import pytest

from bench.rtl_cycles import RECORD, REFERENCE, TARGETS, Target, limits, main
from support import ROOT

WHERE = "modexp32 (compact, mpl)"


@pytest.fixture
def record(tmp_path):
    path = tmp_path / "record.json"
    path.write_text("{}")
    return path


@pytest.fixture
def verdict(capsys, record):
    def last_line(*fixed, recording=False):
        code = main([Target("modexp32", *fixed, config="compact", unit="mpl")], record, recording)
        line = capsys.readouterr().out.splitlines()[-1]
        assert code == (line != "Every limit is met.")
        return line

    return last_line


def test_fixed_targets_hold_even_while_recording(verdict):
    assert verdict(10**6, 10**6, recording=True) == "Every limit is met."
    assert verdict(1, 10**6, recording=True).startswith(f"MISSED: {WHERE}: cycles_per_op")
    assert verdict(None, 1).startswith(f"MISSED: {WHERE}: latency_cycles")


def test_a_figure_may_not_get_worse(verdict, record):
    assert "no figures are recorded" in verdict()
    assert verdict(recording=True) == verdict() == "Every limit is met."
    figures = json.loads(record.read_text())
    figures[WHERE]["latency_cycles"] *= 0.98
    record.write_text(json.dumps(figures))
    assert verdict().endswith("(the record)")


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        (Target("rsa4096"), [(2_300_000, "the cube law")]),
        (Target("rsa2048", config="7020"), [(100_000, "the gain over the default")]),
        (Target("rsa1279"), []),
        (Target("rsa4096-verify"), []),
    ],
)
def test_limits_that_follow_rsa_2048(target, expected):
    known = {REFERENCE: {"cycles_per_op": 230_000}}
    assert list(limits(target, "cycles_per_op", known)) == expected


def test_the_performance_page_gives_the_recorded_figures():
    page, recorded = (ROOT / "docs/performance.md").read_text(), json.loads(RECORD.read_text())
    assert recorded.keys() == set(map(str, TARGETS))
    for name, figures in recorded.items():
        assert (
            f"{figures['cycles_per_op' if 'coprocessor' in name else 'latency_cycles']:,}" in page
        )
