# SPDX-License-Identifier: MIT
"""Which cells the timing models cover. Any other primitive or setting stops the flow."""

import re

from . import FlowError
from .design import Cell

KINDS = {
    **dict.fromkeys("LUT1 LUT2 LUT3 LUT4 LUT5 LUT6".split(), "lut"),
    **dict.fromkeys(["FDRE", "FDSE"], "ff"),
    **dict.fromkeys(["RAMD32", "RAMD64E"], "lutram"),
    **dict.fromkeys(["SRL16E", "SRLC32E"], "srl"),
    **dict.fromkeys(["RAMB18E1", "RAMB36E1"], "bram"),
    **dict.fromkeys(["BUFGCTRL", "PSEUDO_GND", "PSEUDO_VCC"], "global"),
    "CARRY4": "carry",
    "DSP48E1": "dsp",
    "PLLE2_ADV": "pll",
    "PS7": "ps",
}

# Each setting that changes timing, with its default and the value that the model is for.
REQUIRED: dict[str, dict[str, tuple[int | str, int | str]]] = {
    "dsp": {
        **dict.fromkeys("AREG BREG CREG MREG PREG OPMODEREG".split(), (1, 1)),
        **dict.fromkeys(["A_INPUT", "B_INPUT"], ("DIRECT", "DIRECT")),
        "USE_DPORT": ("FALSE", "FALSE"),
        "USE_MULT": ("MULTIPLY", "MULTIPLY"),
        "USE_PATTERN_DETECT": ("NO_PATDET", "NO_PATDET"),
    },
    "bram": {
        **dict.fromkeys(["DOA_REG", "DOB_REG"], (0, 1)),
        **dict.fromkeys(["WRITE_MODE_A", "WRITE_MODE_B"], ("WRITE_FIRST", "WRITE_FIRST")),
        **dict.fromkeys(["EN_ECC_READ", "EN_ECC_WRITE"], ("FALSE", "FALSE")),
        **dict.fromkeys(["RAM_EXTENSION_A", "RAM_EXTENSION_B"], ("NONE", "NONE")),
    },
}
INVERTED_CLOCK = re.compile(r"IS_(C|W?CLK\w*)_INVERTED")

# The PS and the PLL take and give these with no relation to the fabric's clocks.
ASYNCHRONOUS = re.compile(r"IRQF2P\d+|FCLKRESETN\d|FCLKCLK\d|EMIOGPIO\w+|LOCKED|RST")


def kind_of(cell: Cell) -> str:
    if cell.type not in KINDS:
        raise FlowError(f"no timing data for {cell.type}, which {cell.name} is")
    return KINDS[cell.type]


def check_settings(cell: Cell) -> None:
    required = dict(REQUIRED.get(kind_of(cell), {}))
    required |= dict.fromkeys(filter(INVERTED_CLOCK.fullmatch, cell.parameters), (0, 0))
    for name, (default, covered) in required.items():
        if (value := cell.setting(name, default)) != covered:
            raise FlowError(
                f"no timing data for {cell.type} with {name}={value}, as in {cell.name}"
            )
