# SPDX-License-Identifier: MIT
"""The RNS unit behind a pair of lanes, through the registers: what the driver never sends."""

import ctypes
from random import Random

import pytest
from device_bench import exact

from pl.rns.bases import design_named

DESIGN = design_named("sbmm-192")
CURVE = DESIGN.curve
P = CURVE.p
UNIT = 2


@pytest.fixture
def make(devices):
    return lambda: devices(cells=1, rns=DESIGN.name)


def ladder(scale, key):
    return [(value, 192) for value in (P, CURVE.a, CURVE.b, CURVE.x, CURVE.y, scale)] + [(key, 40)]


def test_it_describes_itself_and_runs_beside_a_lane(make):
    device = make()
    fields = "rowers channel_bits single_base max_bits".split()
    assert [device.field("rns", field) for field in fields] == [6, 16, 1, 192]
    for index in range(16):
        device.write("selected", index)
        assert device.read("rns_prime") == P >> 32 * index & 0xFFFFFFFF

    for unit in (0, UNIT):
        device.start("MODEXP", exact(P, P - 5, 77), unit)
    # Past its end a result is zeros.
    assert [device.finish(2000, unit).result for unit in (0, UNIT)] == [pow(-5, 77, P)] * 2


@pytest.mark.parametrize(
    ("program", "operands"),
    [
        ("MODEXP", []),
        ("MODEXP", exact(P, 2)),
        ("MODEXP", exact(P, 2, 3, 4)),
        ("MODEXP", exact(P, *range(10))),
        ("MODEXP", exact(P - 1, 2, 3)),
        ("MODEXP", exact(P >> 1 | 1, 2, 3)),
        ("MODEXP", [(P >> 1 | 1, 192), *exact(2, 3)]),
        ("MODEXP", [*exact(P, 2), (3, 193)]),
        ("MODEXP", [*exact(P), (2, 5000), *exact(3)]),
        ("RNS_LADDER", exact(P, 2, 3)),
        ("RNS_LADDER", [*ladder(1, 1), (1, 1)]),
        ("MODEXP_BFR", exact(P, 2, 3)),
        ("USER", ladder(1, 1)),
    ],
)
def test_a_bad_job_ends_at_once_and_harms_no_other(make, program, operands):
    device = make()
    ending = device.job(program, operands, UNIT, bits=192)
    assert (ending.outcome, ending.result) == ("BAD_JOB", 0)
    assert ending.cycles < 10
    assert device.job("MODEXP", exact(P, 2, 3), UNIT).result == 8


@pytest.mark.parametrize("bit", [1, 5, 6, 100, 190])
def test_the_fabric_itself_refuses_another_modulus(make, bit):
    ending = make().job("MODEXP", exact(P ^ 1 << bit, 2, 3), UNIT)
    assert (ending.outcome, ending.result) == ("BAD_KEY", 0)


def differing(states):
    return {index for index, values in enumerate(zip(*states, strict=True)) if len(set(values)) > 1}


@pytest.mark.parametrize("cycles", [0, 3000, 30_011, None])
def test_clear_leaves_no_trace(make, cycles):
    fresh, used, wiped = [], [], []
    for rng in map(Random, (1, 2)):
        device = make()
        fresh.append(device.all_bits())
        device.start("RNS_LADDER", ladder(rng.randrange(P), rng.getrandbits(40)), UNIT)
        if cycles is None:
            assert device.finish(64, UNIT).result
        else:
            device.idle(cycles)
        used.append(device.all_bits())
        device.write("clear")
        device.read("done")
        device.settle()
        wiped.append(device.all_bits())
        assert device.job("MODEXP", exact(P, 2, 3), UNIT).result == 8
    # Two fresh models differ in the simulator's own pointers.
    assert differing(used) - differing(fresh)
    assert differing(wiped) <= differing(fresh)


def test_a_flipped_bit_in_mid_ladder_gives_no_wrong_result(make):
    def halfway(scale):
        device = make()
        fresh = device.all_bits()
        device.start("RNS_LADDER", ladder(scale, 0xC0FFEE1234), UNIT)
        device.idle(30_000)
        return device, fresh, device.all_bits()

    # What changes with the projective scale is the ladder's working state.
    devices, fresh, running = zip(halfway(3**100), halfway(5**70), strict=True)
    right = devices[0].finish(192, UNIT)
    outcomes = set()
    for place in Random(0).sample(sorted(differing(running) - differing(fresh)), 12):
        device, *_ = halfway(3**100)
        start = device.bench.bench_state(device.model, ctypes.byref(ctypes.c_size_t()))
        ctypes.c_uint8.from_address(start + place).value ^= 1
        ending = device.finish(192, UNIT)
        assert ending == right or (ending.outcome, ending.result) == ("CHECK_FAILED", 0)
        outcomes.add(ending.outcome)
    assert right.outcome == "OK"
    assert "CHECK_FAILED" in outcomes
