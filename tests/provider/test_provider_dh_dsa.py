# SPDX-License-Identifier: MIT
"""DH and DSA through each release's openssl command, against its software."""

import re

import pytest

FFDHE2048 = ["-algorithm", "DH", "-pkeyopt", "group:ffdhe2048"]


def number(text, name):
    digits = re.search(rf"{name}:\s*\n((?: +[0-9a-f:]+\n)+)".encode(), text)[1]
    return int(re.sub(rb"[\s:]", b"", digits), 16)


def private_bits(provider, outcome):
    """The length of a private key, whose public key the device must have got right."""
    assert outcome.counts == (1, 0)
    # The PEM part holds the private key alone, so software works out the public key anew.
    recomputed = provider.software("pkey", "-text", data=outcome.output)
    assert number(outcome.output, "public-key") == number(recomputed, "public-key")
    return number(recomputed, "private-key").bit_length()


def test_dh_derives_softwares_secret(provider, derive):
    outcome = provider.openssl(*derive)
    assert (outcome.counts, outcome.output) == ((1, 0), provider.software(*derive))


def test_dh_generates_a_key_of_the_length_asked_for(provider):
    outcome = provider.openssl("genpkey", *FFDHE2048, "-pkeyopt", "priv_len:288", "-text")
    assert 256 < private_bits(provider, outcome) <= 288


@pytest.mark.parametrize(
    "group", [FFDHE2048, ["-algorithm", "DHX", "-pkeyopt", "dh_rfc5114:1"]], ids=["named", "x9.42"]
)
def test_dh_generates_a_short_key_from_a_parameter_file(provider, tmp_path, group):
    provider.software("genpkey", "-genparam", *group, "-out", tmp_path / "group.pem")
    outcome = provider.openssl("genpkey", "-paramfile", tmp_path / "group.pem", "-text")
    assert 128 < private_bits(provider, outcome) <= 225


def test_an_x942_group_of_unusual_lengths_gets_its_key(provider, tmp_path):
    """FIPS 186-4 has no 224-bit q for a 1024-bit p, but OpenSSL goes by 186-2 here."""
    group, sizes = tmp_path / "group.pem", ["-pkeyopt", "pbits:1024", "-pkeyopt", "qbits:224"]
    provider.software("genpkey", "-genparam", "-algorithm", "DHX", *sizes, "-out", group)
    outcome = provider.strict().openssl("genpkey", "-paramfile", group)
    assert outcome.counts == (0, 0)
    assert b"(1024 bit)" in provider.software("pkey", "-text", data=outcome.output)


def test_a_damaged_power_is_refused_for_what_it_is(module_named, spy):
    faulty = module_named("3.0").with_variables(LD_PRELOAD=spy, SPY_DAMAGED="1")
    outcome = faulty.openssl("genpkey", *FFDHE2048)
    outcome.assert_refused("exponentiation refused")
    assert (outcome.software, "ZPKA_STRICT" in outcome.errors) == (0, False)


def test_dh_parameters_are_softwares(provider):
    outcome = provider.openssl("genpkey", "-genparam", *FFDHE2048)
    assert outcome.counts == (0, 0)
    assert outcome.output == provider.software("genpkey", "-genparam", *FFDHE2048)


def test_dsa_signs_and_verifies(provider, dsa_file, tmp_path):
    signature = tmp_path / "signature"
    assert provider.openssl("dgst", "-sign", dsa_file, "-out", signature).counts == (1, 0)
    verify = ["dgst", "-prverify", dsa_file, "-signature", signature]
    assert provider.software(*verify) == b"Verified OK\n"

    right, wrong = provider.openssl(*verify), provider.openssl(*verify, data=b"another")
    assert (right.output, right.counts) == (b"Verified OK\n", (2, 0))
    assert (wrong.output, wrong.status, wrong.hardware) == (b"Verification failure\n", 1, 2)


def test_dsa_parameters_and_keys_are_still_made(provider, tmp_path):
    group = tmp_path / "group.pem"
    command = ["genpkey", "-genparam", "-algorithm", "DSA", "-pkeyopt", "pbits:1024"]
    assert provider.openssl(*command, "-pkeyopt", "qbits:160", "-out", group).counts == (0, 0)
    key = provider.openssl("genpkey", "-paramfile", group).output
    assert provider.software("pkey", "-text", data=key).count(b"1024 bit") == 1
