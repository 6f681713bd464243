# SPDX-License-Identifier: MIT
"""The driver with an RNS unit that misbehaves, and what it sends to a sound one."""

import errno
import shutil
from ctypes import CDLL, addressof, create_string_buffer

import pytest

from pl.rns.bases import design_named
from pl.rns.compare import PUBLISHED
from rns.conftest import SHIPPED, built
from rns.unit import UNIT_RNS, longest_curve
from support.families import to_bytes
from support.libzpka import BUILDS, Device, ZpkaError
from support.marks import quick_or_long

from .conftest import HERE, compile_library
from .rig import UNTOUCHED, Faults, Irq, wide_request
from .uapi import RUN_WIDE, Buffer, Operation, Status, modexp

each_kind = pytest.mark.parametrize("config", SHIPPED)


@pytest.fixture
def faulty_models(config, tmp_path):
    model = BUILDS[built(config).name] / "lib/libzpka_model.so"
    compile_library(tmp_path / config, HERE / "faulty_model.c", f'-DREAL_MODEL="{model}"')
    return {config: tmp_path / config}


@pytest.fixture
def curve(config):
    return longest_curve(design_named(config))


def check_ecdh(client, curve, key):
    """Returns the cycles."""
    strings = map(to_bytes, (curve.p, curve.a, curve.b, curve.n, *curve.g, key))
    request = wide_request(Operation.ECDH, strings)
    output = create_string_buffer(64)
    request.job.unit, request.job.output = UNIT_RNS, Buffer(addressof(output), len(output))
    result = client.ioctl(RUN_WIDE, request).job.result
    assert result.status == Status.OK
    assert int.from_bytes(output.raw) == curve.multiply(key, curve.g)[0]
    return result.cycles


@each_kind
@pytest.mark.parametrize("fault", ["corrupt", "dead"])
def test_probe_tests_the_unit(rig, fault):
    setattr(rig.faults, fault, 1)
    with pytest.raises(OSError) as caught:
        rig.open()
    assert caught.value.errno == errno.EIO


@pytest.mark.parametrize("config", ["sbmm-192"])
def test_the_librarys_self_test_finds_a_later_fault(faulty_models, config, tmp_path):
    shutil.copytree(BUILDS[config] / "lib", tmp_path / "lib")
    model = shutil.copy(faulty_models[config], tmp_path / "lib/libzpka_model.so")
    with Device(tmp_path) as device:
        device.call("selftest")
        Faults.in_dll(CDLL(str(model)), "faults").corrupt = 1
        with pytest.raises(ZpkaError, match="HARDWARE"):
            device.call("selftest")


@each_kind
def test_a_hung_unit_returns_to_service_and_a_dead_one_does_not(rig, client, curve):
    job = modexp(2, 3, curve.p, UNIT_RNS)
    rig.faults.hung = 1
    outcome = client.run(job, 64)
    assert (outcome.status, outcome.output) == (Status.TIMEOUT, UNTOUCHED * 64)
    client.check(job)
    assert (client.counters().resets, rig.faults.held) == (1, 0)

    rig.faults.dead = 1
    assert [client.run(job).status for _ in range(2)] == [Status.TIMEOUT, Status.OFFLINE]


@pytest.mark.parametrize("config", ["sbmm-192"])
def test_the_ladder_gets_fresh_coordinates_and_a_key_of_fixed_length(rig, client, curve):
    sendings = []
    for key in (1, 1, curve.n - 1):
        check_ecdh(client, curve, key)
        sendings.append(rig.take_operands())
        assert [bits for bits, _ in sendings[-1]] == [192] * 5 + [191, 192]
        assert rig.faults.held == 0
    assert len({scale for *_, (_, scale), _ in sendings}) == 3


@pytest.mark.parametrize("config", quick_or_long(PUBLISHED, SHIPPED))
def test_deadlines_leave_a_margin(rig, client, curve):
    """Without its interrupt, a job ends at its deadline, which the timer then shows."""
    ones = (1 << curve.p.bit_length()) - 1
    rig.faults.irq = Irq.LOST
    for operation in (Operation.MODEXP, Operation.MODEXP_PUBLIC):
        start = client.counters().timer
        cycles = client.check(modexp(ones, ones, curve.p, UNIT_RNS, operation)).cycles
        assert client.counters().timer - start > 2 * cycles

    start = client.counters().timer
    cycles = check_ecdh(client, curve, curve.n // 3)
    assert client.counters().timer - start > 2 * cycles
