# SPDX-License-Identifier: MIT
"""The package as pip installs it, on the simulated RTL."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.libzpka import BUILDS, ROOT, STATUSES

SCENARIOS = Path(__file__).with_name("scenarios.py")
CURVE_SCENARIOS = SCENARIOS.with_name("curve_scenarios.py")
PYTHONPATH = f"{ROOT}/build/python:{ROOT}/tests"


def python(*arguments, config="default", **settings):
    environment = {
        "PYTHONPATH": PYTHONPATH,
        "LD_LIBRARY_PATH": BUILDS[config] / "lib",
        "ZPKA_DEVICE": "sim",
    }
    return subprocess.run(
        [sys.executable, "-B", *arguments],
        env=os.environ | environment | settings,
        capture_output=True,
        text=True,
        check=False,
    )


def output(*arguments, **settings):
    result = python(*arguments, **settings)
    assert result.returncode == 0 and not result.stderr, result.stdout + result.stderr
    return result.stdout


@pytest.mark.parametrize(
    "name",
    """results_equal_the_builtins errors_and_small_cases_equal_the_builtins
    what_the_device_cannot_take_is_counted cycles_do_not_show_a_secret a_batch_keeps_its_order
    a_failed_batch_leaves_nothing_behind threads_get_their_own_results waiting_releases_the_gil
    cancelling_wakes_the_threads_that_wait rsa rsa_refuses_bad_input""".split(),
)
def test_scenario(name):
    output(SCENARIOS, name)


@pytest.mark.parametrize(
    "name",
    """named_curves given_curves x25519 bad_points_and_signatures_are_refused
    bad_curves_are_refused""".split(),
)
def test_curve_scenario(name):
    output(CURVE_SCENARIOS, name)


def test_without_a_coprocessor():
    output(CURVE_SCENARIOS, "curves_have_no_fallback", config="compact")
    output(SCENARIOS, "a_batch_keeps_its_order", "rsa", config="compact")


def test_strict_mode():
    output(SCENARIOS, "strict_mode_sends_everything", ZPKA_STRICT="1")


def test_hardened_mode():
    output(SCENARIOS, "a_key_that_cannot_be_hardened_keeps_to_the_fabric", ZPKA_HARDENED="1")


def test_without_a_device():
    output(CURVE_SCENARIOS, "curves_have_no_fallback", ZPKA_DEVICE="/nonexistent")
    output(SCENARIOS, "software_stands_in", ZPKA_DEVICE="/nonexistent")
    name = "strict_mode_names_the_missing_device"
    output(SCENARIOS, name, ZPKA_DEVICE="/nonexistent", ZPKA_STRICT="1")


def test_the_binding_follows_the_header():
    header = (ROOT / "userspace/include/zpka.h").read_text()
    body = re.search(r"struct zpka_info \{(.*?)\};", re.sub(r"/\*.*?\*/", "", header), re.DOTALL)[1]
    assert output("-c", "import zpka; print(*zpka.Info._fields)").split() == re.findall(
        r"(\w+)[,;]", body
    )
    script = "from zpka._library import Status\nfor s in Status: print(s.name, s.value)"
    statuses = [line.split() for line in output("-c", script).splitlines()]
    assert statuses and all(STATUSES[int(value)] == name for name, value in statuses)


def test_a_type_checker_sees_the_types():
    program = "import zpka\nreveal_type(zpka.pow(2, 3, 5))\nreveal_type(zpka.info().lanes)"
    options = ["--config-file=", "--cache-dir", ROOT / "build/cache/mypy-user", "--strict"]
    assert (
        len(re.findall(r'is "(builtins\.)?int"', output("-m", "mypy", *options, "-c", program)))
        == 2
    )


def test_the_manuals_examples_run():
    assert "Test passed" in output("-m", "doctest", "-v", ROOT / "docs/python.md")
