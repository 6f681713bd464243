# SPDX-License-Identifier: MIT
"""The bridge and the slave obey their protocols and answer, and the bus reads no secret."""

import pytest
from prover import Design, Edit, freed

BRIDGE = Design("zpka_bridge_proof")

# What a unit computes is left free, which spares the provers its datapath.
COMPUTED = """u_lane.halt u_lane.outcome u_lane.damaged u_lane.pull_value
    u_mpl.done_q u_mpl.sound_q u_mpl.picked_bit u_mpl.negative"""
SLAVE = Design("zpka_slave_proof", steps=freed(COMPUTED))

# Registers start at zero, as the FPGA's do.
SECRECY = Design(
    "zpka_secrecy_proof", stand_ins=("pl/formal/units/*.sv",), steps="setundef -zero -init"
)


def test_the_bridge(tmp_path):
    BRIDGE.synthesize(tmp_path).prove(wide_cycles=8)


def test_the_slave(tmp_path):
    SLAVE.synthesize(tmp_path).prove(wide_cycles=16, deep_cycles=64)


def test_secrecy(tmp_path):
    assert SECRECY.synthesize(tmp_path).holds_by_correspondence(cycles=3)


@pytest.mark.long
@pytest.mark.parametrize(
    "leak",
    [
        pytest.param(Edit("zpka_slot", r"rsp_i.outcome == \w+", "1'b1"), id="failed job"),
        pytest.param(Edit("zpka_link", r"receiving_q \? word_q : '0", "word_q"), id="operand"),
    ],
)
def test_secrecy_is_not_proved_with_a_leak(tmp_path, leak):
    assert not SECRECY.edited(leak).synthesize(tmp_path).holds_by_correspondence(cycles=3)


def bugs(design, cycles, module, claims, marks=()):
    """For each claim, a pattern in the module and what replaces it."""
    return [
        pytest.param(design.edited(Edit(module, *edit)), claim, cycles, id=claim, marks=marks)
        for claim, edit in claims.items()
    ]


BRIDGE_BUGS = {
    "u_port.responses_stand": (r"\(s_axi_rvalid && !s_axi_rready\)", "1'b0"),
    "u_port.wide_marks_the_last_beat": (r"burst_q.len == '0", "1'b1"),
    "u_port.wide_answers_in_time": (r"\(issuing_q && outside_q\)", "1'b0"),
    "u_port.takes_turns": (r"\(arvalid_q && writing_q\)", "1'b0"),
}
READS_STARVE = {"answers_in_time": (r"\(bus_i.arvalid && wrote_q\)", "1'b0")}
A_MISSING_UNIT_IS_AWAITED = {"deep_stalls_end": (r" && exists_q", "")}


@pytest.mark.parametrize(
    ("design", "claim", "cycles"),
    [
        *bugs(BRIDGE, 24, "zpka_axi3_bridge", BRIDGE_BUGS),
        *bugs(SLAVE, 30, "zpka_axi_lite", READS_STARVE, pytest.mark.long),
        *bugs(SLAVE, 70, "zpka_link", A_MISSING_UNIT_IS_AWAITED, pytest.mark.long),
    ],
)
def test_a_planted_bug_breaks_its_claim(tmp_path, design, claim, cycles):
    assert design.synthesize(tmp_path).can_break(claim, cycles)
