# SPDX-License-Identifier: MIT
"""ECDSA, ECDH and X25519 through the engine and the provider, against software."""

import pytest

from engine.harness import software

MESSAGE = b"message"
X25519 = ["-algorithm", "X25519"]
OTHER_CURVES = "P-224 P-384 secp256k1 brainpoolP256r1 brainpoolP512t1 prime239v3 P-521".split()

# What a public key file holds before the 32 bytes of an X25519 key.
X25519_HEADER = bytes.fromhex("302a300506032b656e032100")


def curve(name, *options):
    return ["-algorithm", "EC", "-pkeyopt", f"ec_paramgen_curve:{name}", *options]


@pytest.fixture
def key_file(tmp_path):
    def make(options):
        software("genpkey", *options, "-out", tmp_path / "key.pem")
        return tmp_path / "key.pem"

    return make


def generated_key(module, options, counts=(1, 0)):
    key = module.directory / "key.pem"
    outcome = module.openssl("genpkey", *options, "-text")
    assert outcome.counts == counts
    key.write_bytes(outcome.output)
    assert module.software("pkey", "-check", "-noout", "-in", key) == b"Key is valid\n"
    # An X25519 file holds the private key alone, so software works out the public key anew.
    assert outcome.output.endswith(module.software("pkey", "-text", "-noout", "-in", key))
    return key


def agreement(directory, key, options):
    peer = directory / "peer.pem"
    software("pkey", "-pubout", "-out", peer, data=software("genpkey", *options))
    return ["pkeyutl", "-derive", "-inkey", key, "-peerkey", peer]


def assert_agrees(module, key, options, counts=(1, 0)):
    derive = agreement(module.directory, key, options)
    outcome = module.openssl(*derive)
    assert (outcome.counts, outcome.output) == (counts, module.software(*derive))


def assert_signs(module, key, counts=(1, 0)):
    """Returns the arguments that verify the signature."""
    signature = module.directory / "signature"
    sign = ["dgst", "-sha512", "-sign", key, "-out", signature]
    assert module.openssl(*sign, data=MESSAGE).counts == counts

    verify = ["dgst", "-sha512", "-prverify", key, "-signature", signature]
    assert module.software(*verify, data=MESSAGE) == b"Verified OK\n"
    assert module.openssl(*verify, data=MESSAGE).counts == counts
    return verify


def assert_every_operation(module, options, counts=(1, 0)):
    key = generated_key(module, options, counts)
    assert_agrees(module, key, options, counts)
    return assert_signs(module, key, counts)


def test_p256(module):
    verify = assert_every_operation(module, curve("P-256"))
    wrong = module.openssl(*verify, data=b"another")
    assert (wrong.output, wrong.status, wrong.software) == (b"Verification failure\n", 1, 0)


@pytest.mark.parametrize(
    "name", ["secp160r1", *(pytest.param(name, marks=pytest.mark.long) for name in OTHER_CURVES)]
)
def test_other_prime_curves(one_provider, name):
    assert_every_operation(one_provider, curve(name))


def test_the_longest_curve_signs(one_provider, key_file, tmp_path):
    key, signature = key_file(curve("P-521")), tmp_path / "signature"
    assert one_provider.openssl("dgst", "-sign", key, "-out", signature).counts == (1, 0)
    assert software("dgst", "-prverify", key, "-signature", signature) == b"Verified OK\n"


def test_a_curve_given_by_its_numbers(module_named):
    options = curve("prime192v3", "-pkeyopt", "ec_param_enc:explicit")
    key = generated_key(module_named("3.0"), options)
    assert b"Field Type: prime-field" in key.read_bytes()
    assert_signs(module_named("3.0"), key)


def test_a_curve_that_is_too_short_is_counted_or_refused(module):
    assert_every_operation(module, curve("secp128r1"), counts=(0, 1))
    module.strict().openssl("genpkey", *curve("secp128r1")).assert_refused("curve")


