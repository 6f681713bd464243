# SPDX-License-Identifier: MIT
"""A slice of the t-tests on simulated switching activity."""

from dataclasses import replace

import pytest

from .leakage import EXPERIMENTS, Bench, flagged

SECRET, INPUT, SEQUENCER = (replace(experiment, traces=24) for experiment in EXPERIMENTS)


@pytest.mark.parametrize(
    ("subject", "experiment", "leaks"),
    [
        pytest.param("L2R", SECRET, True, id="L2R shows its exponent"),
        pytest.param("L2R", replace(SECRET, fixed=None), False, id="random groups look alike"),
        pytest.param("MPL", INPUT, True, id="MPL shows its input"),
        pytest.param("default", INPUT, False, id="the default blinds its input"),
        pytest.param("default", SEQUENCER, True, id="the default's index shows its exponent"),
        pytest.param("hardened", INPUT, False, id="hardened mode blinds its input"),
    ],
)
def test_the_secret_loop(device, subject, experiment, leaks):
    bench = Bench(device)
    loop = bench.secret_loop(subject)
    assert bool(flagged(bench.t_values(subject, experiment)[loop])) == leaks
