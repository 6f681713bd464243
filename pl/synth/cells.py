# SPDX-License-Identifier: MIT
"""The 7-series primitives that the RTL instantiates, cut from Yosys' own library.

Neither read_slang nor Verilator accepts that library whole. Run this to print them as black boxes.
"""

import re
import subprocess
from pathlib import Path

PRIMITIVES = ("BUFG", "DSP48E1", "PLLE2_ADV", "RAMB18E1", "RAMB36E1")


def model(name: str) -> str:
    """The module without its timing. DSP48E1 works; the block RAMs have no behaviour."""
    data = subprocess.check_output(["yosys-config", "--datdir"], text=True).strip()
    library = "".join(Path(data, f"xilinx/cells_{part}.v").read_text() for part in ("sim", "xtra"))
    [module] = re.findall(rf"^module {name}\b.*?^endmodule\n", library, re.DOTALL | re.MULTILINE)
    return re.sub(r"\bspecify\b.*?\bendspecify\b", "", module, flags=re.DOTALL)


def black_box(name: str) -> str:
    ports, body = model(name).split(");", 1)
    declared = re.findall(r"^ *(?:parameter(?! real)|input|output) .*;", body, re.MULTILINE)
    return "\n".join([f"(* blackbox *) {ports});", *declared, "endmodule"])


if __name__ == "__main__":
    print("\n".join(map(black_box, PRIMITIVES)))