def test_a_binary_curve_is_not_offered(module):
    assert_every_operation(module.strict(), curve("sect233k1"), counts=(0, 0))


def test_an_ec_key_on_sm2s_curve_can_still_be_written(provider):
    outcome = provider.openssl("genpkey", *curve("SM2"))
    assert outcome.status == 0, outcome.errors
    assert b"OID: SM2" in provider.software("pkey", "-text", data=outcome.output)


@pytest.mark.parametrize("name", ["engine", "4.0"])
def test_compact_leaves_curves_to_software(module_named, name):
    assert_every_operation(module_named(name, "compact"), curve("P-256"), counts=(0, 1))


def test_no_two_signatures_share_a_nonce(one_provider, key_file):
    sign = ["dgst", "-sign", key_file(curve("secp160r1"))]
    first, second = (one_provider.openssl(*sign, data=MESSAGE) for _ in range(2))
    assert first.counts == second.counts == (1, 0)
    assert first.output[:20] != second.output[:20]


@pytest.mark.parametrize("release", ["3.5", "4.0"])
def test_deterministic_ecdsa_is_softwares(module_named, key_file, release):
    provider = module_named(release).strict()
    sign = ["dgst", "-sign", key_file(curve("P-256")), "-sigopt", "nonce-type:1"]
    outcome = provider.openssl(*sign, data=MESSAGE)
    assert (outcome.counts, outcome.output) == ((0, 0), provider.software(*sign, data=MESSAGE))


@pytest.mark.parametrize("r", [0, 2**256 - 1, 2**256], ids=["zero", "past-n", "too-long"])
def test_a_signature_out_of_range_is_wrong(module, key_file, tmp_path, r):
    recipe, signature = tmp_path / "recipe", tmp_path / "signature"
    recipe.write_text(f"asn1 = SEQUENCE:pair\n[pair]\nr = INTEGER:{r:#x}\ns = INTEGER:1\n")
    software("asn1parse", "-genconf", recipe, "-noout", "-out", signature)
    verify = ["dgst", "-prverify", key_file(curve("P-256")), "-signature", signature]
    outcome = module.strict().openssl(*verify)
    assert (outcome.status, outcome.output) == (1, b"Verification failure\n")


def test_a_result_that_fails_its_check_is_not_redone_in_software(module_named, spy, key_file):
    faulty = module_named("3.0").with_variables(LD_PRELOAD=spy, SPY_FLIP="1")
    outcome = faulty.openssl("dgst", "-sign", key_file(curve("P-256")))
    outcome.assert_refused("curve operation refused")
    assert outcome.software == 0


def test_secrets_fill_the_order(module_named, spy, key_file):
    """The order of secp160r1 has 161 bits, and nearly every scalar has fewer."""
    watched = module_named("3.0").with_variables(LD_PRELOAD=spy)
    outcome = watched.openssl("dgst", "-sign", key_file(curve("secp160r1")))
    [job] = [line.split()[2:] for line in outcome.errors.splitlines() if line.startswith("spy ec")]
    assert [len(field.partition("=")[2]) // 2 for field in job] == [21, 21]


def test_x25519(provider):
    assert_agrees(provider, generated_key(provider, X25519), X25519)


def test_x25519_without_a_device(provider):
    absent = provider.without_device()
    key = generated_key(absent, X25519, counts=(0, 1))
    assert_agrees(absent, key, X25519, counts=(0, 1))
    absent.strict().openssl("genpkey", *X25519).assert_refused("no such device")
    absent.strict().openssl(*agreement(key.parent, key, X25519)).assert_refused("no such device")


def test_an_x25519_peer_of_small_order_is_refused(provider, key_file, tmp_path):
    peer = tmp_path / "peer.der"
    peer.write_bytes(X25519_HEADER + (1).to_bytes(32, "little"))
    derive = ["pkeyutl", "-derive", "-inkey", key_file(X25519), "-peerkey", peer]
    provider.openssl(*derive, "-peerform", "DER").assert_refused("infinity")
