# SPDX-License-Identifier: MIT
"""The timing of each primitive, at speed grade -1, by the pin names that nextpnr's packer gives."""

import re
from dataclasses import dataclass, field
from functools import cache

from .xray import DATABASE, Arcs, Delay, read_arcs


@dataclass
class Model:
    """Pins are patterns. The clock pins of one cell all carry the same clock."""

    clock: str = ""
    through: dict[tuple[str, str], Delay] = field(default_factory=dict)
    launch: dict[str, Delay] = field(default_factory=dict)
    setup: dict[str, float] = field(default_factory=dict)
    hold: dict[str, float] = field(default_factory=dict)

    def check(self, arcs: Arcs, pins: dict[str, str]) -> Model:
        """Takes over setup and hold times. `pins` gives X-Ray's name for each pattern."""
        self.setup |= {pin: arcs.setup[name] for pin, name in pins.items()}
        self.hold |= {pin: arcs.hold[name] for pin, name in pins.items()}
        return self


def lookup(table: dict[str, float] | dict[str, Delay], pin: str) -> str | None:
    """The pattern of `table` that a pin matches."""
    return next((pattern for pattern in table if re.fullmatch(pattern, pin)), None)


def timings(file: str, cells: str) -> Arcs:
    return read_arcs(DATABASE / f"timings/{file}.sdf", cells)


def flip_flop() -> Model:
    # X-Ray's figures leave out the slice's own multiplexers. These include them, and are the worst
    # for any position in a slice that public Vivado reports show.
    return Model(
        clock="CK",
        launch={"Q": Delay(0.128, 0.337, 0.518)},
        setup={"D": 0.110, "CE": 0.205, "SR": 0.524},
        hold={"D": 0.270, "CE": 0.0, "SR": 0.0},
    )


def lut() -> Model:
    # The slower pins' own delays belong to the wiring, since the router picks the pin.
    arcs = timings("slicem", "LUT_OR_MEM[56]LRAM")
    return Model(through={pins: d for pins, d in arcs.paths.items() if pins[0] != "CLK"})


def lut_memory(kind: str) -> Model:
    arcs = timings("slicem", f"LUT_OR_MEM[56]{kind}")
    launch = {output: arcs.paths["CLK", output] for output in ("O5", "O6")}
    model = Model(clock="CLK", through=lut().through, launch=launch)
    return model.check(arcs, {pin: pin for pin in arcs.setup})


def carry() -> Model:
    # The other variants are for pins that the packer does not use, or add a load to these.
    left, right = (timings(f, "CARRY4(_O5|_LFF|_LBOTH)?").paths for f in ("slicel", "slicem"))
    return Model(through={pins: left[pins].spanning(right[pins]) for pins in left})


def dsp() -> Model:
    registered = "([AB]REG_1(_._INPUT_DIRECT)?|(C|M|OPMODE)REG_1|PREG_1(_USE.*_NO_PATDET)?)"
    arcs = timings("DSP_R", f"DSP48E1_{registered}")
    launch = {rf"{bus}\d+": arcs.paths["CLK", bus] for bus in ("P", "PCOUT")}
    return Model(clock="CLK", launch=launch).check(arcs, {rf"{n}\d*": n for n in arcs.setup})


def block_ram() -> Model:
    registered = "(|_ISFIFO_FALSE|.*RAMB18.DP_U_(WRITE_MODE_U_WF|DO._REG_U_1)_EN_ECC_READ_FALSE.*)"
    arcs = timings("BRAM_L", f"RAMBFIFO36E1{registered}")
    model = Model(
        clock="(REG)?CLK.*", launch={r"DOP?[AB]DOP?\d+": arcs.paths["CLKARDCLKU", "DOADOU"]}
    )
    pins = {r"ADDR(ARD|BWR)ADDR[LU]?\d+": "ADDRAU", r"DIP?[AB]DIP?\d+": "DIADIU"}
    return model.check(arcs, pins | {r"WE(A|BWE)[LU]?\d": "WEAU", "EN(ARD|BWR)EN[LU]?": "ENARDENU"})


def processor() -> Model:
    arcs, clock = timings("PSS2", "PS7"), "MAXIGP0ACLK"
    launch = {rf"{bus}\d*": delay for (source, bus), delay in arcs.paths.items() if source == clock}
    inputs = {rf"{bus}\d*": bus for bus in arcs.setup if bus.startswith("MAXIGP0")}
    return Model(clock=clock, launch=launch).check(arcs, inputs)


@cache
def models() -> dict[str, Model]:
    """By kind of cell. settings.py says which cells a kind covers."""
    return {
        "ff": flip_flop(),
        "lut": lut(),
        "lutram": lut_memory("LRAM"),
        "srl": lut_memory("SHFREG"),
        "carry": carry(),
        "dsp": dsp(),
        "bram": block_ram(),
        "pll": Model(clock="CLKIN1"),
        "ps": processor(),
    }
