# SPDX-License-Identifier: MIT
"""The six algorithms and hardened RSA, at the registers."""

from dataclasses import replace
from random import Random

import pytest

from rtl.device_bench import exact
from support.keys import key_of_primes, rsa_key

from .jobs import BLINDING_BITS, DP, MODEXP_PROGRAMS, PRIVATE, QINV, SIX, modexp, rsa

KEY = key_of_primes(60, 60)
CRT = ["L2R-CRT", "BFR-CRT", "hardened"]
HARDENED = ["hardened", "hardened, no CRT"]
KEYS = {
    "p below q": key_of_primes(67, 69),
    "whole limbs": key_of_primes(68, 68, e=3),
    "long p": key_of_primes(230, 20, e=3),
    "long q": key_of_primes(20, 230, e=3),
    "long e": key_of_primes(50, 50, e=(1 << 89) - 1),
}


@pytest.mark.parametrize("algorithm", ["R2L", "MPL", "BFR"])
def test_powers(device, algorithm):
    rng = Random(algorithm)
    cases = [(3, 2, 1), (3, 0, 0), (9, 3, 2), (255, 254, 255), ((1 << 61) - 1, 5, 1 << 34)]
    for bits in (33, 34, 35, 163, 164, 400):
        modulus = rng.getrandbits(bits) | 1 << bits - 1 | 1
        cases += [(modulus, rng.getrandbits(3 * bits), rng.getrandbits(rng.choice([34, 68, 70])))]
    for modulus, base, exponent in cases:
        padded = (exponent, exponent.bit_length() + rng.choice([1, 2] if exponent == 0 else [0, 3]))
        ending = modexp(algorithm, modulus, *exact(base), padded, rng).run(device)
        assert (ending.outcome, ending.result) == ("OK", pow(base, exponent, modulus)), modulus


@pytest.mark.parametrize("algorithm", ["MPL", "BFR"])
def test_powers_modulo_the_longest_modulus(device, algorithm):
    """Only eight numbers and eight entries are apart at this length."""
    rng = Random(1)
    modulus, base = rng.getrandbits(8192) | 1 << 8191 | 1, rng.getrandbits(8192)
    job = modexp(algorithm, modulus, *exact(base, 11), rng)
    short_seed = [(5, 3)] if algorithm == "BFR" else []
    ending = replace(job, operands=job.operands[:3] + short_seed).run(device)
    assert (ending.outcome, ending.result) == ("OK", pow(base, 11, modulus))


@pytest.mark.parametrize("shape", KEYS)
@pytest.mark.parametrize("algorithm", [*CRT, "hardened, no CRT"])
def test_private_operations(device, algorithm, shape):
    key, rng = KEYS[shape], Random(shape)
    message = rng.randrange(key.n)
    ending = rsa(algorithm, key, message, rng).run(device)
    assert (ending.outcome, ending.result) == ("OK", pow(message, key.d, key.n))


@pytest.mark.parametrize("algorithm", [*CRT, "hardened, no CRT"])
def test_awkward_messages(device, algorithm):
    for message in KEY.awkward_messages():
        ending = rsa(algorithm, KEY, message, Random(message)).run(device)
        assert (ending.outcome, ending.result) == ("OK", pow(message, KEY.d, KEY.n))


@pytest.mark.long
@pytest.mark.parametrize(("algorithm", "bits"), [("hardened", 8192), ("hardened, no CRT", 4096)])
def test_the_longest_hardened_keys(device, algorithm, bits):
    key = rsa_key(bits, e=(1 << 255) - 19)
    job = rsa(algorithm, key, key.n // 3, Random(1))
    job.start(device)
    device.idle(10**8)
    ending = device.finish(bits)
    assert (ending.outcome, pow(ending.result, key.e, key.n)) == ("OK", key.n // 3)


@pytest.mark.parametrize("algorithm", HARDENED)
def test_the_blinded_exponent_has_room_for_the_largest_mask(device, algorithm):
    job = rsa(algorithm, KEY, 2, Random(1))
    for index in (-2, -3) if job.joined else (-2,):
        job = job.with_operand(index, (1 << BLINDING_BITS) - 1)
    assert job.run(device).result == pow(2, KEY.d, KEY.n)


@pytest.mark.parametrize("algorithm", HARDENED)
def test_hardened_rsa_scans_a_blinded_exponent(device, algorithm):
    job = rsa(algorithm, KEY, 2, Random(1))
    mask, length = job.operands[-3 if job.joined else -2]
    exponent, multiple = (KEY.d % (KEY.p - 1), KEY.p) if job.joined else (KEY.d, KEY.e * KEY.d)
    blinded = exponent - 1 + mask % (1 << BLINDING_BITS) * (multiple - 1)

    job.start(device)
    names = "u_sequencer.index_q", "u_sequencer.seeking_q"
    index, seeking = device.trace([device.variables[f"lane0.{name}"] for name in names], 10**5)
    scanned = "".join(str(value & 1) for value in index[1:][seeking[:-1] >> 4 == 1])
    assert f"{blinded:0{length}b}"[::-1] in scanned


@pytest.mark.parametrize("algorithm", SIX + PRIVATE)
def test_only_square_and_multiply_tells_keys_apart_by_time(device, algorithm):
    keys = [key_of_primes(40, 40, seed=seed) for seed in range(3)]
    assert len({key.n.bit_length() for key in keys}) == 1
    cycles = {rsa(algorithm, key, key.n // 3, Random(key.n)).run(device).cycles for key in keys}
    assert (len(cycles) > 1) == (algorithm in ("L2R", "R2L", "L2R-CRT"))


@pytest.mark.parametrize(
    ("algorithm", "outcome"),
    [
        ("L2R-CRT", "OK"),
        ("BFR-CRT", "OK"),
        ("default", "CHECK_FAILED"),
        ("hardened", "CHECK_FAILED"),
    ],
)
def test_only_the_public_exponent_finds_a_wrong_private_one(device, algorithm, outcome):
    job = rsa(algorithm, KEY, 2, Random(1)).with_operand(DP, KEY.crt_values()["dp"] ^ 4)
    assert job.run(device).outcome == outcome


@pytest.mark.parametrize("algorithm", CRT)
def test_a_wrong_inverse_is_a_bad_key(device, algorithm):
    job = rsa(algorithm, KEY, 2, Random(1)).with_operand(QINV, KEY.crt_values()["qinv"] ^ 4)
    ending = job.run(device)
    assert (ending.outcome, ending.result) == ("BAD_KEY", 0)


@pytest.mark.parametrize("algorithm", [*MODEXP_PROGRAMS, *CRT, "hardened, no CRT"])
def test_misshapen_jobs_are_refused(device, algorithm):
    job = rsa(algorithm, KEY, 2, Random(1))
    for change in (
        {"operands": job.operands[:-1]},
        {"operands": [*job.operands, (1, 1)]},
        {"joined": not job.joined},
    ):
        assert replace(job, **change).run(device).outcome == "BAD_JOB", change
