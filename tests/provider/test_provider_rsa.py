# SPDX-License-Identifier: MIT
"""RSA through each release's openssl command gives what that release's software gives."""

import math
import re

import pytest

from engine.key_files import write_altered, write_key
from support.keys import rsa_key, shaped_key

MESSAGE = b"message"
DIGEST = bytes(range(32))
SMALL = ["-pkeyopt", "rsa_keygen_bits:1024"]

SIGNATURE_OPTIONS = {
    "pkcs1": [],
    "pss": ["-pkeyopt", "rsa_padding_mode:pss", "-pkeyopt", "rsa_pss_saltlen:0"],
    "x931": ["-pkeyopt", "rsa_padding_mode:x931"],
}


def assert_same_as_software(provider, *arguments, data):
    outcome = provider.openssl(*arguments, data=data)
    assert outcome.counts == (1, 0)
    assert outcome.output == provider.software(*arguments, data=data)
    return outcome.output


def test_dgst_signs_and_tells_right_from_wrong(provider, rsa_file, tmp_path):
    signature = tmp_path / "signature"
    signature.write_bytes(
        assert_same_as_software(provider, "dgst", "-sign", rsa_file, data=MESSAGE)
    )
    verify = ["dgst", "-prverify", rsa_file, "-signature", signature]
    assert assert_same_as_software(provider, *verify, data=MESSAGE) == b"Verified OK\n"
    wrong = provider.openssl(*verify, data=b"another")
    assert (wrong.output, wrong.status, wrong.hardware) == (b"Verification failure\n", 1, 1)


@pytest.mark.parametrize("padding", SIGNATURE_OPTIONS)
def test_pkeyutl_signs(provider, rsa_file, padding):
    options = ["-inkey", rsa_file, "-pkeyopt", "digest:sha256", *SIGNATURE_OPTIONS[padding]]
    assert_same_as_software(provider, "pkeyutl", "-sign", *options, data=DIGEST)


@pytest.mark.parametrize("padding", ["pkcs1", "oaep"])
def test_pkeyutl_encrypts_and_decrypts(provider, rsa_file, padding):
    options = ["-inkey", rsa_file, "-pkeyopt", f"rsa_padding_mode:{padding}"]
    encrypted = provider.openssl("pkeyutl", "-encrypt", *options, data=MESSAGE)
    assert encrypted.counts == (1, 0)
    decrypt = ["pkeyutl", "-decrypt", *options]
    assert assert_same_as_software(provider, *decrypt, data=encrypted.output) == MESSAGE


@pytest.mark.parametrize("release", ["3.5", "4.0"])
def test_implicit_rejection_makes_up_softwares_message(module_named, rsa_file, release):
    decrypt = ["pkeyutl", "-decrypt", "-inkey", rsa_file]
    assert assert_same_as_software(module_named(release), *decrypt, data=bytes(range(128)))


@pytest.mark.parametrize("shape", ["three-primes", "short-dp-dq"])
def test_an_unusual_key_survives_its_import(provider, tmp_path, shape):
    key = write_key(tmp_path / "key.pem", shaped_key(shape))
    assert_same_as_software(provider, "dgst", "-sign", key, data=MESSAGE)


def test_an_inconsistent_key_is_refused(provider, tmp_path):
    key = rsa_key(512)
    path = write_altered(tmp_path / "key", key, dq=key.fields()["dq"] + 2)
    provider.openssl("dgst", "-sign", path, data=MESSAGE).assert_refused("refused")


def test_req_signs_a_certificate(provider, rsa_file, tmp_path):
    path = tmp_path / "certificate.pem"
    request = ["req", "-x509", "-key", rsa_file, "-subj", "/CN=localhost", "-out", path]
    assert provider.openssl(*request).counts == (1, 0)
    assert provider.software("verify", "-check_ss_sig", "-CAfile", path, path).endswith(b"OK\n")


def test_compact_runs_a_signature_in_parts(module_named, rsa_file):
    provider = module_named("4.0", "compact")
    outcome = provider.openssl("dgst", "-sign", rsa_file)
    assert (outcome.counts, outcome.output) == (
        (3, 0),
        provider.software("dgst", "-sign", rsa_file),
    )


