# SPDX-License-Identifier: MIT
"""The tool on a device that has only the RNS unit, and on one that lacks it."""

import json
import os
import subprocess
from ctypes import byref

import pytest

from boards.virtual import Board
from boards.virtual.counters import driver_jobs
from pl.rns.bases import design_named
from support import ROOT
from support.curve_families import ecdh
from support.curves import named_curve
from support.libzpka import Device, ZpkaError, ec_job
from support.tool import zpka

from .conftest import built
from .unit import UNIT_RNS, example_curve


def ecdh_line(curve, key):
    return f"{key:x} {curve.gx:x} {curve.gy:x}", ecdh(curve, key, curve.g).expected.hex() + "\n"


def test_info_and_selftest(rns):
    design = rns.design
    lines = zpka("info", config=design.name).stdout.splitlines()
    kind = "SBMM" if design.curve else "RNS Montgomery"
    assert (
        f"rns: {design.rowers} Rowers of {design.width} bits, {kind}, up to {design.bits} bits"
        in lines
    )
    assert (f"rns prime: {rns.curve.p:x}" in lines) == bool(design.curve)
    assert zpka("selftest", config=design.name).stdout == "self-test passed\n"


def test_jobs_go_to_the_only_unit(rns, tmp_path):
    curve, name, stats = rns.curve, rns.design.name, tmp_path / "stats"
    line, secret = ecdh_line(curve, 0xC0FFEE)
    text = str(rns.design.curve or "p192")
    assert (
        zpka("ecdh", text, config=name, stdin=line.encode(), ZPKA_STATS=str(stats)).stdout == secret
    )
    assert json.loads(stats.read_text())["hardware"] == 1
    assert zpka("modexp", "--unit", "rns", "2", "a", f"{curve.p:x}", config=name).stdout == "400\n"


def test_bench():
    done = zpka("bench", "--json", "ecdh-p192", "modexp64", config=built("montgomery-384").name)
    figures = json.loads(done.stdout)
    assert figures["ecdh-p192"]["latency_cycles"] > 5 * figures["modexp64"]["latency_cycles"] > 0


@pytest.mark.parametrize(
    ("config", "command", "cause"),
    [
        ("default", "modexp --unit rns 2 5 3d", "has no RNS unit"),
        ("default", "ecdh --unit rns p192 1 1 1", "has no RNS unit"),
        ("montgomery-384", "modexp --unit mpl 2 5 3d", "has no MPL exponentiator"),
        ("montgomery-384", "modexp --algorithm bfr 2 5 3d", "unsupported"),
        ("montgomery-384", f"modexp 2 5 {2**384 + 1:x}", "MOD: too long; the limit is 384 bits"),
        ("montgomery-384", f"modexp 2 5 {2**33 - 9:x}", "no multiple of a prime in its base"),
        ("montgomery-384", "keygen p256", "ECDH only"),
        ("montgomery-384", "ecdh x25519", "ECDH only"),
        ("montgomery-384", "ecdh p521 1 1 1", "too long for the RNS unit; the limit is 384"),
        ("montgomery-384", "ecdh p192 1 1 1", "not on the curve"),
        ("montgomery-384", "bench rsa256", "needs the coprocessor"),
        ("sbmm-192", "ecdh p192 1 1 1", "SBMM has only its own prime"),
    ],
)
def test_refusals_name_their_cause(config, command, cause):
    done = zpka(*command.split(), config=config if config == "default" else built(config).name)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("command", "hardened", "cause"),
    [
        ("bench ecdh-p521", "0", "too long for the RNS unit; the limit is 384"),
        ("bench ecdh-p192", "1", "has no hardened mode"),
        ("ecdh p192 1 1 1", "1", "has no hardened mode"),
    ],
)
def test_refused_curve_jobs_name_their_cause(command, hardened, cause):
    done = zpka(*command.split(), config=built("montgomery-384").name, ZPKA_HARDENED=hardened)
    assert done.returncode == 2
    assert cause in done.stderr


def test_the_library_refuses_where_there_is_no_such_unit():
    curve = named_curve("p192")
    with Device("default") as device:
        with pytest.raises(ZpkaError, match="UNSUPPORTED"):
            device.modexp(2, 5, 61, unit=UNIT_RNS)
        job = ec_job(ecdh(curve, 1, curve.g))
        with pytest.raises(ZpkaError, match="UNSUPPORTED"):
            device.call("rns_ec", byref(job), device.ec_output(job), None)


@pytest.mark.long
@pytest.mark.parametrize(("config", "name"), [("rns", "montgomery-384"), ("rns-sbmm", "sbmm-192")])
def test_through_the_kernel_on_the_virtual_board(config, name):
    environment = {key: value for key, value in os.environ.items() if not key.startswith("MAKE")}
    subprocess.run(
        ["make", "-s", "board-files", f"CONFIG={config}"], cwd=ROOT, env=environment, check=True
    )
    design = design_named(name)
    line, secret = ecdh_line(example_curve(design) if design.curve else named_curve("p384"), 3**100)
    with Board(config) as board:
        assert board.check(f"zpka ecdh {design.curve or 'p384'}", stdin=line) == secret
        assert driver_jobs(board) == 1
        assert board.check("zpka selftest") == "self-test passed\n"
