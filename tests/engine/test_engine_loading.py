# SPDX-License-Identifier: MIT
"""The ways to load the engine, and its life in a process."""

import re

import pytest

from engine.harness import software
from engine.key_files import write_key
from support.keys import rsa_key


@pytest.fixture
def sign(rsa_file):
    return ["-sha256", "-sign", rsa_file]


@pytest.fixture
def scenario(client, tmp_path):
    def run(engine, name):
        key = write_key(tmp_path / "key.pem", rsa_key(512))
        return engine.with_variables(MODULE=engine.module).run(client, name, key)

    return run


def test_openssl_lists_it(default):
    listing = default.run("openssl", "engine", "-t", "-c", "zpka").output.decode()
    assert re.fullmatch(r"\(zpka\) .*DH.*\n \[RSA, DSA\]\n +\[ available \]\n", listing)


def test_by_path(default, sign):
    engine = default.with_variables(OPENSSL_ENGINES=default.directory)
    assert engine.run("openssl", "dgst", "-engine", engine.module, *sign).counts == (1, 0)


def test_from_openssl_cnf_by_path(default, sign):
    engine = default.configured(f"dynamic_path = {default.module}")
    engine = engine.with_variables(OPENSSL_ENGINES=default.directory)
    assert engine.run("openssl", "dgst", *sign).counts == (1, 0)


def test_from_openssl_cnf_and_by_name_at_once(default, sign):
    assert default.configured().openssl("dgst", *sign).counts == (1, 0)


def test_a_certificate_is_signed_and_verified(default, rsa_file, tmp_path):
    path = tmp_path / "certificate.pem"
    request = ["req", "-x509", "-key", rsa_file, "-subj", "/CN=localhost", "-out", path]
    assert default.openssl(*request).counts == (1, 0)
    assert default.openssl("verify", "-check_ss_sig", "-CAfile", path, path).counts == (1, 0)


def test_rsa_key_generation_still_works_in_software(default):
    outcome = default.openssl("genpkey", "-algorithm", "RSA", "-pkeyopt", "rsa_keygen_bits:1024")
    assert outcome.counts == (0, 0)
    assert software("pkey", "-check", "-noout", data=outcome.output) == b"Key is valid\n"


def test_openssl_speed(default):
    outcome = default.openssl("speed", "-elapsed", "-seconds", "1", "-mr", "rsa2048", "ffdh2048")
    timed = re.findall(r"^\+R\d+:(\d+):2048:", outcome.errors, re.MULTILINE)
    assert len(timed) == 3, outcome.errors
    hardware, fallbacks = outcome.counts
    assert hardware >= sum(map(int, timed)) >= 3
    assert fallbacks == 0


def test_threads_share_a_key(default, scenario):
    assert scenario(default, "threads").counts == (8, 0)


def test_threads_keep_their_operations_apart_in_compact(compact, scenario):
    assert scenario(compact, "threads").counts == (24, 0)


def test_parent_and_child_share_a_key(default, scenario):
    assert scenario(default.strict(), "fork").counts == (6, 0)


def test_unloading_gives_everything_back(default, scenario):
    assert scenario(default, "reload").counts == (6, 0)


def test_a_key_made_of_n_e_and_d(default, compact, scenario):
    assert scenario(default, "bare-key").counts == (2, 0)
    assert scenario(compact, "bare-key").counts == (4, 0)
    assert scenario(default.without_device(), "bare-key").counts == (0, 2)


def test_such_a_key_is_checked_too(every_route, scenario):
    scenario(every_route, "wrong-bare-key").assert_refused("refused")


def test_an_even_modulus_goes_to_software(either, scenario):
    assert scenario(either, "even").counts == (0, 1)
    scenario(either.strict(), "even").assert_refused("even")
