# SPDX-License-Identifier: MIT
"""A bitstream of version 1.0 keeps working, and is sent no later program."""

import shutil
import subprocess
from pathlib import Path

import pytest

from support import ROOT
from support.libzpka import BUILDS
from support.tool import run


@pytest.fixture(scope="module")
def tool(tmp_path_factory):
    build = shutil.copytree(BUILDS["default"], tmp_path_factory.mktemp("first") / "host")
    model = "lib/libzpka_model.so"
    command = ["cc", "-shared", "-fPIC", "-Ipl/sim", "-Ibuild/pl/include", "-o", build / model]
    inputs = [Path(__file__).with_name("version_1_0.c"), BUILDS["default"] / model]
    subprocess.run([*command, "-Wl,--no-as-needed", *inputs], cwd=ROOT, check=True)
    return build / "bin/zpka"


def test_what_it_has_works(tool):
    assert {"version: 1.0", "curves: unsupported"} <= set(run(tool, "info").stdout.splitlines())
    assert run(tool, "selftest").stdout == "self-test passed\n"
    assert run(tool, "modexp", "--algorithm", "l2r", "2", "5", "3d").stdout == "20\n"


@pytest.mark.parametrize(
    ("command", "hardened"),
    [("keygen x25519", "0"), ("modexp --algorithm bfr 2 5 3d", "0"), ("bench rsa64", "1")],
)
def test_the_rest_is_unsupported(tool, command, hardened):
    done = run(tool, *command.split(), env={"ZPKA_HARDENED": hardened})
    assert done.returncode == 2
    assert "unsupported" in done.stderr
