# SPDX-License-Identifier: MIT
"""The rewrites that follow Yosys keep each delay and each function."""

import pytest

from pl.synth.carries import tighten
from pl.synth.refine import Netlist

IN, OUT, CLOCK, INNER = 2, 3, 4, 5


def cell(kind, outputs, init="", **inputs):
    directions = dict.fromkeys(inputs, "input") | dict.fromkeys(outputs, "output")
    connections = inputs | outputs
    entry = {"port_directions": directions, "connections": connections}
    return {"type": kind, "parameters": {"INIT": init}, **entry}


def refined(*cells):
    module = {
        "cells": dict(enumerate(cells)),
        "ports": {"out": {"bits": [OUT]}},
        "netnames": {"all": {"bits": [IN, OUT, CLOCK, INNER]}},
    }
    Netlist(module).refine()
    outputs = ((c, c["connections"].get(pin, [])) for c in module["cells"].values() for pin in "OQ")
    return {bit: driver for driver, bits in outputs for bit in bits}


def shift_register(stages, output, data, init=""):
    address = list(f"{stages - 1:05b}"[::-1])
    return cell("SRLC32E", output, init, A=address, D=[data], CLK=[CLOCK], CE=["1"])


def stages_before(drivers, bit):
    """The length of each register on the way to `bit`, last first. A flip-flop shows as FDRE."""
    while (driver := drivers.get(bit)) and "D" in (pins := driver["connections"]):
        yield int("".join(pins["A"][::-1]), 2) + 1 if "A" in pins else driver["type"]
        [bit] = pins["D"]


@pytest.mark.parametrize(
    ("stages", "init", "expected"), [(20, "0", ["FDRE", 19]), (1, "0", [1]), (20, "10", [20])]
)
def test_a_shift_register_ends_in_a_flip_flop_if_it_can(stages, init, expected):
    drivers = refined(shift_register(stages, {"Q": [OUT]}, IN, init))
    assert list(stages_before(drivers, OUT)) == expected


def test_a_cascade_becomes_the_last_tap():
    first, second = shift_register(8, {"Q31": [INNER]}, IN), shift_register(8, {"Q": [OUT]}, INNER)
    assert list(stages_before(refined(first, second), OUT)) == ["FDRE", 7, "FDRE", 31]


def test_a_sum_enters_a_shift_register_through_a_flip_flop():
    carry = cell("CARRY4", {"O": [INNER]}, S=["0"] * 4, DI=["0"] * 4)
    drivers = refined(carry, shift_register(5, {"Q": [OUT]}, INNER))
    assert list(stages_before(drivers, OUT)) == ["FDRE", 3, "FDRE"]


def test_an_inverter_repeats_the_lut_before_it():
    lut = cell("LUT2", {"O": [INNER]}, "1000", I0=[IN], I1=[CLOCK])
    drivers = refined(lut, cell("INV", {"O": [OUT]}, I=[INNER]))
    assert [drivers[bit]["parameters"]["INIT"] for bit in (INNER, OUT)] == ["1000", "0111"]
    assert drivers[OUT]["connections"] == {"I0": [IN], "I1": [CLOCK], "O": [OUT]}


def test_a_carry_chain_gets_its_own_copy_of_a_shared_lut():
    lut = cell("LUT2", {"O": [OUT]}, "0110", I0=[IN], I1=[CLOCK])
    carry = cell("CARRY4", {"O": [INNER]}, S=[OUT, "0", "0", "0"], DI=["0"] * 4)
    drivers = refined(lut, carry)
    own = carry["connections"]["S"][0]
    assert own != OUT
    assert drivers[own] == lut | {"connections": {"I0": [IN], "I1": [CLOCK], "O": [own]}}


def test_an_inverted_reset_comes_from_a_register_of_its_own():
    source = cell("FDRE", {"Q": [INNER]}, "0", D=[IN], R=[CLOCK], CE=["1"])
    inverter = cell("INV", {"O": [99]}, I=[INNER])
    drivers = refined(source, inverter, cell("FDRE", {"Q": [OUT]}, "0", D=[IN], R=[99], CE=["1"]))
    twin = drivers[99]
    assert (twin["type"], twin["parameters"], twin["connections"]["S"]) == (
        "FDSE",
        {"INIT": "1"},
        [CLOCK],
    )
    assert drivers[twin["connections"]["D"][0]] is inverter
    assert inverter["connections"]["I"] == [IN]


def tightened(*cells):
    ports, names = {"out": {"bits": [OUT]}}, {"all": {"bits": list(range(2, 20))}}
    netlist = Netlist({"cells": dict(enumerate(cells)), "ports": ports, "netnames": names})
    tighten(netlist)
    return list(netlist.cells.values())[len(cells) :]


@pytest.mark.parametrize("shared", [True, False])
def test_a_lut5_passes_on_its_own_pin_to_the_chain(shared):
    lut = cell("LUT5", {"O": [INNER]}, "0", **{f"I{pin}": [10 + pin] for pin in range(5)})
    generate = 12 if shared else IN
    carry = cell("CARRY4", {"O": [6, 7, 8, OUT]}, S=[INNER, *"000"], DI=[generate, *"000"])
    added = tightened(lut, carry)
    if shared:
        [buffer] = added
        assert buffer["parameters"] == {"INIT": "10"}
        assert buffer["connections"] == {"I0": [generate], "O": carry["connections"]["DI"][:1]}
    else:
        assert (added, carry["connections"]["DI"][0]) == ([], generate)
