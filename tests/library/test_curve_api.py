# SPDX-License-Identifier: MIT
"""The named curves, and what the curve calls refuse."""

import subprocess
import sys
from ctypes import byref, c_char_p, c_size_t, c_void_p, cast, pointer, string_at
from dataclasses import replace
from itertools import count, takewhile

import pytest

from support import ROOT
from support import curve_families as cases
from support.curves import NAMES, named_curve
from support.libzpka import STATUSES, Ec, ZpkaError, curve_struct, dirty_buffer, ec_job, load

SOURCES = ROOT / "userspace/libzpka"
SMALL = "secp160r1"


def parameters(name):
    curve = load("default").zpka_named_curve(name.encode())
    if not curve:
        return None
    numbers = [getattr(curve.contents, field) for field, _ in curve.contents._fields_]
    addresses = [c_void_p.from_buffer(number) for number in numbers]
    strings = (string_at(at, n.length) for at, n in zip(addresses, numbers, strict=True))
    return tuple(map(int.from_bytes, strings))


def test_the_named_curves_are_openssls():
    names = takewhile(bool, (load("default").zpka_curve_name(c_size_t(i)) for i in count()))
    listed = {name.decode(): parameters(name.decode()) for name in names}
    assert listed == {name: named_curve(name).parameters() for name in NAMES}


def test_other_names():
    for alias in ("P256", "p-256", "NIST P-256", "nistp256", "secp256r1", "PRIME256V1"):
        assert parameters(alias) == parameters("p256")
    assert {parameters(name) for name in ("", "p25", "p2560", "x25519", "sect163k1")} == {None}


def test_the_committed_constants_are_current():
    made = subprocess.check_output([sys.executable, SOURCES / "named_curves.py"], text=True)
    assert made == (SOURCES / "generated/curves.inc").read_text()


@pytest.mark.parametrize("name", NAMES)
def test_out_of_range(device, name):
    assert not any(device.check_curve_cases(cases.out_of_range(named_curve(name))))


def test_bad_curves(device):
    curve = named_curve("p256")
    changes = [
        ("CURVE_LIMITS p", "p", [0, 2**159 - 1, 2**521 + 1, 2**4000 + 1]),
        ("CURVE_LIMITS n", "n", [0, 2**247 - 1, 2**257 + 1, 2**4000 + 1]),
        ("BAD_CURVE p", "p", [curve.p + 1]),
        ("BAD_CURVE n", "n", [curve.n + 1]),
        *((f"BAD_CURVE {name}", name, [curve.p]) for name in ("a", "b", "gx", "gy")),
        ("TOO_LONG a", "a", [2**5000]),
    ]
    public, _, signature, check = cases.one_of_each(curve)
    device.check_curve_cases(
        replace(case, curve=replace(curve, **{name: value}), expected=expected)
        for case in (public, signature, check)
        for expected, name, values in changes
        for value in values
    )


def test_x25519_lengths(device):
    case = cases.xdh(bytes(32), bytes(32))
    device.check_curve_cases(
        case.refused(f"X25519_LENGTH {name}", **{name: bytes(length)})
        for name in case.fields
        for length in (0, 31, 33)
    )


def test_bad_arguments(device):
    good, output = ec_job(cases.public_key(named_curve(SMALL), 1)), dirty_buffer(40)
    jobs = [None, byref(Ec(1)), *(byref(Ec(operation, good.curve)) for operation in (-1, 0, 8))]
    statuses = {device.library.zpka_ec(device.handle, job, output, None) for job in jobs}
    statuses.add(device.library.zpka_submit_ec(device.handle, byref(good), None, None))
    statuses.add(device.library.zpka_random_scalar(None, output))
    statuses.add(device.library.zpka_harden(None))
    statuses.add(device.library.zpka_clone(device.handle, None))
    assert {STATUSES[status] for status in statuses} == {"ARGUMENT"}
    assert {device.library.zpka_ec_result_length(job) for job in jobs} == {0}


def test_a_device_without_a_coprocessor(device, compact):
    assert [d.library.zpka_has_curves(d.handle) for d in (device, compact)] == [True, False]
    jobs = [*cases.one_of_each(named_curve(SMALL)), cases.xdh(bytes(32), bytes(32))]
    compact.check_curve_cases(job.refused("UNSUPPORTED") for job in jobs)


def test_leading_zeros_change_neither_the_result_nor_the_time(device):
    curve = named_curve(SMALL)
    case = cases.sign(curve, 5, b"digest", 7)
    padded = ec_job(case.refused("", scalar=(5).to_bytes(99), nonce=(7).to_bytes(21)))
    padded.curve = pointer(curve_struct(curve, padding=3))
    result = device.ec(ec_job(case))
    assert result.output == case.expected
    assert device.ec(padded) == result


def test_blocking_calls(device):
    *_, check = cases.one_of_each(named_curve(SMALL))
    device.call("ec", byref(ec_job(check)), None, None)
    with pytest.raises(ZpkaError, match="bad signature"):
        device.ec(ec_job(check.refused("", digest=b"forged")))

    case = cases.xdh(b"k" * 32, b"u" * 32)
    job, buffer = ec_job(case), dirty_buffer(32)
    buffer.raw = case.fields["x"]
    job.x.bytes = cast(buffer, c_char_p)
    device.call("ec", byref(job), buffer, None)
    assert buffer.raw == case.expected


def random_scalars(curve, draws):
    numbers = curve_struct(curve, padding=2)
    output = dirty_buffer(numbers.n.length)
    for _ in range(draws):
        assert load("default").zpka_random_scalar(byref(numbers), output) == 0
        yield int.from_bytes(output.raw)


@pytest.mark.parametrize("name", [SMALL, "p521", "brainpoolP256r1"])
def test_random_scalars_are_uniform_below_n(name):
    """Each bound is over seven standard deviations out; reducing modulo n would break it."""
    curve = named_curve(name)
    scalars = list(random_scalars(curve, 8000))
    assert len(set(scalars)) == len(scalars)
    assert all(0 < scalar < curve.n for scalar in scalars)
    quarters = [4 * scalar // curve.n for scalar in scalars]
    assert all(1700 < quarters.count(quarter) < 2300 for quarter in range(4))


@pytest.mark.parametrize("n", [0, 1, 2**528])
def test_no_random_scalar_for_an_impossible_order(n):
    numbers = curve_struct(replace(named_curve(SMALL), n=n))
    status = load("default").zpka_random_scalar(byref(numbers), dirty_buffer(numbers.n.length))
    assert STATUSES[status] == "CURVE_LIMITS"
