# SPDX-License-Identifier: MIT
"""The flow from end to end, and that the read-back notices a wrong bit of each kind."""

import json
import re
import shutil
import subprocess

import pytest

from boards.microzed.flow import FlowError, bitstream, features, readback
from boards.microzed.flow.readback import ROWS_WITH_PIN, truth_table
from boards.microzed.flow.steps import Flow
from support import ROOT

BUILD = ROOT / "build/microzed"


def test_fasm_vectors_become_a_feature_for_each_set_bit():
    fasm = "# a comment\n\nT_X1Y2.A.INIT[3:0] = 4'b1010\nT_X1Y2.B.C\n"
    assert [name for _, name in features.parse(fasm)] == ["A.INIT[1]", "A.INIT[3]", "B.C"]


def test_a_truth_table_follows_its_inputs_to_other_pins():
    first_and_not_second = 0b0010
    table = truth_table(first_and_not_second, [ROWS_WITH_PIN[5], ROWS_WITH_PIN[0]])
    assert [row for row in range(64) if table >> row & 1] == list(range(32, 64, 2))


def make(*arguments):
    return subprocess.run(["make", "-s", *arguments], cwd=ROOT, capture_output=True, text=True)


def check_flow(config):
    result = make("bitstream", f"CONFIG={config}")
    assert result.returncode == 0, result.stderr
    figures = json.loads((BUILD / "report.json").read_text())
    assert figures["clock_mhz"] >= {"default": 312.5, "compact": 250}[config]
    assert all(figures[resource] > 0 for resource in ("lut", "ff", "dsp", "bram"))
    assert b"xc7z010clg400" in (BUILD / "zpka.bit").read_bytes()[:200]


def check_refusal():
    result = make("bitstream", "CONFIG=rns-sbmm", "CLOCK_MHZ=250")
    assert result.returncode != 0
    assert "misses CLOCK_MHZ = 250" in result.stderr
    assert not (BUILD / "zpka.bit").exists()


def check_repeats(config, folder):
    shutil.copy(BUILD / config / "netlist.json", folder)
    again = Flow(folder)
    again.place(int((BUILD / config / "seed").read_text()))
    again.route()
    again.write_bitstream()
    assert bitstream.read(folder / "zpka.bit") == bitstream.read(BUILD / config / "zpka.bit")


FAULTS = {
    r"INT_.*IMUX": "the switch .* is off",
    r"CLB.*FFSYNC": "FD.E .* is set wrongly",
    r"CLB.*LUT.SRL": "SRL.* is set wrongly",
    r"CLB.*SLICEL_X1.ALUT.INIT": "LUT. .* is set wrongly",
    r"BRAM.*INIT_00": "RAMB36E1 .*u_programs.* is set wrongly",
    r"BRAM.*ZINV_REGCLKARDRCLK": "RAMB.* is set wrongly",
    r"DSP.*ZIS_CLK_INVERTED": "DSP48E1 .* is set wrongly",
}


def check_readback_notices_faults():
    flow = Flow(BUILD / "default")
    packed, routed = flow.design("packed"), flow.design("routed")
    found = features.decode(bitstream.read(flow.folder / "zpka.bit"))
    readback.check(packed, routed, found)
    for pattern, message in FAULTS.items():
        lost = min(feature for feature in found if re.match(pattern, ".".join(feature)))
        with pytest.raises(FlowError, match=message):
            readback.check(packed, routed, found - {lost})


# One test, as all its parts use build/microzed/zpka.bit.
@pytest.mark.long
def test_bitstreams_meet_the_clock_and_match_their_designs(tmp_path):
    check_flow("compact")
    check_repeats("compact", tmp_path)
    check_flow("default")
    check_readback_notices_faults()
    check_refusal()
    check_flow("default")


@pytest.mark.long
def test_the_bare_mpl_core_keeps_its_limits():
    result = make("bench-mpl")
    assert result.returncode == 0, result.stdout + result.stderr
