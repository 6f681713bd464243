# SPDX-License-Identifier: MIT
"""The ways to switch the provider on, and what it does without a device."""

import re

import pytest

from engine.harness import PROVIDER_CONFIG

SYSTEM_CONFIG = "/etc/ssl/openssl.cnf"


@pytest.fixture
def sign(rsa_file):
    return ["dgst", "-sign", rsa_file]


def test_openssl_lists_it(provider):
    listing = provider.openssl("list", "-providers").output.decode()
    assert re.search(r"zpka\n +name: zpka.*\n.*\n +status: active", listing)


def test_at_the_end_of_debians_configuration(provider, sign, tmp_path):
    path = tmp_path / "system.cnf"
    path.write_text(f".include {SYSTEM_CONFIG}\n.include {PROVIDER_CONFIG}\n")
    assert provider.with_variables(OPENSSL_CONF=path).openssl(*sign).counts == (1, 0)


def test_by_path(provider, sign):
    elsewhere = provider.with_variables(OPENSSL_MODULES=provider.directory)
    assert elsewhere.configured(f"module = {provider.module}").openssl(*sign).counts == (1, 0)


def test_on_the_command_line_before_the_default_provider(provider, sign):
    options = ["-provider", "zpka", "-provider", "default", "-propquery", "?provider=zpka"]
    unconfigured = provider.with_variables(OPENSSL_CONF="/dev/null")
    assert unconfigured.openssl("dgst", *options, *sign[1:]).counts == (1, 0)


def test_a_program_that_touches_no_key_leaves_the_device_alone(provider, sign):
    """Opening the simulated device is what loads the model."""
    traced = provider.with_variables(LD_DEBUG="files")
    assert "libzpka_model" not in traced.openssl("dgst", "-sha256").errors
    assert "libzpka_model" in traced.openssl(*sign).errors


@pytest.mark.parametrize(
    "command",
    [["dgst", "-sign"], ["pkeyutl", "-verifyrecover", "-inkey"]],
    ids=["private", "public"],
)
def test_rsa_without_a_device(provider, rsa_file, command):
    arguments, absent = [*command, rsa_file], provider.without_device()
    data = provider.software("dgst", "-sign", rsa_file)
    outcome = absent.openssl(*arguments, data=data)
    assert (outcome.counts, outcome.output) == ((0, 1), provider.software(*arguments, data=data))
    absent.strict().openssl(*arguments, data=data).assert_refused("absent: no such device")


@pytest.mark.parametrize(
    "algorithm, option",
    [("RSA", "rsa_keygen_bits:1024"), ("DH", "group:ffdhe2048"), ("EC", "ec_paramgen_curve:P-256")],
)
def test_key_generation_without_a_device(provider, algorithm, option):
    command = ["genpkey", "-algorithm", algorithm, "-pkeyopt", option]
    outcome = provider.without_device().openssl(*command)
    assert outcome.counts == (0, 1)
    assert provider.software("pkey", "-check", "-noout", data=outcome.output) == b"Key is valid\n"
    provider.without_device().strict().openssl(*command).assert_refused("no such device")


def test_a_device_that_vanishes_in_a_search_for_primes(module_named, spy):
    provider = module_named("3.0").with_variables(LD_PRELOAD=spy, SPY_VANISH="3")
    outcome = provider.openssl("genpkey", "-algorithm", "RSA", "-pkeyopt", "rsa_keygen_bits:1024")
    assert (outcome.hardware, outcome.software > 0) == (2, True)
    assert provider.software("pkey", "-check", "-noout", data=outcome.output) == b"Key is valid\n"


def test_a_clock_that_fails_as_a_32_bit_one_does_from_2038(module_named, spy, sign):
    provider = module_named("3.0").with_variables(LD_PRELOAD=spy, SPY_NO_CLOCK="1")
    assert provider.openssl(*sign).counts == (1, 0)


def test_the_operator_hears_of_many_fallbacks_once(one_provider, tmp_path):
    speed = one_provider.command("speed", "-seconds", "1", "ecdhx25519")
    terminal = ["script", "--quiet", "--return", "--command", " ".join(map(str, speed))]
    outcome = one_provider.without_device().run(*terminal, tmp_path / "typescript")
    assert outcome.counts[1] > 1
    assert outcome.output.count(b"falling back to software: no such device") == 1


@pytest.mark.parametrize("name, line", [("engine", "HARDENED = {}"), ("3.5", "hardened = {}")])
@pytest.mark.parametrize("generate", ["ecparam -name secp160r1 -genkey", "genrsa 512"])
def test_hardening_is_a_setting(module_named, tmp_path, name, line, generate):
    module, key = module_named(name), tmp_path / "key.pem"
    key.write_bytes(module.software(*generate.split()))

    def cycles(setting):
        outcome = module.configured(line.format(setting)).openssl("dgst", "-sign", key)
        assert outcome.counts == (1, 0)
        return outcome.cycles

    assert cycles("0") == cycles("No") < cycles("1") == cycles("yes")


@pytest.mark.parametrize(
    "name", ["engine", "3.0", *(pytest.param(n, marks=pytest.mark.long) for n in ("3.5", "4.0"))]
)
def test_speed_with_async_jobs(module_named, name):
    """Later releases also time key generation, encryption and encapsulation."""
    module = module_named(name)
    command = ["speed", "-elapsed", "-seconds", "1", "-mr", "-async_jobs", "2", "rsa512"]
    outcome = module.strict().openssl(*command)
    signed = re.search(r"^\+R1:(\d+):512:", outcome.errors, re.MULTILINE)[1]
    hardware, software = outcome.counts
    assert (hardware >= int(signed) >= 2, software) == (True, 0)
