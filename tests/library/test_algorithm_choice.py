# SPDX-License-Identifier: MIT
"""Choosing an algorithm, and hardened mode."""

import json
from ctypes import byref, c_void_p
from dataclasses import replace

import pytest

from support.curve_families import public_key
from support.curves import named_curve
from support.keys import key_of_primes, rsa_key
from support.libzpka import ALGORITHMS, PUBLIC_EXPONENT, Device, Unit, ZpkaError
from support.marks import quick_or_long
from support.tool import zpka

LEAKY = {"L2R", "R2L", "L2R_CRT"}
KEY = rsa_key(256)
MESSAGE = 0x1234


def verdict(action, *arguments, **keywords):
    with pytest.raises(ZpkaError) as caught:
        action(*arguments, **keywords)
    return caught.value.verdict


def sign(device, name, key=KEY, public=PUBLIC_EXPONENT, unit=Unit.ANY):
    flags = ALGORITHMS[name] | public
    if name.endswith("CRT"):
        result = device.rsa_experiment(key.fields(), MESSAGE, flags)
    else:
        result = device.modexp(MESSAGE, key.d.to_bytes(32), key.n, unit=unit, flags=flags)
    assert result.value == pow(MESSAGE, key.d, key.n)
    return result.cycles


@pytest.mark.parametrize("name", ALGORITHMS)
def test_exactly_the_algorithms_that_leak_need_a_public_exponent(device, name):
    times = {sign(device, name, rsa_key(256, seed=seed)) for seed in range(3)}
    assert (len(times) > 1) == (name in LEAKY)
    if name in LEAKY:
        assert verdict(sign, device, name, public=0) == "LEAKY_ALGORITHM"
    else:
        assert {sign(device, name, public=0)} == times


def test_each_name_is_another_program(device):
    assert len({sign(device, name) for name in ALGORITHMS}) == 6


def test_an_algorithm_of_the_wrong_kind(device):
    assert verdict(device.modexp, 2, 5, 61, flags=ALGORITHMS["BFR_CRT"]) == "ARGUMENT"
    for flags in (0, PUBLIC_EXPONENT, ALGORITHMS["BFR"], 0x700):
        assert verdict(device.rsa_experiment, KEY.fields(), 2, flags) == "ARGUMENT"
    assert verdict(sign, device, "BFR_CRT", replace(KEY, has_crt=False)) == "MISSING_OPERAND p"


def test_the_exponentiator_has_only_its_ladder(device, compact):
    assert sign(compact, "MPL") == compact.modexp(MESSAGE, KEY.d.to_bytes(32), KEY.n).cycles
    for name in ALGORITHMS.keys() - {"MPL"}:
        assert verdict(sign, compact, name) == "UNSUPPORTED"
    assert verdict(sign, device, "L2R", unit=Unit.MPL) == "UNSUPPORTED"


@pytest.mark.parametrize("has_crt", [True, False], ids=["crt", "plain"])
def test_hardened_rsa_is_right_slower_and_constant_in_time(device, has_crt):
    keys = [replace(rsa_key(256, seed=seed), has_crt=has_crt) for seed in range(3)]
    usual = device.rsa_private(keys[0].fields(), MESSAGE).cycles
    device.call("harden")
    results = [device.rsa_private(key.fields(), MESSAGE) for key in keys]
    assert [result.value for result in results] == [pow(MESSAGE, key.d, key.n) for key in keys]
    (hardened,) = {result.cycles for result in results}
    assert hardened > 1.5 * usual


def test_hardened_mode_refuses_what_it_cannot_harden(device):
    plain = replace(KEY, has_crt=False).fields()
    device.call("harden")
    assert {verdict(sign, device, name) for name in ("L2R_CRT", "BFR_CRT")} == {"UNSUPPORTED"}
    assert verdict(device.rsa_private, plain | {"n": 2**4096 + 1}, 2) == "TOO_LONG n"
    assert verdict(device.rsa_private, plain | {"e": 2**256 + 1}, 2) == "TOO_LONG e"
    assert verdict(device.rsa_private, KEY.fields() | {"dp": 5}, 2) == "CHECK_FAILED"


@pytest.mark.long
@pytest.mark.parametrize("lengths", [(2048, 2048), (3000, 64), (1024, 1024, 1024, 1024)])
def test_long_hardened_jobs_meet_their_deadline(device, lengths):
    key = key_of_primes(*lengths)
    device.call("harden")
    assert device.rsa_private(key.fields(), MESSAGE).value == pow(MESSAGE, key.d, key.n)


def test_a_clone_is_hardened_and_a_stranger_is_not(device):
    device.call("harden")
    with Device() as stranger, Device() as clone:
        clone.library.zpka_close(clone.handle)
        clone.handle = c_void_p()
        device.call("clone", byref(clone.handle))
        cycles = [each.rsa_private(KEY.fields(), 2).cycles for each in (stranger, clone, device)]
    assert cycles[0] < cycles[1] == cycles[2]


def test_the_environment_hardens(device):
    def cycles(setting):
        done = zpka("pubkey", "--cycles", "secp160r1", "5", ZPKA_HARDENED=setting)
        return int(done.stdout.split()[-1])

    device.call("harden")
    (hardened,) = device.check_curve_cases([public_key(named_curve("secp160r1"), 5)])
    assert cycles("0") < cycles("1") == hardened


@pytest.mark.parametrize("name", ["L2R", "R2L", "MPL", "BFR"])
def test_modexp_command(device, name):
    numbers = (f"{MESSAGE:x}", f"{KEY.d:064x}", f"{KEY.n:x}")
    done = zpka("modexp", "--cycles", "--algorithm", name.lower(), *numbers)
    assert done.stdout == f"{pow(MESSAGE, KEY.d, KEY.n):x} {sign(device, name)}\n"


@pytest.mark.parametrize("name", quick_or_long(ALGORITHMS, ["L2R_CRT"]))
def test_bench_command(device, name):
    """The benchmark draws its own exponent, which the time of some algorithms shows."""
    operation = "modexp256" if name in LEAKY else "rsa256"
    done = zpka("bench", "--json", "--algorithm", name.lower().replace("_", "-"), operation)
    measured = json.loads(done.stdout)[operation]["latency_cycles"]
    assert measured == pytest.approx(sign(device, name), rel=0.15 if name in LEAKY else 0.02)
