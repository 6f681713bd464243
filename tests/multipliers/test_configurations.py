# SPDX-License-Identifier: MIT
"""Each full-width configuration runs real jobs, through the driver's core and libzpka."""

from ctypes import byref
from dataclasses import replace
from random import Random

import pytest

from engine.harness import software
from engine.key_files import write_key
from support import curve_families
from support.curves import named_curve
from support.families import FAMILIES, Case, Datapath, at_lengths, cases, random_case
from support.keys import SHAPES, key_of_primes, rsa_key, shaped_key
from support.libzpka import (
    ALGORITHMS,
    PUBLIC_EXPONENT,
    Device,
    ZpkaError,
    dirty_buffer,
    key_struct,
    modexp_job,
    number,
)

from .builds import CONFIGS, FULL_BITS, SMALL_BITS, host_build, on

ONE = ["malu"]  # For what does not depend on the core.


def datapath(bits):
    steps = ((34, 50), (24, 29), (32, 0))
    return Datapath(bits, (17, 24, 32, 34), lambda bits: 24 * -(-(bits + 29) // 24), steps)


def longest(case):
    return max(value.bit_length() for value in (case.base, case.exponent, case.modulus))


def check(device, chosen, public=False):
    """Both lanes are kept at work, so they contend for the core."""
    before = device.counters().jobs
    for case, result in zip(chosen, device.modexp_all(chosen, public=public), strict=True):
        assert result.output == case.expected(), case
    assert device.counters().jobs - before == len(chosen) > 0


def check_key(device, key):
    message = Random(key.n).randrange(key.n)
    result = device.rsa_private(key.fields(), message)
    assert result.value == pow(message, key.d, key.n)
    return result.cycles


def refusal(action, *arguments):
    with pytest.raises(ZpkaError) as caught:
        action(*arguments)
    return caught.value.verdict


@on(CONFIGS, SMALL_BITS)
def test_a_sample_of_every_family(device, config, bits):
    rng, chosen = Random(config), []
    for family in FAMILIES:
        fitting = [case for case in cases(family, datapath(bits)) if longest(case) <= bits]
        chosen += rng.sample(fitting, 2)
    check(device, chosen)


@pytest.mark.long
@on(CONFIGS, SMALL_BITS)
@pytest.mark.parametrize("family", FAMILIES)
def test_family(device, bits, family):
    fitting = [case for case in cases(family, datapath(bits)) if longest(case) <= bits]
    check(device, fitting)
    check(device, fitting[::7], public=True)


@on(CONFIGS, FULL_BITS)
def test_the_families_cases_that_need_the_full_width(device, bits):
    every = (case for family in FAMILIES for case in cases(family, datapath(bits)))
    check(device, [case for case in every if longest(case) > SMALL_BITS])


@on(CONFIGS, FULL_BITS)
def test_the_last_boundaries(device, bits):
    lengths = [length for length in datapath(bits).boundaries() if length > bits - 60]
    check(device, [Case(c.base, 3, c.modulus) for c in at_lengths(Random(0), lengths)], public=True)


def sign_through(engine, key_bits):
    sign = ["dgst", "-sha256", "-sign", write_key(engine.directory / "key", rsa_key(key_bits))]
    outcome = engine.openssl(*sign, data=b"message")
    assert outcome.output == software(*sign, data=b"message"), outcome.errors
    return outcome


@pytest.mark.parametrize(
    ("config", "bits"),
    [(config, SMALL_BITS) for config in CONFIGS]
    + [pytest.param(config, FULL_BITS, marks=pytest.mark.long) for config in CONFIGS],
)
def test_the_engine_signs(engine, config, bits):
    key_bits = bits // 512 * 512
    outcome = sign_through(engine.strict(), key_bits)
    print(f"{config}: RSA-{key_bits} in {outcome.cycles:,} cycles")
    assert outcome.counts == (1, 0)
    assert outcome.cycles > key_bits**2 // 16


@on(ONE, SMALL_BITS)
def test_the_engine_leaves_a_longer_key_to_software_unless_strict(engine):
    assert sign_through(engine, 768).counts == (0, 1)
    sign = ["dgst", "-sha256", "-sign", engine.directory / "key"]
    engine.strict().openssl(*sign, data=b"message").assert_refused("long")


@on(ONE, SMALL_BITS)
def test_the_device_states_its_limit_and_refuses_past_it(device, bits):
    info = device.info()
    assert (info.lanes, info.cells, info.modexp_max_bits, info.rsa_max_bits) == (2, 0, bits, bits)
    before, long = device.counters().jobs, 1 << bits | 1
    assert refusal(device.modexp, long, 3, 5) == "TOO_LONG base"
    assert refusal(device.modexp, 2, long, 5) == "TOO_LONG exponent"
    assert refusal(device.modexp, 2, 3, long) == "TOO_LONG modulus"
    assert refusal(device.rsa_private, rsa_key(bits + 1).fields(), 2) == "TOO_LONG n"
    assert device.counters().jobs == before


@pytest.mark.long
@on(ONE, SMALL_BITS)
def test_hardened_keys_need_room_for_their_masks(device, bits):
    device.call("harden")
    for key_bits, make_key in (
        (bits - 68 - 17, lambda length: replace(rsa_key(length), has_crt=False)),
        (bits - 68, lambda length: key_of_primes(length, 60)),
    ):
        check_key(device, make_key(key_bits))
        assert refusal(check_key, device, make_key(key_bits + 1)) == "TOO_LONG n"


@pytest.mark.long
@on(CONFIGS, SMALL_BITS)
def test_awkward_keys(device, bits):
    plain = replace(rsa_key(256), has_crt=False)
    keys = [rsa_key(bits), key_of_primes(90, 200), key_of_primes(200, 90, e=3), plain]
    for key in (*keys, rsa_key(129, e=2**61 - 1), key_of_primes(86, 86, 86)):
        check_key(device, key)


@pytest.mark.long
@on(CONFIGS, SMALL_BITS)
@pytest.mark.parametrize("hardened", [False, True])
def test_awkward_messages(device, hardened):
    key = rsa_key(64)
    if hardened:
        device.call("harden")
    for message in key.awkward_messages():
        assert device.rsa_private(key.fields(), message).value == pow(message, key.d, key.n)


@on(ONE, FULL_BITS)
@pytest.mark.parametrize("shape", [shape for shape in SHAPES if shape != "2050-bits"])
def test_every_shape_of_key(device, shape):
    check_key(device, shaped_key(shape))


@pytest.mark.long
@on(ONE, SMALL_BITS)
@pytest.mark.parametrize("name", ALGORITHMS)
def test_every_algorithm(device, name):
    key, flags = rsa_key(256), ALGORITHMS[name] | PUBLIC_EXPONENT
    if name.endswith("CRT"):
        result = device.rsa_experiment(key.fields(), 5, flags)
    else:
        result = device.modexp(5, key.d, key.n, flags=flags)
    assert result.value == pow(5, key.d, key.n)


@pytest.mark.long
@on(CONFIGS, SMALL_BITS)
def test_a_share_of_every_curve_family(device, config):
    """A case takes seconds, so the cores deal them out."""
    curve = named_curve("secp160r1")
    every = [case for family in curve_families.FAMILIES.values() for case in family(curve)]
    device.check_curve_cases(every[CONFIGS.index(config) :: len(CONFIGS)])


@pytest.mark.long
@on(ONE, SMALL_BITS)
@pytest.mark.parametrize("name", ["p256", "p384", "p521"])
def test_longer_curves(device, name):
    device.check_curve_cases(curve_families.one_of_each(named_curve(name)))


@pytest.mark.long
@on(ONE, SMALL_BITS)
def test_the_least_width_holds_a_hardened_p521_signature(device):
    device.call("harden")
    device.check_curve_cases([curve_families.sign(named_curve("p521"), 2**520, b"digest", 3**300)])


@pytest.mark.long
@on(ONE, SMALL_BITS)
def test_the_self_test_passes(device):
    before = device.counters().jobs
    device.call("selftest")
    assert device.counters().jobs > before


@pytest.mark.long
@on(ONE, SMALL_BITS)
def test_x25519(device):
    rng = Random(0)
    device.check_curve_cases([curve_families.xdh(rng.randbytes(32), rng.randbytes(32))])


@on(CONFIGS, SMALL_BITS)
def test_time_depends_on_the_lengths_alone(device):
    rng = Random(0)
    chosen = [random_case(rng, 64, 24) for _ in range(3)] + [Case(1 << 63, 1 << 23, 1 << 63 | 1)]
    operands = [(case.base.to_bytes(8), case.exponent, case.modulus) for case in chosen]
    assert len({device.modexp(*each).cycles for each in operands}) == 1
    assert len({check_key(device, rsa_key(64, seed=seed)) for seed in range(3)}) == 1


@pytest.mark.long
@on(["systolic"], SMALL_BITS)
def test_a_short_modulus_meets_its_deadline_beside_the_longest(device, bits):
    rng = Random(0)
    check(device, [random_case(rng, bits, 400), random_case(rng, 8, 400)])


@on(CONFIGS, SMALL_BITS)
def test_a_client_that_leaves_in_mid_job_harms_no_other(device, config, bits):
    rng = Random(config)
    abandoned, output = modexp_job(random_case(rng, bits, bits).operands()), dirty_buffer(bits)
    before = device.counters().jobs
    with Device(host_build(config, bits)) as other:
        other.call("submit_modexp", byref(abandoned), output, None)
        check(device, [random_case(rng, 40)])
    check(device, [random_case(rng, 40) for _ in range(2)])
    assert device.counters().jobs - before == 3
    assert device.counters().resets == 0


@on(CONFIGS, SMALL_BITS)
def test_queued_signatures_with_one_key(device):
    """The lanes keep the key between them, so the core is not wiped either."""
    key, outputs = rsa_key(128), [dirty_buffer(16) for _ in range(4)]
    fields = key_struct(key.fields())

    def submit(index):
        device.call("submit_rsa_private", fields, number(index + 2), outputs[index], index)
        return True

    assert {job.status for job in device.keep_full(len(outputs), submit).values()} == {0}
    signatures = [int.from_bytes(output.raw) for output in outputs]
    assert [pow(signature, key.e, key.n) for signature in signatures] == [2, 3, 4, 5]
