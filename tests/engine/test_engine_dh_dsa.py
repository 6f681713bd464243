# SPDX-License-Identifier: MIT
"""DH and DSA through the openssl command, against software."""

import re

import pytest

from engine.harness import software

FFDHE2048 = ["-algorithm", "DH", "-pkeyopt", "group:ffdhe2048"]


def public_key(text):
    return re.search(rb"public-key:([\s0-9a-f:]{700,})", text)[1]


def test_dh_derives_softwares_secret(either, derive):
    """That is two exponentiations: reading a private key works out its public key."""
    outcome = either.openssl(*derive)
    assert outcome.counts == (2, 0)
    assert outcome.output == software(*derive)


def assert_generated_in_hardware(outcome):
    assert outcome.counts == (1, 0)
    # The PEM part holds the private key alone, so software works out the public key anew.
    recomputed = software("pkey", "-text", data=outcome.output)
    assert public_key(outcome.output) == public_key(recomputed)


def test_dh_generates_a_key(either):
    assert_generated_in_hardware(either.openssl("genpkey", *FFDHE2048, "-text"))


def test_dh_generates_a_key_from_a_parameter_file(default, tmp_path):
    group = tmp_path / "group.pem"
    software("genpkey", "-genparam", *FFDHE2048, "-out", group)
    outcome = default.configured().run("openssl", "genpkey", "-paramfile", group, "-text")
    assert_generated_in_hardware(outcome)


def test_dsa_signs_for_software_to_verify(either, dsa_file, tmp_path):
    signature = tmp_path / "signature"
    outcome = either.openssl("dgst", "-sha256", "-sign", dsa_file, "-out", signature, data=b"text")
    assert outcome.counts == (1, 0)
    verify = ["dgst", "-sha256", "-prverify", dsa_file, "-signature", signature]
    assert software(*verify, data=b"text") == b"Verified OK\n"


@pytest.fixture
def verify_dsa(dsa_file, tmp_path):
    software("dgst", "-sha256", "-sign", dsa_file, "-out", tmp_path / "signature", data=b"text")
    return ["dgst", "-sha256", "-prverify", dsa_file, "-signature", tmp_path / "signature"]


def test_dsa_verification_tells_right_from_wrong(default, verify_dsa):
    right = default.openssl(*verify_dsa, data=b"text")
    assert (right.output, right.counts) == (b"Verified OK\n", (2, 0))
    wrong = default.openssl(*verify_dsa, data=b"another")
    assert (wrong.output, wrong.status, wrong.hardware) == (b"Verification failure\n", 1, 2)


def test_compact_verifies_dsa_in_software_unless_strict(compact, verify_dsa):
    assert compact.openssl(*verify_dsa, data=b"text").counts == (0, 1)
    assert compact.strict().openssl(*verify_dsa, data=b"text").counts == (2, 0)
