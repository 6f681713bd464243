# SPDX-License-Identifier: MIT
"""`make vivado` under tclsh, against a stub that records. Vivado itself is not involved."""

import json
import os
import re
from pathlib import Path

import pytest
from user_shell import check, run

from boards.toolchain.cache import CHECKOUT

STUB = Path(__file__).with_name("vivado_stub.tcl")


@pytest.fixture
def make_vivado(tmp_path):
    """make_vivado(*settings, answers): make's result, and the calls that the stub saw."""
    (tmp_path / "vivado").symlink_to(STUB)

    def make(*settings, answers=""):
        output = tmp_path / "out"
        search = f"{tmp_path}:{os.environ['PATH']}"
        command = ["make", "vivado", f"VIVADO_OUT={output}", *settings]
        result = run(*command, PATH=search, STUB_ANSWERS=answers)
        assert output.exists(), result.stderr
        lines = (output / "calls.txt").read_text().splitlines()
        return result, [tuple(line.split("\t")) for line in lines]

    return make


def arguments(calls, command):
    return [call[1:] for call in calls if call[0] == command]


@pytest.mark.parametrize(
    ("config", "board", "lanes", "digit_bits"),
    [("default", "7010", "4", "16"), ("compact", "7010", "0", "32"), ("7020", "7020", "12", "0")],
)
def test_the_settings_reach_vivado(make_vivado, tmp_path, config, board, lanes, digit_bits):
    result, calls = make_vivado(f"CONFIG={config}", "CLOCK_MHZ=125", "BOARD_FILES=/board's $$files")
    assert result.returncode == 0, result.stderr
    assert {
        ("project", "board_part", f"avnet-tria:microzed_{board}:part0:1.4"),
        ("ps", "CONFIG.PCW_FPGA0_PERIPHERAL_FREQMHZ", "125"),
        ("ps", "CONFIG.PCW_USE_M_AXI_GP0", "1"),
        ("ps", "CONFIG.PCW_IRQ_F2P_INTR", "1"),
        ("user:Lanes", "value", lanes),
        ("hdl:Lanes", "value", lanes),
        ("user:MplDigitBits", "value", digit_bits),
    } <= set(arguments(calls, "set"))
    assert arguments(calls, "set_param") == [("board.repoPaths", "{/board's $files}")]
    assert arguments(calls, "write_hw_platform")
    assert (tmp_path / "out/zpka.bit").exists()


def parameters_of(source):
    return set(re.findall(r"^ +parameter .* (\w+) =", (CHECKOUT / source).read_text(), re.M))


@pytest.mark.parametrize(
    ("config", "name", "value"), [("nodsp", "LutCells", "1"), ("systolic", "Multiplier", "2")]
)
def test_the_core_offers_every_parameter(make_vivado, config, name, value):
    result, calls = make_vivado(f"CONFIG={config}")
    assert result.returncode == 0, result.stderr
    settings = arguments(calls, "set")
    assert {(f"user:{name}", "value", value), (f"hdl:{name}", "value", value)} <= set(settings)
    offered = {what.removeprefix("user:") for what, key, _ in settings if "validation" in key}
    wrapper = "boards/microzed/vivado/zpka_ip.v"
    passed = set(re.findall(r"\.(\w+) *\(\1\b", (CHECKOUT / wrapper).read_text()))
    assert parameters_of("pl/rtl/zpka.sv") == parameters_of(wrapper) == offered <= passed


def test_the_core_elaborates_and_the_design_connects_all_of_it(make_vivado, tmp_path):
    _, calls = make_vivado()
    files = [name for _, name in arguments(calls, "add_files") if name.startswith(str(CHECKOUT))]
    # The packager copies the files into one folder.
    assert len({Path(name).name for name in files}) == len(files)

    cells = tmp_path / "cells.v"
    check("make", f"XILINX_CELLS={cells}", cells)
    small = "-G Lanes=2 -G Cells=1 -G MplDigitBits=4"
    script = f"read_slang --top zpka_ip {small} {' '.join(files)} {cells}; check -assert"
    check("yosys", "-q", "-p", f"{script}; write_json {tmp_path}/core.json")
    core = json.loads((tmp_path / "core.json").read_text())["modules"]["zpka_ip"]

    bus = set(re.findall(r"\bs_axi_\w+", (CHECKOUT / "pl/rtl/zpka.sv").read_text()))
    assert bus <= set(core["ports"])
    pins = {pin for net in arguments(calls, "connect_bd_net") for pin in net}
    wired = {pin.removeprefix("zpka_0/") for pin in pins if pin.startswith("zpka_0/")}
    assert wired == set(core["ports"]) - bus


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ("boards {}", "no board files for microzed_7010"),
        ("PROGRESS 40%", "did not finish"),
        ("STATS.WNS -0.01", "setup slack"),
        ("STATS.WHS -0.01", "hold slack"),
        ("STATS.WNS {}", "setup slack"),
    ],
)
def test_a_failed_build_yields_no_files(make_vivado, tmp_path, answers, message):
    result, calls = make_vivado(answers=answers)
    assert result.returncode != 0
    assert message in result.stderr
    assert not arguments(calls, "write_hw_platform")
    assert not (tmp_path / "out/zpka.bit").exists()


def test_a_missing_vivado_is_named():
    result = run("make", "vivado", PATH="/usr/bin:/bin")
    assert result.returncode != 0
    assert "vivado is not on PATH" in result.stderr
