# SPDX-License-Identifier: MIT
"""The rewrites that flatten logic and repeat flip-flops keep what every register computes."""

from collections import Counter
from itertools import count, product
from random import Random

import pytest

from pl.synth.fanout import MOST_LOADS, share_loads
from pl.synth.levels import limit_levels

CLOCK, OTHER_CLOCK, ENABLE, RESET = range(2, 6)
INPUTS = range(6, 14)


class Circuit:
    def __init__(self):
        self.fresh = count(INPUTS.stop)
        self.module = {"cells": {}, "ports": {}, "netnames": {}}

    def add(self, kind, init, output, **inputs):
        bit = next(self.fresh)
        self.module["netnames"][f"net{bit}"] = {"bits": [bit]}
        self.module["cells"][bit] = {
            "type": kind,
            "parameters": {"INIT": init},
            "port_directions": dict.fromkeys(inputs, "input") | {output: "output"},
            "connections": {pin: [source] for pin, source in (inputs | {output: bit}).items()},
        }
        return bit

    def lut(self, table, *inputs):
        pins = {f"I{i}": bit for i, bit in enumerate(inputs)}
        return self.add(f"LUT{len(inputs)}", f"{table:0{1 << len(inputs)}b}", "O", **pins)

    def register(self, bit, clock=CLOCK):
        return self.add("FDRE", "0", "Q", D=bit, C=clock, CE=ENABLE, R=RESET)

    def drivers(self):
        cells = self.module["cells"].values()
        return {c["connections"]["Q" if c["type"] == "FDRE" else "O"][0]: c for c in cells}

    def settled(self, outputs):
        """What the outputs come to hold, for each steady value of the inputs."""
        drivers = self.drivers()

        def value(bit, inputs):
            if bit in INPUTS:
                return inputs[bit - INPUTS.start]
            pins = drivers[bit]["connections"]
            if "D" in pins:
                return value(pins["D"][0], inputs)
            row = sum(value(pins[f"I{i}"][0], inputs) << i for i in range(len(pins) - 1))
            return int(drivers[bit]["parameters"]["INIT"][-1 - row])

        return [value(bit, row) for row in product((0, 1), repeat=len(INPUTS)) for bit in outputs]

    def levels(self, bit):
        cell = self.drivers().get(bit)
        if not cell:
            return 0
        sources = (bits[0] for pin, bits in cell["connections"].items() if pin[0] in "DI")
        return (cell["type"] != "FDRE") + max(map(self.levels, sources))


@pytest.mark.parametrize("seed", range(10))
def test_random_logic_keeps_its_function(seed):
    rng, circuit, signals = Random(seed), Circuit(), list(INPUTS)
    for _ in range(8):
        signals.append(circuit.lut(rng.getrandbits(8), signals[-1], *rng.sample(signals[:-1], 2)))
    outputs = [circuit.register(bit) for bit in signals[len(INPUTS) :]]
    before, levels = circuit.settled(outputs), sum(map(circuit.levels, outputs))
    limit_levels(circuit.module)
    assert circuit.settled(outputs) == before
    assert sum(map(circuit.levels, outputs)) < levels


def test_a_chain_becomes_two_levels_and_leaves_no_lut_behind():
    circuit, parity = Circuit(), INPUTS[0]
    for bit in INPUTS[1:]:
        parity = circuit.lut(0b0110, parity, bit)
    output = circuit.register(parity)
    limit_levels(circuit.module)
    assert circuit.levels(output) == 2
    assert len(circuit.module["cells"]) == 3


def copies_after_sharing(circuit, source):
    """The flip-flops that drive a crowd of gates, which `source` drove alone, and their loads."""
    gates = [circuit.lut(0b0110, source, INPUTS[0]) for _ in range(2 * MOST_LOADS + 1)]
    share_loads(circuit.module)
    return Counter(circuit.module["cells"][gate]["connections"]["I0"][0] for gate in gates)


def test_a_flip_flop_shares_its_loads_with_exact_twins():
    circuit = Circuit()
    loads = copies_after_sharing(circuit, circuit.register(circuit.lut(0b0010, *INPUTS[:2])))
    assert len(loads) == 3
    assert max(loads.values()) <= MOST_LOADS
    drivers = circuit.drivers()
    for copy in loads:
        pins = drivers[copy]["connections"]
        assert [pins[pin] for pin in ("C", "CE", "R")] == [[CLOCK], [ENABLE], [RESET]]
        feeder = drivers[pins["D"][0]]
        assert feeder["parameters"] == {"INIT": "0010"}
        assert feeder["connections"] == {"I0": [INPUTS[0]], "I1": [INPUTS[1]], "O": pins["D"]}


@pytest.mark.parametrize(("stages", "copies"), [(1, 1), (2, 1), (3, 3)])
def test_a_synchroniser_gets_no_twin(stages, copies):
    circuit = Circuit()
    signal = circuit.register(INPUTS[0], OTHER_CLOCK)
    for _ in range(stages):
        signal = circuit.register(signal)
    assert len(copies_after_sharing(circuit, signal)) == copies
