# SPDX-License-Identifier: MIT
"""The netlist that is placed and routed runs jobs, through the library and the driver's core."""

from random import Random

import netlist_model
import pytest

from rns.conftest import built
from rns.unit import UNIT_RNS, Rns
from support import libzpka
from support.families import to_bytes
from support.keys import rsa_key
from support.libzpka import Device, Unit

pytestmark = pytest.mark.long


def netlist_device(config, monkeypatch):
    name = f"{config} netlist"
    monkeypatch.setitem(libzpka.BUILDS, name, netlist_model.build(config, libzpka.BUILDS[config]))
    return Device(name)


def check_exponentiation(netlist, rtl, unit, modulus_bits, exponent_bits):
    random = Random(modulus_bits)
    modulus = random.getrandbits(modulus_bits) | 1 << modulus_bits - 1 | 1
    job = random.getrandbits(modulus_bits), random.getrandbits(exponent_bits), modulus
    result = netlist.modexp(*job, unit=unit)
    assert result.output == pow(*job).to_bytes(len(to_bytes(modulus)))
    assert result.cycles == rtl.modexp(*job, unit=unit).cycles


def test_default_netlist_gives_known_answers_in_the_cycles_of_the_rtl(monkeypatch):
    with netlist_device("default", monkeypatch) as netlist, Device("default") as rtl:
        before = netlist.counters().jobs
        check_exponentiation(netlist, rtl, Unit.MPL, 130, 16)
        # The second takes several passes, so it goes through the ring's queue.
        check_exponentiation(netlist, rtl, Unit.COPROCESSOR, 61, 24)
        check_exponentiation(netlist, rtl, Unit.COPROCESSOR, 1024, 8)
        key = rsa_key(256)
        message = Random(0).randrange(key.n)
        assert netlist.rsa_private(key.fields(), message).value == pow(message, key.d, key.n)
        assert netlist.counters().jobs - before == 4


def test_compact_netlist_gives_known_answers_in_the_cycles_of_the_rtl(monkeypatch):
    with netlist_device("compact", monkeypatch) as netlist, Device("compact") as rtl:
        check_exponentiation(netlist, rtl, Unit.MPL, 61, 24)
        check_exponentiation(netlist, rtl, Unit.MPL, 1024, 8)


def test_rns_netlist_gives_a_known_answer_in_the_cycles_of_the_rtl(monkeypatch):
    design = built("sbmm-192")
    monkeypatch.setitem(libzpka.BUILDS, "rns-sbmm", libzpka.BUILDS[design.name])
    job = 3**120, 0xB5C3, design.curve.p
    with netlist_device("rns-sbmm", monkeypatch) as netlist, Rns(design) as rtl:
        result = netlist.modexp(*job, unit=UNIT_RNS)
        assert (result.value, result.cycles) == (pow(*job), rtl.power(*job).cycles)
