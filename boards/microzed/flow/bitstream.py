# SPDX-License-Identifier: MIT
"""Completes nextpnr's list of features, and turns it into a .bit file and back."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

from . import features
from .design import Cell, Design
from .features import Bit, Feature
from .xray import DATABASE, PART, TOOLS, tile_at

PART_FILE = f"--part_file={DATABASE / PART / 'part.yaml'}"

# By the PLL's multiplier: its lock detector's delay and its loop filter, from Xilinx's XAPP888.
PLL_SETTINGS = {5: (14, 0b0111_1011_00), 6: (17, 0b1101_0111_00)}
PLL_LOCK_COUNTS = 1000 << 20 | 1001 << 10 | 1


def switch_features(design: Design) -> Iterator[Feature]:
    """The switches of all routes that are set by bits of their own."""
    for net in design.nets:
        for switch in net.switches():
            place, driven, driver = switch.split("/")
            tile, tile_type = tile_at(place)
            pattern = features.patterns(tile_type).get(name := f"{driven}.{driver}")
            if pattern and pattern.ones:
                yield tile, name


def halves(ram: Cell) -> list[str]:
    return ["RAMB18_Y0", "RAMB18_Y1"] if ram.type == "RAMB36E1" else [f"RAMB18_Y{ram.bel[-10]}"]


def block_ram_features(ram: Cell) -> Iterator[str]:
    """What Vivado sets for these settings, as F4PGA records it, and nextpnr leaves out."""
    simple = ram.setting("RAM_MODE", "TDP") == "SDP"
    for half in halves(ram):
        yield f"{half}.ZINV_REGCLKARDRCLK"
        if simple:
            yield from (f"{half}.WRITE_MODE_{port}_NO_CHANGE" for port in "AB")
        else:
            yield f"{half}.ZINV_REGCLKB"
    for width in ("READ_WIDTH_A", "READ_WIDTH_B", "WRITE_WIDTH_A", "WRITE_WIDTH_B"):
        if ram.type == "RAMB36E1" and ram.setting(width, 0) in (1, 9):
            yield f"RAMB36.BRAM36_{width}_1"


def pll_tables(pll: Cell) -> dict[str, int]:
    """nextpnr writes those for a multiplier of 8, whatever it is."""
    delay, loop_filter = PLL_SETTINGS[int(pll.setting("CLKFBOUT_MULT", 0))]
    return {"LKTABLE": delay << 35 | delay << 30 | PLL_LOCK_COUNTS, "TABLE": loop_filter}


def complete(design: Design, fasm: str) -> set[Feature]:
    required = (DATABASE / PART / "required_features.fasm").read_text()
    found = {*features.parse(fasm), *features.parse(required)}
    # nextpnr writes no switch of a DSP tile, though some of them tie pins high or low.
    found.update(switch for switch in switch_features(design) if switch[0].startswith("DSP"))
    for ram in (cell for cell in design.cells if cell.type.startswith("RAMB")):
        found.update((tile_at(ram.bel)[0], name) for name in block_ram_features(ram))
    for pll in (cell for cell in design.cells if cell.type == "PLLE2_ADV"):
        for table, value in pll_tables(pll).items():
            for bit in range(40):
                feature = tile_at(pll.bel)[0], f"PLLE2_ADV.{table}[{bit}]"
                (found.add if value >> bit & 1 else found.discard)(feature)
    return found


def write(bits: set[Bit], path: Path) -> None:
    frames = path.with_suffix(".frames")
    frames.write_text(features.frames_text(bits))
    files = [f"--frm_file={frames.name}", f"--output_file={path.name}"]
    command = [str(TOOLS / "bin/xc7frames2bit"), PART_FILE, f"--part_name={PART}", *files]
    subprocess.run(command, cwd=path.parent, check=True)


def read(path: Path) -> set[Bit]:
    command = [str(TOOLS / "bin/bitread"), PART_FILE, "-y", "-z", str(path)]
    lines = subprocess.check_output(command, text=True).splitlines()
    fields = (line.split("_") for line in lines if line.startswith("bit_"))
    return {(int(frame, 16), 32 * int(word) + int(bit)) for _, frame, word, bit in fields}
