# SPDX-License-Identifier: MIT
"""A wipe leaves nothing behind, and the multiplier is right at a reduced width."""

import pytest
from prover import REAL_MEMORIES, Design, Edit, freed

WORD_BITS, DIGIT_BITS = 2, 3
REDUCED = (
    Edit("zpka_lane_pkg", r"WordBits = 17", f"WordBits = {WORD_BITS}"),
    Edit("zpka_lane_pkg", r"DigitBits = 24", f"DigitBits = {DIGIT_BITS}"),
    Edit("zpka_ring", r"QueueWords = 512", "QueueWords = 16"),
    # This one models a DSP block, and so has its widths written out.
    Edit("zpka_row_multiplier", r"\b17\b", f"{WORD_BITS}"),
    Edit("zpka_row_multiplier", r"\b16\b", f"{WORD_BITS - 1}"),
    Edit("zpka_row_multiplier", r"\b23\b", f"{DIGIT_BITS - 1}"),
    Edit("zpka_row_multiplier", r"\b41\b", f"{WORD_BITS + DIGIT_BITS}"),
    Edit("zpka_row_multiplier", r"\b40\b", f"{WORD_BITS + DIGIT_BITS - 1}"),
)
DEADLINE = 160
MULTIPLIER = Design(
    "zpka_multiplier_proof",
    {"Cells": 2, "ModulusBits": 3, "Deadline": DEADLINE},
    REDUCED,
    stand_ins=(REAL_MEMORIES,),
)

# The wipe must work whatever these are, and leaving them free spares the provers their logic.
COMPUTED = """u_lane.sum_operands u_lane.product_operands u_adder.result
    u_sequencer.a u_sequencer.b u_sequencer.sum u_sequencer.equal"""
WIPE = Design("zpka_wipe_proof", steps=freed(COMPUTED))


def test_the_multiplier(tmp_path):
    assert MULTIPLIER.synthesize(tmp_path).holds_for(DEADLINE + 1)


@pytest.mark.long
def test_a_lost_carry_breaks_the_multiplier(tmp_path):
    bug = Edit("zpka_word_adder", r"<= \{carry,", "<= {carry && sum != '1,")
    assert not MULTIPLIER.edited(bug).synthesize(tmp_path).holds_for(DEADLINE + 1)


def test_the_wipe(tmp_path):
    WIPE.synthesize(tmp_path).prove(wide_cycles=40, deep_cycles=12, singly=True)


@pytest.mark.long
def test_a_wipe_that_skips_addresses_breaks_its_claim(tmp_path):
    bug = Edit("zpka_numbers", r"wipe_i \? wipe_addr_i", "wipe_i ? wipe_addr_i & ~12'd16")
    circuit = WIPE.edited(bug).synthesize(tmp_path)
    assert circuit.can_break("gen_lanes[0].wide_b_is_wiped", 30)
