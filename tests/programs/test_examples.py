# SPDX-License-Identifier: MIT
"""The example programs, against Python's integers."""

import pytest

from support.curves import named_curve
from support.primes import random_prime

from . import EXAMPLES

PAPERS_CYCLES = 1_560_000


def passes(n, a):
    s = ((n - 1) & (1 - n)).bit_length() - 1
    d = (n - 1) >> s
    return pow(a, d, n) == 1 or any(pow(a, d << i, n) == n - 1 for i in range(s))


def test_miller_rabin(zpka, rng):
    primes = [5, 65537, 2**64 - 2**32 + 1, random_prime(rng, 256)]
    # A square, Carmichael numbers, strong pseudoprimes and a Fermat number.
    composites = [9, 561, 1729, 2047, 3215031751, 2**64 + 1, primes[-1] * 65537]
    runs = [{"n": n, "a": a} for n in primes + composites for a in (2, 3, rng.randrange(2, n - 1))]
    results = zpka.Program.load(EXAMPLES / "miller-rabin.zp").run_many(runs)
    assert [result["passed"] for result in results] == [passes(**run) for run in runs]


@pytest.mark.parametrize("bits", [32, 192, pytest.param(2048, marks=pytest.mark.long)])
def test_paillier(zpka, rng, bits):
    encrypt, add, decrypt = (
        zpka.Program.load(EXAMPLES / f"paillier-{step}.zp")
        for step in ("encrypt", "add", "decrypt")
    )
    p, q = random_prime(rng, bits // 2), random_prime(rng, bits // 2)
    n, phi = p * q, (p - 1) * (q - 1)
    runs = [{"n": n, "m": m, "r": rng.randrange(1, n)} for m in (0, n - 1, rng.randrange(n))]
    ciphers = [result["c"] for result in encrypt.run_many(runs)]
    assert ciphers == [pow(n + 1, run["m"], n * n) * pow(run["r"], n, n * n) % n**2 for run in runs]

    ciphers[2] = add.run(n=n, a=ciphers[1], b=ciphers[2])["c"]
    key = {"n": n, "phi": phi, "mu": pow(phi, -1, n)}
    messages = [result["m"] for result in decrypt.run_many(key | {"c": c} for c in ciphers)]
    assert messages == [0, n - 1, (runs[2]["m"] - 1) % n]


@pytest.fixture
def curve():
    return named_curve("secp160r1")


@pytest.fixture
def multiply(zpka, curve, cycles_of):
    program = zpka.Program.load(EXAMPLES / "ecc160.zp")

    def run(k, point=curve.g):
        result, cycles = cycles_of(program, p=curve.p, a=curve.a, k=k, x=point[0], y=point[1])
        return (result["rx"], result["ry"]), cycles

    return run


def test_ecc160(curve, multiply, rng):
    point = curve.point_from(rng.randrange(curve.p))
    for k in (1, 2, 3, curve.n - 1, rng.randrange(curve.n)):
        assert multiply(k, point)[0] == curve.multiply(k, point)


def test_ecc160_beats_the_paper_and_shows_its_scalar(curve, multiply):
    """A scalar of 160 bits has 80 ones on average."""
    scalars = {"fewest": 2**159, "average": int("10" * 80, 2), "most": 2**160 - 1}
    cycles = {}
    for name, k in scalars.items():
        result, cycles[name] = multiply(k)
        assert result == curve.multiply(k, curve.g)
    print(f"ecc160.zp: {cycles}; the paper: {PAPERS_CYCLES}")
    assert cycles["fewest"] < cycles["average"] < cycles["most"] < PAPERS_CYCLES


def test_ecc160_rejects_its_exceptional_cases(zpka, curve, multiply):
    """No bit to start from; a result at infinity; adding equal points; adding to infinity."""
    for k in (0, curve.n, curve.n + 2, 2 * curve.n + 1):
        with pytest.raises(zpka.RejectedError):
            multiply(k)
