# SPDX-License-Identifier: MIT
"""How secrets travel, and what a fault does, as seen by spy.c."""

from dataclasses import replace

import pytest

from engine.harness import software
from engine.key_files import write_key
from support.keys import rsa_key, shaped_key

KEY = rsa_key(512)
BARE_KEY = replace(KEY, has_crt=False)
INPUT = 0xC0FFEE


@pytest.fixture
def watch(spy):
    def run(engine, *arguments, data=b"", **faults):
        engine = engine.with_variables(LD_PRELOAD=spy, **faults)
        outcome = engine.openssl(*arguments, data=data)
        lines = [line.split() for line in outcome.errors.splitlines() if line.startswith("spy ")]
        return outcome, [(words[1], dict(w.split("=") for w in words[2:])) for words in lines]

    return run


def raw(operation, directory, key):
    path = write_key(directory / "key", key)
    return ["pkeyutl", operation, "-inkey", path, "-pkeyopt", "rsa_padding_mode:none"]


def exponent_shapes(calls):
    """The path and the declared bytes of each exponentiation on the device."""
    on_device = [(kind, call) for kind, call in calls if kind in ("public", "secret")]
    return [(kind, len(call["exponent"]) // 2) for kind, call in on_device]


def test_dh_keys_are_secret_and_fill_whole_words(default, watch, derive):
    assert exponent_shapes(watch(default, *derive)[1]) == [("secret", 32)] * 2


def test_dsa_nonces_are_secret_and_sized_by_q(default, watch, dsa_file):
    _, calls = watch(default, "dgst", "-sha256", "-sign", dsa_file)
    assert exponent_shapes(calls) == [("secret", 21)]


def test_a_plaintext_fills_the_modulus_on_the_public_path(default, watch, tmp_path):
    _, calls = watch(default.strict(), *raw("-encrypt", tmp_path, KEY), data=INPUT.to_bytes(64))
    assert calls == [("public", {"base": f"{INPUT:0128x}", "exponent": "010001"})]


@pytest.mark.parametrize("shape", ["short-dp-dq", "short-qinv"])
def test_short_crt_values_take_their_primes_length(default, watch, tmp_path, shape):
    key = shaped_key(shape)
    _, [(_, job)] = watch(default, "dgst", "-sign", write_key(tmp_path / "key", key))
    p_digits, q_digits = (2 * -(-prime.bit_length() // 8) for prime in key.primes)
    assert [len(job[name]) for name in ("dp", "dq", "qinv")] == [p_digits, q_digits, p_digits]


def test_in_parts_only_e_is_public_and_short_exponents_are_padded(compact, watch, tmp_path):
    path = write_key(tmp_path / "key", shaped_key("short-dp-dq"))
    _, calls = watch(compact, "dgst", "-sign", path)
    assert exponent_shapes(calls) == [("secret", 64), ("secret", 64), ("public", 128)]


@pytest.mark.parametrize("key", [KEY, BARE_KEY], ids=["crt", "no-crt"])
@pytest.mark.parametrize("operation", ["-sign", "-decrypt"])
@pytest.mark.parametrize(
    "build, vanish",
    [("default", 1), ("compact", 0), ("compact", 2)],
    ids=["device-gone", "in-parts", "gone-midway"],
)
def test_no_private_exponent_meets_an_unblinded_input(
    request, watch, tmp_path, build, vanish, operation, key
):
    command = raw(operation, tmp_path, key)
    engine = request.getfixturevalue(build)
    outcome, calls = watch(engine, *command, data=INPUT.to_bytes(64), SPY_VANISH=str(vanish))
    assert outcome.output == pow(INPUT, KEY.d, KEY.n).to_bytes(64)
    assert [count > 0 for count in outcome.counts] == [build == "compact", vanish > 0]

    private = {KEY.d, KEY.d % (KEY.p - 1), KEY.d % (KEY.q - 1)}
    bases = [call["base"] for _, call in calls if int(call.get("exponent", "0"), 16) in private]
    assert len(bases) == (2 if key.has_crt else 1)
    assert INPUT not in [int(base, 16) for base in bases]


def test_a_decrypted_value_comes_back_from_the_fabric_blinded(default, watch, tmp_path):
    outcome, calls = watch(default, *raw("-decrypt", tmp_path, KEY), data=INPUT.to_bytes(64))
    assert outcome.counts == (1, 0)
    [base] = [call["base"] for kind, call in calls if kind == "rsa"]
    assert int(base, 16) != INPUT


@pytest.mark.parametrize("key, job", [(KEY, "1"), (KEY, "2"), (KEY, "3"), (BARE_KEY, "1")])
@pytest.mark.parametrize("operation", ["-sign", "-decrypt"])
def test_a_faulty_exponentiation_releases_nothing(compact, watch, tmp_path, operation, key, job):
    command = raw(operation, tmp_path, key)
    outcome, _ = watch(compact, *command, data=INPUT.to_bytes(64), SPY_FLIP=job)
    outcome.assert_refused("refused")


def test_dh_in_software_is_constant_time(default, watch, derive):
    outcome, calls = watch(default, *derive, SPY_VANISH="1")
    assert (outcome.counts, outcome.output) == ((0, 2), software(*derive))
    assert [kind for kind, _ in calls] == ["software"] * 2
