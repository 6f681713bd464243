# SPDX-License-Identifier: MIT
"""Builds the simulation model from the netlist that nextpnr is given, in place of the RTL."""

import re
import shutil
import subprocess
from pathlib import Path

from pl.synth import cells
from support import ROOT

LOGIC = "BUFG CARRY4 DSP48E1 FDRE FDSE INV RAM32M RAM64M SRL16E SRLC32E".split()
LOGIC += [f"LUT{inputs}" for inputs in range(1, 7)]

BLOCK_RAM = """
block_ram_model #(
    .Bytes({size}), .Simple(RAM_MODE == "SDP"), .Width(READ_WIDTH_A),
    .InitData({{{data}}}), .InitParity({{{parity}}})
) u_model (
    .clk_i(CLKARDCLK), .addr_i({{ADDRBWRADDR[{top}:0], ADDRARDADDR[{top}:0]}}),
    .write_i({{WEBWE, {size}'b0, WEA}}), .clock_out_i({{REGCEB, REGCEAREGCE}}),
    .data_i({{DIBDI, DIADI}}), .parity_i({{DIPBDIP, DIPADIP}}),
    .data_o({{DOBDO, DOADO}}), .parity_o({{DOPBDOP, DOPADOP}})
);
always @(posedge CLKARDCLK)
    if (!(DOA_REG && DOB_REG && WRITE_MODE_A == "WRITE_FIRST" && WRITE_MODE_B == "WRITE_FIRST"
          && WRITE_WIDTH_B == READ_WIDTH_A && ENARDEN && ENBWREN && CLKBWRCLK
          && !(RSTRAMARSTRAM || RSTRAMB || RSTREGARSTREG || RSTREGB)))
        $fatal(1, "the model does not cover these settings");
endmodule
"""


def block_ram(name, size):
    """Yosys' ports and parameters around the model. `size` is the bytes on a port's pins."""

    def rows(prefix, count):
        return ", ".join(f"256'({prefix}_{row:02X})" for row in reversed(range(count)))

    shell = cells.black_box(name).removeprefix("(* blackbox *)").removesuffix("endmodule")
    data, parity = rows("INIT", 32 * size), rows("INITP", 4 * size)
    return shell + BLOCK_RAM.format(size=size, top=12 + size // 2, data=data, parity=parity)


def processor():
    """A bench with the ports of zpka_axi3, and a PS7 that passes them to the fabric by name."""
    source = (ROOT / "pl/rtl/zpka_axi3.sv").read_text()
    ports = re.findall(r"(input|output) +logic *(\[.*?\])? *(\w+)", source)
    pins = ["output [3:0] FCLKCLK, FCLKRESETN", "input [19:0] IRQF2P", "input MAXIGP0ACLK"]
    body = ["FCLKCLK = {3'b0, bench.bus_clk_i}", "FCLKRESETN = {3'b0, bench.rst_ni}"]
    body += ["bench.irq_o = IRQF2P[0]"]
    for direction, width, name in (port for port in ports if port[2].startswith("s_axi_")):
        pin = "MAXIGP0" + name.removeprefix("s_axi_").upper()
        to_fabric = direction == "input"
        pins += [f"{'output' if to_fabric else 'input'} {width} {pin}"]
        body += [f"{pin} = bench.{name}" if to_fabric else f"bench.{name} = {pin}"]
    return f"""
        module PS7({", ".join(pins)}); assign {", ".join(body)}; endmodule
        module bench({", ".join(map(" ".join, ports))});
            assign busy_o = 1;
            zpka_microzed u_fabric();
        endmodule
    """


def pll():
    """The simulation model ticks both clocks together."""
    shell = cells.black_box("PLLE2_ADV").removeprefix("(* blackbox *)").removesuffix("endmodule")
    return shell + "assign {CLKOUT0, LOCKED} = {bench.clk_i, 1'b1};\nendmodule"


def build(config, host):
    """Returns a copy of a host build that runs the netlist."""
    netlist = f"build/microzed/{config}/netlist.json"
    subprocess.run(["make", "-s", netlist, f"CONFIG={config}"], cwd=ROOT, check=True)
    folder = ROOT / "build/tests/netlist" / config
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(host / "lib", folder / "lib", ignore=shutil.ignore_patterns("*_model.so"))

    # Only names change: short ones, one for each bit, simulate faster.
    script = f"read_json {netlist}; splitnets; opt_clean -purge; rename -hide; rename -enumerate"
    script += f"; write_verilog -noattr {folder}/netlist.v"
    subprocess.run(["yosys", "-q", "-p", script], cwd=ROOT, check=True)
    models = [*map(cells.model, LOGIC), block_ram("RAMB18E1", 2), block_ram("RAMB36E1", 4)]
    (folder / "cells.sv").write_text("\n".join([*models, processor(), pll()]))

    command = "verilator --cc --exe --build --quiet --top-module bench --prefix Vzpka --no-timing"
    flags = ["-Wno-fatal", "-Wno-lint", "-Wno-style", "--x-initial", "0", "--x-assign", "0"]
    flags += [
        "-CFLAGS",
        f"-fPIC -fvisibility=hidden -DCLOCK_HZ=250000000 -I{ROOT}/build/pl/include",
    ]
    flags += [
        "-LDFLAGS",
        "-shared",
        "-MAKEFLAGS",
        "-s OPT_FAST=-O1",
        "-o",
        "../lib/libzpka_model.so",
    ]
    sources = ["netlist.v", "cells.sv", Path(__file__).with_name("block_ram_model.sv")]
    sources += [ROOT / "pl/sim/zpka_model.cpp"]
    subprocess.run([*command.split(), *flags, *sources], cwd=folder, check=True)
    return folder
