# SPDX-License-Identifier: MIT
"""The patched libgcrypt, through its public interface, beside Python and Debian's own build."""

import re
import subprocess
from dataclasses import replace
from random import Random

import pytest

from boards.virtual.machine import BUILD
from gcrypt.harness import client_on, key, powm, raw, sexp
from support.binding import REBIND, UNBIND
from support.keys import rsa_key, shaped_key
from support.primes import is_prime, random_prime
from support.shapes import JUST_ABOVE, JUST_BELOW, TRIES, power_of, quietest

BASE, EXPONENT, MODULUS = POWER = power_of(512, 128)
NO_DEVICE = "ZPKA_DEVICE=/nonexistent"


@pytest.fixture
def client(board, cross_compile):
    return client_on(board, cross_compile)


@pytest.fixture
def each_client(each_board, cross_compile):
    return client_on(each_board, cross_compile)


def test_powers_equal_pythons(each_client):
    powers = [
        POWER,
        power_of(521, 521),
        power_of(256, 512),
        power_of(1024, 17),
        (0, EXPONENT, MODULUS),
        (2, EXPONENT, MODULUS),
        (MODULUS, EXPONENT, MODULUS),
        (MODULUS**2 - 2, EXPONENT, MODULUS),
    ]
    answers = each_client.ask(powm(*power, secure=i % 2) for i, power in enumerate(powers))
    assert [(*a.values, *a.counts) for a in answers] == [(pow(*p), 1, 0) for p in powers]


def test_what_the_device_cannot_take_is_left_to_libgcrypt_and_counted(client):
    commands = [
        powm(BASE, EXPONENT, MODULUS + 1),
        powm(-BASE, EXPONENT | 1, MODULUS),
        powm(BASE, -EXPONENT, MODULUS),
        powm(*power_of(8193, 5)),
        powm(*power_of(64, 8193)),
    ]
    expected = [(a.text, (0, 1)) for a in client.ask(commands, library="debian")]
    assert [(a.text, a.counts) for a in client.ask(commands)] == expected


def test_small_powers_are_offered_in_strict_mode_only(client):
    powers = [power_of(*shape) for shape in JUST_BELOW] + [(2, 65537, MODULUS)]
    for environment, counts in [("", (0, 0)), ("ZPKA_STRICT=1", (1, 0))]:
        answers = client.ask([powm(*power) for power in powers], environment)
        assert [(*a.values, a.counts) for a in answers] == [(pow(*p), counts) for p in powers]


def test_the_smallest_powers_that_are_sent_beat_software(each_client):
    commands = [powm(*power_of(*shape)) for shape in JUST_ABOVE] * TRIES
    answers = each_client.ask(commands), each_client.ask(commands, library="debian")
    assert {answer.counts for answer in answers[0]} == {(1, 0)}
    ours, debians = (quietest([answer.seconds for answer in side]) for side in answers)
    for shape, our, debian in zip(JUST_ABOVE, ours, debians, strict=True):
        assert our < debian, shape


@pytest.mark.parametrize(("modulus_bits", "lengths"), [(521, (521, 512, 490)), (512, (256, 200))])
def test_cycles_do_not_show_a_secrets_leading_zeros(client, modulus_bits, lengths):
    modulus = power_of(modulus_bits, 64)[2]
    bases = (modulus - 2, 2, 0)
    powers = [(base, (1 << bits) - 1, modulus) for base, bits in zip(bases, lengths, strict=False)]
    powers.append((3, 1 << lengths[0] - 1, modulus))
    cycles = {answer.cycles for answer in client.ask(powm(*p, secure=True) for p in powers)}
    assert len(cycles) == 1 and cycles != {0}


@pytest.mark.parametrize("memory", ["secure", "plain"])
def test_copies_keep_to_their_kind_of_memory_and_are_wiped(client, memory):
    power = powm(BASE, int.from_bytes(b"a secret" * 4), MODULUS, secure=memory == "secure")
    assert client.ask([power, f"check-copy {memory}"])[0].counts == (1, 0)


def rsa_secret(rsa, **changes):
    crt = {"p": rsa.p, "q": rsa.q, "u": pow(rsa.p, -1, rsa.q)} if rsa.has_crt else {}
    return key("private", "rsa", n=rsa.n, e=rsa.e, d=rsa.d, **crt | changes)


def rsa_decrypt(rsa, value):
    return f"decrypt {sexp('enc-val', ('flags', 'raw'), ('rsa', ('a', value)))}|{rsa_secret(rsa)}"


def test_rsa_is_one_job_where_the_device_has_it(each_client):
    rsa = rsa_key(512)
    signature = pow(BASE % rsa.n, rsa.d, rsa.n)
    signed, decrypted = each_client.ask(
        [
            f"sign {raw(BASE % rsa.n)}|{rsa_secret(rsa)}",
            rsa_decrypt(rsa, BASE % rsa.n),
        ]
    )
    assert signed.values == decrypted.values == [signature]
    # Without it, the blinding and each half are a job. libgcrypt checks a signature with one more.
    jobs = {"default": 1, "compact": 3}[each_client.board.config]
    assert (decrypted.counts, signed.counts) == ((jobs, 0), (jobs + 1, 0))


@pytest.mark.parametrize("shape", ["p-below-q", "long-p", "1025-bits", "short-dp-dq", "no-crt"])
def test_rsa_keys_of_other_shapes(client, shape):
    rsa = shaped_key(shape)
    (answer,) = client.ask([rsa_decrypt(rsa, 7)])
    assert (answer.values, answer.counts) == ([pow(7, rsa.d, rsa.n)], (1, 0))


