# SPDX-License-Identifier: MIT
"""Each unit that the device reports, against two independent implementations."""

import time
from pathlib import Path

import pytest

from support import curve_families
from support.curves import NAMES, named_curve
from support.families import COPROCESSOR, FAMILIES, Case, cases, mpl_datapath
from support.keys import SHAPES, shaped_key
from support.libzpka import Unit, ZpkaError

from .accelerator import PATH, in_hardware, open_device

QUICK_CASES = 12  # of each family
QUICK_WORK = 1024**3  # a full-length 1024-bit exponentiation
LOAD_SECONDS = 60

full = pytest.mark.full


def find_units():
    """{name: (unit, datapath)}"""
    try:
        with open_device() as device:
            info = device.info()
    except ZpkaError as error:
        raise pytest.Collector.CollectError(f"{PATH}: {error}") from None
    units = {}
    if info.lanes:
        units["coprocessor"] = (Unit.COPROCESSOR, COPROCESSOR)
    if info.mpl_digit_bits:
        units["mpl"] = (Unit.MPL, mpl_datapath(info.mpl_digit_bits))
    return units


UNITS = find_units()
each_unit = pytest.mark.parametrize(("unit", "datapath"), UNITS.values(), ids=UNITS)


@pytest.fixture
def device():
    with open_device() as opened:
        yield opened


def compare(device, unit, answers, public=False):
    """Runs the (case, result) pairs with the device kept full."""
    with in_hardware(device, len(answers)):
        results = device.modexp_all([case for case, _ in answers], unit, public)
    pairs = zip(answers, results, strict=True)
    wrong = [str(case) for (case, answer), result in pairs if result.value != answer]
    assert not wrong, f"{len(wrong)} of {len(answers)} are wrong, such as {min(wrong, key=len)}"


def java_answers(datapath):
    lines = Path(__file__).with_name("vectors.txt").read_text().splitlines()[1:]
    rows = ([int(field, 16) for field in line.split()] for line in lines)
    answers = ((Case(*operands), result) for *operands, result in rows)
    return [answer for answer in answers if answer[0].modulus.bit_length() <= datapath.max_bits]


def quick_java_answers(datapath):
    return [
        (case, result)
        for case, result in java_answers(datapath)
        if case.exponent.bit_length() * case.modulus.bit_length() ** 2 <= QUICK_WORK
    ]


def python_answers(chosen):
    return [(case, int.from_bytes(case.expected())) for case in chosen]


def test_self_test(device):
    with in_hardware(device, len(UNITS)):
        device.call("selftest")


@each_unit
@pytest.mark.parametrize("family", FAMILIES)
def test_python_sample(device, unit, datapath, family):
    chosen = cases(family, datapath)
    answers = python_answers(chosen[:: -(-len(chosen) // QUICK_CASES)])
    compare(device, unit, answers[::2])
    compare(device, unit, answers[1::2], public=True)


@each_unit
def test_java_sample(device, unit, datapath):
    compare(device, unit, quick_java_answers(datapath))


if "coprocessor" in UNITS:

    @pytest.mark.parametrize(
        "shape",
        [pytest.param(shape, marks=() if shape == "ordinary" else full) for shape in SHAPES],
    )
    def test_rsa_private(device, shape):
        key = shaped_key(shape)
        messages = [key.n // 3, *key.awkward_messages()]
        with in_hardware(device, len(messages)):
            results = [device.rsa_private(key.fields(), message).value for message in messages]
        assert [pow(result, key.e, key.n) for result in results] == messages
        assert max(results) < key.n

    @pytest.mark.parametrize(
        "name", [pytest.param(name, marks=() if name == "p256" else full) for name in NAMES]
    )
    def test_curve(device, name):
        device.check_curve_cases(curve_families.one_of_each(named_curve(name)))

    def test_x25519(device):
        device.check_curve_cases([curve_families.xdh(bytes(range(32)), bytes(range(32, 64)))])

    @full
    @pytest.mark.parametrize("family", curve_families.FAMILIES)
    @pytest.mark.parametrize("name", ["p256", "p521", "brainpoolP256r1"])
    def test_curve_family(device, name, family):
        device.check_curve_cases(curve_families.FAMILIES[family](named_curve(name)))


@full
@each_unit
@pytest.mark.parametrize("family", FAMILIES)
def test_python_all(device, unit, datapath, family):
    answers = python_answers(cases(family, datapath))
    compare(device, unit, answers)
    compare(device, unit, answers, public=True)


@full
@each_unit
def test_java_all(device, unit, datapath):
    compare(device, unit, java_answers(datapath))


@full
@each_unit
def test_sustained_load(device, unit, datapath):
    """A path that barely meets timing fails rarely, and sooner once the chip is warm."""
    answers = [pair for pair in quick_java_answers(datapath) if pair[0].modulus >> 1000] * 16
    end = time.monotonic() + LOAD_SECONDS / len(UNITS)
    while time.monotonic() < end:
        compare(device, unit, answers)


def test_no_unit_is_offline(device):
    assert device.info().offline_units == 0
