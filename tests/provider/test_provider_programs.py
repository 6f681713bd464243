# SPDX-License-Identifier: MIT
"""The provider's life in a program, as client.c lives it under AddressSanitizer."""

import functools

import pytest

from engine.fixtures import compile_c
from engine.harness import RELEASES, software
from engine.key_files import write_key
from support.keys import rsa_key

CLIENT = "tests/provider/client.c"
WORKERS = 3


@pytest.fixture(scope="session")
def client_for(files):
    @functools.cache
    def build(release):
        prefix = RELEASES[release]
        paths = [f"-I{prefix}/include", f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib"]
        return compile_c(CLIENT, files / f"client-{release}", *paths, "-fsanitize=address")

    return build


@pytest.fixture(scope="session")
def keys(files, dsa_file):
    software("ecparam", "-name", "secp160r1", "-genkey", "-noout", "-out", files / "ec160.pem")
    rsa = write_key(files / "rsa512.pem", rsa_key(512))
    return {"rsa": rsa, "dsa": dsa_file, "ec": files / "ec160.pem"}


@pytest.fixture
def scenario(provider, client_for, keys):
    def run(name, key="rsa"):
        return provider.strict().run(client_for(provider.release), name, keys[key])

    return run


@pytest.mark.parametrize("key", ["rsa", "ec"])
def test_async_jobs_pause_side_by_side(scenario, key):
    assert scenario("async", key).counts == (WORKERS, 0)


def test_async_decryptions_keep_their_blinding_apart(scenario):
    assert scenario("async-decrypt").counts == (WORKERS, 0)


def test_threads_share_a_key(scenario):
    assert scenario("threads").counts == (2 * (WORKERS + 1), 0)


def test_parent_and_child_share_a_key(scenario):
    assert scenario("fork").counts == (1, 0)


@pytest.mark.parametrize("key", ["rsa", "dsa", "ec"])
def test_a_used_key_can_be_copied(scenario, key):
    assert scenario("copy", key).counts == (2, 0)


def test_a_context_makes_many_keys(scenario, provider, client_for, keys):
    outcome = scenario("generate")
    stock = provider.with_variables(OPENSSL_CONF="/dev/null")
    reference = stock.start(client_for(provider.release), "generate", keys["ec"]).process
    assert (outcome.counts, outcome.output) == ((3, 0), reference.communicate()[0])


def test_it_keeps_to_the_library_that_loaded_it(scenario):
    assert scenario("libraries").counts == (6, 0)


def test_a_program_that_reads_the_configuration_itself(scenario):
    assert scenario("config").counts == (1, 0)


def test_a_dh_peer_gets_softwares_verdict(scenario, provider):
    outcome = scenario("dh-peers")
    assert outcome.status == 0, outcome.errors
    assert outcome.output.startswith(b"001")
    # Only 3.0 looks past the range.
    assert (b"0" in outcome.output[2:]) == (provider.release == "3.0")


def test_it_stands_idle_in_a_program_with_a_libcrypto_of_its_own(module_named, keys, tmp_path):
    client = compile_c(CLIENT, tmp_path / "static", "-l:libcrypto.a")
    assert module_named("3.0").run(client, "config", keys["rsa"]).counts == (0, 0)