@pytest.mark.parametrize("bits, e", [(1016, 65537), (1024, 3)])
def test_a_short_public_operation_is_softwares_unless_strict(module, tmp_path, bits, e):
    encrypt = ["pkeyutl", "-encrypt", "-inkey", write_key(tmp_path / "key.pem", rsa_key(bits, e))]
    assert module.openssl(*encrypt, data=MESSAGE).counts == (0, 1)
    assert module.strict().openssl(*encrypt, data=MESSAGE).counts == (1, 0)


def numbers_of(provider, pem):
    """The key's numbers, once software has found them to fit and p and q to be prime."""
    text = provider.software("pkey", "-check", "-text", "-noout", data=pem).decode()
    assert "Key is valid" in text
    fields = re.findall(r"^(\w+):\n((?: +[0-9a-f:]+\n)+)", text, re.MULTILINE)
    return {name: int(re.sub(r"[\s:]", "", digits), 16) for name, digits in fields}


def assert_primes_were_tested_on_the_device(outcome):
    hardware, software = outcome.counts
    assert (hardware >= 16, software) == (True, 0)


@pytest.mark.parametrize(
    "release, bits, e",
    [
        pytest.param("3.0", 1024, 65537, marks=pytest.mark.long),
        ("3.5", 1026, 65537),
        pytest.param("3.5", 1024, 3, marks=pytest.mark.long),
        pytest.param("4.0", 2048, 65537, marks=pytest.mark.long),
    ],
)
def test_genpkey_makes_a_key_that_meets_fips_186(module_named, release, bits, e):
    provider = module_named(release)
    options = ["-pkeyopt", f"rsa_keygen_bits:{bits}", "-pkeyopt", f"rsa_keygen_pubexp:{e}"]
    outcome = provider.openssl("genpkey", "-algorithm", "RSA", *options)
    assert_primes_were_tested_on_the_device(outcome)

    key = numbers_of(provider, outcome.output)
    p, q = key["prime1"], key["prime2"]
    assert key["modulus"].bit_length() == bits
    assert min(p, q) ** 2 > 2 ** (bits - 1)
    assert abs(p - q) > 2 ** (bits // 2 - 100)
    assert key["privateExponent"] == pow(e, -1, math.lcm(p - 1, q - 1)) > 2 ** (bits // 2)


@pytest.mark.long
def test_a_new_pss_key_keeps_its_restrictions(module_named):
    provider = module_named("3.5")
    limits = ["-pkeyopt", "rsa_pss_keygen_md:sha384", "-pkeyopt", "rsa_pss_keygen_saltlen:17"]
    command = ["genpkey", "-algorithm", "RSA-PSS", *SMALL, *limits, "-text"]
    outcome = provider.openssl(*command)
    assert_primes_were_tested_on_the_device(outcome)
    assert numbers_of(provider, outcome.output)

    ours, theirs = (
        text.partition(b"PSS parameter")[2]
        for text in (outcome.output, provider.software(*command))
    )
    assert ours == theirs
    assert b"Length: 17" in ours


def test_req_makes_its_own_key(module_named, tmp_path):
    provider, key = module_named("4.0"), tmp_path / "key.pem"
    outcome = provider.openssl(
        "req", "-newkey", "rsa:1024", "-noenc", "-keyout", key, "-subj", "/CN=a"
    )
    assert_primes_were_tested_on_the_device(outcome)
    assert numbers_of(provider, key.read_bytes())
    assert b"REQUEST" in provider.software("req", "-verify", data=outcome.output)


@pytest.mark.parametrize("option", ["rsa_keygen_primes:3", "rsa_keygen_bits:1025"])
def test_an_unusual_request_is_left_to_openssl(provider, option):
    outcome = provider.openssl("genpkey", "-algorithm", "RSA", *SMALL, "-pkeyopt", option)
    assert outcome.counts == (0, 0)
    assert numbers_of(provider, outcome.output)


def test_a_wrong_request_is_openssls_to_refuse(provider):
    outcome = provider.openssl("genpkey", "-algorithm", "RSA", "-pkeyopt", "rsa_keygen_pubexp:4")
    assert (outcome.status, outcome.output, outcome.hardware) == (1, b"", 0)


def test_a_device_that_calls_everything_prime_gets_no_composite_through(module_named, spy):
    provider = module_named("3.0").with_variables(LD_PRELOAD=spy, SPY_ALWAYS_ONE="1")
    outcome = provider.openssl("genpkey", "-algorithm", "RSA", *SMALL)
    assert outcome.errors.count("spy secret") >= 16
    assert numbers_of(provider, outcome.output)
