# SPDX-License-Identifier: MIT
"""`zpka bench` measures what it says. The limits themselves belong to `make bench`."""

import json
from random import Random

import pytest

from support.curve_families import one_of_each
from support.curves import named_curve
from support.families import Case, exact, random_case, random_modulus
from support.keys import rsa_key
from support.marks import quick_or_long
from support.tool import zpka

BUS_WORD_CYCLES = 40
CURVE_JOBS = {"ecdh-secp160r1": 1, "ecdsa-secp160r1": 2, "ecdsa-secp160r1-verify": 3}


def bench(*arguments, config="default"):
    done = zpka("bench", "--json", *arguments, config=config)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_latency_is_that_of_the_named_job(device):
    rng = Random(0)
    base, modulus = exact(rng, 258), random_modulus(rng, 258)
    expected = {
        "modexp258": device.modexp(base, exact(rng, 258), modulus),
        "ffdh258": device.modexp(base, exact(rng, 225), modulus),
        "rsa258-verify": device.modexp(base, 65537, modulus, public=True),
        "rsa258": device.rsa_private(rsa_key(258).fields(), (2).to_bytes(33)),
    }
    latencies = {name: row["latency_cycles"] for name, row in bench(*expected).items()}
    assert latencies == {name: result.cycles for name, result in expected.items()}


@pytest.mark.parametrize("name", ["modexp256", "rsa512-verify"])
def test_cycles_per_op_agrees_with_a_long_batch(device, name):
    """Timed from idle to idle, a batch also pays for filling the device, but only a little."""
    rng, public = Random(0), name.endswith("verify")
    cases = [
        Case(exact(rng, 512), 65537, random_modulus(rng, 512))
        if public
        else random_case(rng, 256, 256)
        for _ in range(48)
    ]
    before = device.counters().timer
    device.modexp_all(cases, public=public)
    batch = (device.counters().timer - before) % 2**32 / len(cases)
    assert 0.95 * batch <= bench(name)[name]["cycles_per_op"] <= 1.01 * batch


def test_a_single_unit_pays_for_its_bus_words():
    row = bench("modexp256", config="compact")["modexp256"]
    assert row["cycles_per_op"] >= row["latency_cycles"] + 4 * 256 // 32 * BUS_WORD_CYCLES


def test_smallest_sizes_as_a_table():
    names = ["rsa16", "rsa17", "rsa16-verify", "modexp2"]
    rows = [line.split() for line in zpka("bench", *names).stdout.splitlines()]
    assert rows[0] == ["operation", "latency_cycles", "cycles_per_op"]
    assert [name for name, latency, _ in rows[1:] if int(latency) > 0] == names


@pytest.mark.parametrize("name", quick_or_long(CURVE_JOBS, ["ecdsa-secp160r1"]))
def test_curve_latency_is_that_of_the_named_job(device, name):
    case = one_of_each(named_curve("secp160r1"))[CURVE_JOBS[name]]
    (cycles,) = device.check_curve_cases([case])
    assert bench(name)[name]["latency_cycles"] == pytest.approx(cycles, rel=0.01)
