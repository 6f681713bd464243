# SPDX-License-Identifier: MIT
"""The 7-series primitives against the generic ones that every other test simulates."""

import json
import subprocess
from collections import Counter
from random import Random

import pytest
from mpl_bench import ROOT, sources

from pl.synth import cells

SHARED = ("pl/rtl/mpl/zpka_mpl_pkg.sv", "pl/rtl/zpka_delay_line.sv")


def test_each_generic_primitive_has_a_twin():
    generic, xilinx = (
        {path.rsplit("/", 1)[1] for path in sources(f"pl/rtl/prim/{folder}/*.sv")}
        for folder in ("generic", "xilinx")
    )
    assert generic
    assert generic <= xilinx


def dsp_trace(folder, *models):
    """Builds the bench in `folder`, on the primitives of that name, and runs it."""
    files = sources(*SHARED, f"pl/rtl/prim/{folder.name}/*.sv", "tests/rtl/xilinx_dsp_bench.sv")
    command = "verilator --binary --quiet --top-module xilinx_dsp_bench"
    flags = ["-MAKEFLAGS", "-s OPT_FAST=-O0 VM_PARALLEL_BUILDS=0", "--Mdir", folder, "-o", "bench"]
    flags += ["-Wno-lint", "-Wno-COMBDLY"]  # For Yosys' model.
    subprocess.run([*command.split(), *flags, *files, *models], check=True)
    run = [folder / "bench", "+verilator+seed+1", "+verilator+quiet"]
    return subprocess.check_output(run, text=True).splitlines()


def test_dsp_blocks_match_on_yosys_model():
    folder = ROOT / "build/tests/primitives"
    folder.mkdir(parents=True, exist_ok=True)
    model = folder / "dsp.v"
    model.write_text(cells.model("DSP48E1"))
    generic = dsp_trace(folder / "generic")
    assert len(set(generic)) > 1500
    assert dsp_trace(folder / "xilinx", model) == generic


def block_rams(folder, top, **parameters):
    """The blocks that a RAM elaborates to, from its lowest bits up."""
    boxes, netlist = folder / "cells.v", folder / "netlist.json"
    boxes.write_text("\n".join(map(cells.black_box, cells.PRIMITIVES)))
    files = " ".join([*sources(*SHARED, "pl/rtl/prim/xilinx/*.sv"), str(boxes)])
    overrides = " ".join(f"-G {name}={value}" for name, value in parameters.items())
    script = f"read_slang --top {top} {overrides} {files}; write_json {netlist}"
    subprocess.run(["yosys", "-q", "-p", script], check=True)
    found = json.loads(netlist.read_text())["modules"][top]["cells"]
    blocks = [name for name, cell in found.items() if cell["type"].startswith("RAMB")]
    return [found[name] for name in sorted(blocks, key=lambda name: (len(name), name))]


@pytest.mark.parametrize(
    ("top", "width", "depth", "whole", "halves"),
    [
        ("zpka_ram", 34, 512, 0, 1),
        ("zpka_ram", 68, 512, 1, 0),
        ("zpka_ram", 73, 100, 1, 1),
        ("zpka_ram", 34, 513, 1, 0),
        ("zpka_ram", 34, 2048, 2, 0),
        ("zpka_ram", 34, 4096, 4, 0),
        ("zpka_dual_ram", 16, 1024, 0, 1),
        ("zpka_dual_ram", 32, 512, 1, 0),
        ("zpka_dual_ram", 34, 2048, 2, 0),
        ("zpka_dual_ram", 2, 8192, 0, 1),
        ("zpka_dual_ram", 1, 32768, 1, 0),
    ],
)
def test_rams_take_the_fewest_blocks_with_output_registers(
    tmp_path, top, width, depth, whole, halves
):
    blocks = block_rams(tmp_path, top, Width=width, Depth=depth)
    assert Counter(block["type"] for block in blocks) == Counter(RAMB36E1=whole, RAMB18E1=halves)
    for block in blocks:
        assert int(block["parameters"]["DOA_REG"], 2) == int(block["parameters"]["DOB_REG"], 2) == 1


def stored_word(block, address):
    """Reads a word from the INIT_xx and INITP_xx attributes. Returns it and its width."""
    settings = block["parameters"]
    width = int(settings["READ_WIDTH_A"], 2)
    word = place = 0
    for prefix, bits in (("INIT", width - width // 9), ("INITP", width // 9)):
        row, shift = divmod(address * bits, 256)
        word |= (int(settings[f"{prefix}_{row:02X}"], 2) >> shift) % (1 << bits) << place
        place += bits
    return word, width


@pytest.mark.parametrize(("width", "depth"), [(36, 1024), (50, 1024), (22, 2048)])
def test_initial_contents_reach_the_attributes(tmp_path, width, depth):
    count = 1000
    contents = Random(width).getrandbits(width * count)
    init = f"{width * count}'h{contents:x}"
    blocks = block_rams(
        tmp_path, "zpka_dual_ram", Width=width, Depth=depth, InitWords=count, Init=init
    )
    for address in range(depth):
        word = place = 0
        for part, bits in (stored_word(block, address) for block in blocks):
            word |= part << place
            place += bits
        assert word == (contents >> width * address) % (1 << width)
