# SPDX-License-Identifier: MIT
"""Cycle counts depend on declared lengths, and on no secret's value."""

from random import Random

import pytest

from support import curve_families
from support.curve_families import awkward_keys
from support.curves import named_curve
from support.families import Case, exact, random_modulus, to_bytes
from support.keys import RsaKey, rsa_key, shaped_key


def extremes(rng, length):
    bits = 8 * length
    return [0, 1, 1 << (bits - 1), (1 << bits) - 1, rng.getrandbits(bits)]


def of_lengths(base, exponent, modulus, lengths):
    padding = [n - len(to_bytes(value)) for n, value in zip(lengths, (base, exponent), strict=True)]
    return Case(base, exponent, modulus, (*padding, 0))


@pytest.mark.parametrize(
    ("bits", "base_length", "exponent_length"),
    [(61, 8, 1), (61, 8, 130), (255, 32, 16), (256, 80, 4), (1024, 128, 3)],
)
def test_exponentiation(exponentiator, bits, base_length, exponent_length):
    rng, lengths = Random(bits), (base_length, exponent_length)
    base, exponent = (exact(rng, 8 * length) for length in lengths)
    modulus = random_modulus(rng, bits)
    jobs = [(base, other, modulus) for other in extremes(rng, exponent_length)]
    jobs += [(other, exponent, modulus) for other in [*extremes(rng, base_length), modulus]]
    jobs += [(base, exponent, other) for other in ((1 << bits) - 1, (1 << (bits - 1)) + 1)]
    assert len(set(exponentiator.check([of_lengths(*job, lengths) for job in jobs]))) == 1


def test_the_declared_length_sets_the_time(exponentiator):
    short, padded = exponentiator.check([Case(5, 3, 1009), Case(5, 3, 1009, (0, 8, 0))])
    assert short < padded


@pytest.mark.parametrize("exponentiator", ["coprocessor"], indirect=True)
def test_a_public_exponent_shows_but_its_base_does_not(exponentiator):
    rng = Random(0)
    modulus = random_modulus(rng, 256)
    bases = [of_lengths(base, 65537, modulus, (32, 3)) for base in extremes(rng, 32)]
    (sparse,) = set(exponentiator.check(bases, public=True))
    (dense,) = exponentiator.check([of_lengths(2, 131071, modulus, (32, 3))], public=True)
    assert sparse < dense


def signing_cycles(device, key, message):
    """With every secret as long as its prime, or as n."""
    size = len(to_bytes(key.n))
    lengths = {"n": size, "d": size, "e": len(to_bytes(key.e))}
    fields = {name: v.to_bytes(lengths.get(name, size // 2)) for name, v in key.fields().items()}
    result = device.rsa_private(fields, message.to_bytes(size))
    assert result.value == pow(message, key.d, key.n)
    return result.cycles


@pytest.mark.parametrize("has_crt", [True, False], ids=["crt", "plain"])
def test_rsa_keys_and_messages(device, has_crt):
    keys = [rsa_key(512, seed=seed) for seed in range(3)]
    keys = [RsaKey(key.primes[::order], has_crt=has_crt) for key in keys for order in (1, -1)]
    jobs = [(key, Random(key.p).randrange(key.n)) for key in keys]
    jobs += [(keys[0], message) for message in keys[0].awkward_messages()]
    assert len({signing_cycles(device, key, message) for key, message in jobs}) == 1


def test_short_crt_values_do_not_show(device):
    """Even if the caller strips their leading zeros, as OpenSSL's bignums do."""
    short = shaped_key("short-dp-dq")
    usual = rsa_key(1024, e=short.e)
    assert len({device.rsa_private(key.fields(), 2).cycles for key in (short, usual)}) == 1


@pytest.mark.parametrize("hardened", [False, True], ids=["plain", "hardened"])
@pytest.mark.parametrize("operation", ["public_key", "ecdh", "sign"])
def test_curve_secrets(device, operation, hardened):
    """Even if the caller strips their leading zeros."""
    curve, rng = named_curve("secp160r1"), Random(0)
    keys = awkward_keys(curve)
    others = {
        "public_key": lambda: (),
        "ecdh": lambda: (curve.point_from(rng.randrange(curve.p)),),
        "sign": lambda: (rng.randbytes(32), rng.choice(keys)),
    }[operation]
    if hardened:
        device.call("harden")
    jobs = [getattr(curve_families, operation)(curve, key, *others()) for key in keys]
    assert len(set(device.check_curve_cases(jobs))) == 1


def test_x25519_secrets(device):
    rng = Random(0)
    keys = [key.to_bytes(32) for key in extremes(rng, 32)]
    jobs = [curve_families.xdh(key, rng.randbytes(32)) for key in keys]
    assert len(set(device.check_curve_cases(jobs))) == 1