def test_a_key_that_cannot_be_hardened_counts_as_a_fallback(client):
    long_e = replace(rsa_key(512, e=2**300 + 157), has_crt=False)
    keys = [rsa_key(512), long_e, rsa_key(384)]
    commands = [rsa_decrypt(rsa, 7) for rsa in keys]
    for environment, fallbacks in [("", [0, 0, 0]), ("ZPKA_HARDENED=1", [0, 1, 1])]:
        answers = client.ask(commands, environment)
        assert [a.values for a in answers] == [[pow(7, rsa.d, rsa.n)] for rsa in keys]
        assert [a.software for a in answers] == fallbacks
        assert all(a.hardware for a in answers)
    strict = client.run(commands[1:], "ZPKA_HARDENED=1 ZPKA_STRICT=1")
    assert strict.returncode != 0 and "ZPKA_STRICT" in strict.stderr


def test_a_damaged_rsa_key_gives_libgcrypts_error_and_no_signature(client):
    commands = [f"sign {raw(7)}|{rsa_secret(rsa_key(512), u=5)}"]
    assert client.ask(commands)[0].text == "Bad signature"
    assert client.ask(commands, library="debian")[0].text == "Bad signature"


def small_group():
    """p of 512 bits, q of 160, and g of order q."""
    rng = Random("group")
    q = random_prime(rng, 160)
    while not (is_prime(p := 2 * q * rng.getrandbits(351) + 1) and p.bit_length() == 512):
        pass
    return p, q, pow(2, p // q, p)


def test_dsa(each_client):
    p, q, g = small_group()
    x, digest = BASE % q, EXPONENT
    public = {"p": p, "q": q, "g": g, "y": pow(g, x, p)}
    (signed,) = each_client.ask([f"sign {raw(digest)}|{key('private', 'dsa', **public, x=x)}"])
    r, s = signed.values
    assert pow(g, (digest + x * r) * pow(s, -1, q), p) % q == r and signed.counts == (1, 0)

    signature = sexp("sig-val", ("dsa", ("r", r), ("s", s)))
    answers = each_client.ask(
        f"verify {signature}|{raw(value)}|{key('public', 'dsa', **public)}"
        for value in (digest, digest + 1)
    )
    assert [(a.text, a.counts) for a in answers] == [("Success", (2, 0)), ("Bad signature", (2, 0))]


def test_elgamal(client):
    p, _, g = small_group()
    x, message = EXPONENT, BASE % p
    public = {"p": p, "g": g, "y": pow(g, x, p)}
    (encrypted,) = client.ask([f"encrypt {raw(message)}|{key('public', 'elg', **public)}"])
    a, b = encrypted.values
    assert b * pow(a, -x, p) % p == message and encrypted.counts == (2, 0)

    ciphertext = sexp("enc-val", ("flags", "raw"), ("elg", ("a", a), ("b", b)))
    (decrypted,) = client.ask([f"decrypt {ciphertext}|{key('private', 'elg', **public, x=x)}"])
    assert (decrypted.values, decrypted.counts) == ([message], (2, 0))


def test_fips_mode_keeps_to_libgcrypts_own_code(client):
    rsa = rsa_key(2048)
    commands = [powm(*POWER), rsa_decrypt(rsa, 7)]
    answers = client.ask(commands, "LIBGCRYPT_FORCE_FIPS_MODE=1 ZPKA_STRICT=1")
    assert [a.values for a in answers] == [[pow(*POWER)], [pow(7, rsa.d, rsa.n)]]
    assert [a.counts for a in answers] == [(0, 0), (0, 0)]


def test_a_daemon_may_fork_and_close_every_descriptor(client):
    power = powm(*POWER)
    answers = client.ask([power, "fork", power, "close-all", power, "fork", "close-all", power])
    assert [(*a.values, a.counts) for a in answers] == [(pow(*POWER), (1, 0))] * 4


def test_software_stands_in_while_the_device_is_away(client):
    power = powm(*POWER)
    answers = client.ask([power, f"shell {UNBIND}", power, power, f"shell {REBIND}", power])
    assert {a.values[0] for a in answers} == {pow(*POWER)}
    assert [a.counts for a in answers] == [(1, 0), (0, 1), (0, 1), (1, 0)]


def test_without_the_device_it_runs_at_softwares_speed(client):
    commands = [powm(*POWER)] * TRIES
    ours, debians = (
        min(answers, key=lambda answer: answer.instructions)
        for answers in (client.ask(commands, NO_DEVICE), client.ask(commands, library="debian"))
    )
    assert (ours.text, ours.counts) == (debians.text, (0, 1))
    assert ours.instructions < 1.05 * debians.instructions


@pytest.mark.parametrize(
    ("environment", "modulus", "reason"),
    [(NO_DEVICE, MODULUS, "/nonexistent: no such device"), ("", MODULUS + 1, "is even")],
    ids=["no-device", "even"],
)
def test_strict_mode_fails_with_the_reason(client, environment, modulus, reason):
    result = client.run([powm(BASE, EXPONENT, modulus)], f"ZPKA_STRICT=1 {environment}")
    assert result.returncode != 0 and result.stdout == ""
    assert reason in result.stderr


def test_the_library_exports_what_debians_does():
    def exports(path):
        listing = subprocess.check_output(["nm", "--dynamic", "--defined-only", BUILD / path])
        return set(re.findall(rb"\S+$", listing, re.MULTILINE))

    debians = exports("sysroot/usr/lib/arm-linux-gnueabihf/libgcrypt.so.20")
    assert exports("gcrypt/libgcrypt.so.20") == debians
