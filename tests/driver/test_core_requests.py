# SPDX-License-Identifier: MIT
"""What the driver refuses, and what it puts on the bus for the rest."""

import errno
from dataclasses import replace

import pytest

from support.families import to_bytes
from support.keys import key_of_primes, rsa_key

from . import uapi
from .rig import UNTOUCHED, request_for
from .uapi import Operand, Operation, Status, Unit, modexp, random_modexp, rsa

SMALL = modexp(5, 3, 0x10001)
KEY = key_of_primes(70, 61)
CRT = rsa(KEY)
PLAIN = rsa(replace(rsa_key(256), has_crt=False))
ON_MPL = replace(SMALL, unit=Unit.MPL)

REFUSALS = [
    (SMALL, "modulus", b"", Status.MISSING),
    (SMALL, "modulus", bytes(9), Status.MODULUS_ZERO),
    (SMALL, "modulus", 1, Status.MODULUS_SMALL),
    (SMALL, "modulus", 2, Status.MODULUS_EVEN),
    (SMALL, "modulus", (1 << 8192) + 1, Status.TOO_LARGE),
    (SMALL, "input", 1 << 8192, Status.TOO_LARGE),
    (SMALL, "input", bytes(uapi.MAX_LENGTH + 1), Status.TOO_LARGE),
    (SMALL, "exponent", 1 << 16383, Status.TOO_LARGE),
    (ON_MPL, "modulus", (1 << 4096) + 1, Status.TOO_LARGE),
    (ON_MPL, "exponent", 1 << 4096, Status.TOO_LARGE),
    (replace(SMALL, operation=Operation.MODEXP_PUBLIC), "exponent", 1 << 8192, Status.TOO_LARGE),
    *((CRT, name, b"", Status.MISSING) for name in "exponent p q dp dq qinv".split()),
    *((CRT, "input", KEY.n + excess, Status.INPUT_RANGE) for excess in (0, 1, 1 << 32, 1 << 999)),
    *((CRT, "exponent", e, Status.BAD_EXPONENT) for e in (0, 1, 2, 65536)),
    (CRT, "exponent", (1 << 8192) + 1, Status.TOO_LARGE),
    *((CRT, name, value, Status.BAD_KEY) for name in "pq" for value in (0, 1, KEY.p + 1)),
    (CRT, "modulus", KEY.n << 1 | 1, Status.BAD_KEY),
    (CRT, "modulus", KEY.n >> 2 | 1, Status.BAD_KEY),
    (CRT, "dp", 1 << 70, Status.BAD_KEY),
    (CRT, "dq", 1 << 61, Status.BAD_KEY),
    (CRT, "qinv", 1 << 200, Status.BAD_KEY),
    (PLAIN, "d", b"", Status.MISSING),
    (PLAIN, "d", 1 << 256, Status.BAD_KEY),
    (PLAIN, "modulus", (1 << 255) - 1, Status.MODULUS_SMALL),
]


def test_each_refusal_names_its_cause_and_stays_off_the_bus(rig, client):
    for index, (job, name, value, status) in enumerate(REFUSALS):
        outcome = client.run(job.changed(**{name: value}), 4)
        assert (outcome.status, outcome.operand) == (status, Operand[name]), index
        assert outcome.output == UNTOUCHED * 4
    assert rig.take_trace() == []


@pytest.mark.parametrize(
    ("config", "job"),
    [
        ("default", replace(CRT, unit=Unit.MPL)),
        ("compact", CRT),
        ("compact", PLAIN),
        ("compact", replace(SMALL, unit=Unit.COPROCESSOR)),
    ],
)
def test_unsupported(client, job):
    assert client.run(job).status == Status.UNSUPPORTED


@pytest.mark.parametrize(
    ("name", "status"), [("qinv", Status.BAD_KEY), ("dp", Status.CHECK_FAILED)]
)
def test_a_key_that_the_fabric_rejects_gives_no_output(client, name, status):
    outcome = client.run(CRT.changed(**{name: CRT.operands[name] ^ 2}), 32)
    assert (outcome.status, outcome.output) == (status, UNTOUCHED * 32)
    counters = client.counters()
    assert (counters.jobs, counters.failures, counters.resets) == (0, 1, 0)


def error_of(call, *arguments):
    with pytest.raises(OSError) as caught:
        call(*arguments)
    return caught.value.errno


def test_malformed_requests_leave_no_job(rig, client):
    def spoil(part, name, value, code=uapi.RUN):
        request = request_for(SMALL, output_length=3 if code == uapi.RUN else 0)
        setattr(part(request), name, value)
        return error_of(client.ioctl, code, request)

    for code in (uapi.RUN, uapi.SUBMIT):
        assert spoil(lambda r: r, "operation", len(Operation), code) == errno.EINVAL
        assert spoil(lambda r: r, "unit", len(uapi.enumeration("unit")), code) == errno.EINVAL
        assert spoil(lambda r: r.operands[Operand.d], "reserved", 1, code) == errno.EINVAL
        assert spoil(lambda r: r.operands[Operand.p], "length", 1, code) == errno.EINVAL
        assert spoil(lambda r: r.operands[Operand.input], "data", 0, code) == errno.EFAULT
        assert spoil(lambda r: r.output, "reserved", 1, code) == errno.EINVAL
        assert spoil(lambda r: r.output, "length", 2, code) == errno.EINVAL
        assert spoil(lambda r: r.output, "length", 2**32 - 1, code) == errno.EINVAL
    assert error_of(client.collect, 2) == errno.EINVAL
    assert error_of(client.ioctl, uapi.RUN + 99, None) == errno.ENOTTY
    assert error_of(client.collect) == errno.ENOENT
    assert rig.take_trace() == []


def test_a_length_that_would_wrap_is_too_large(client):
    for length in (2**29, 2**31, 2**32 - 1):
        request = request_for(SMALL, output_length=3)
        request.operands[Operand.input].length = length
        assert client.ioctl(uapi.RUN, request).result.status == Status.TOO_LARGE


def test_output_is_padded_to_its_buffer(client):
    for length in (3, 4, 5, uapi.MAX_LENGTH):
        assert client.run(SMALL, length).output == (125).to_bytes(length)


def test_a_job_outlasts_a_collection_without_room(client):
    client.submit(SMALL)
    assert error_of(client.collect, uapi.WAIT, 2) == errno.EINVAL
    assert client.collect().value == 125


def test_secrets_go_at_their_declared_length_and_the_rest_trimmed(rig, client):
    padded = SMALL.changed(modulus=to_bytes(0x10001, 9), input=bytes(4), exponent=to_bytes(3, 6))
    assert client.run(padded).value == 0
    assert rig.take_operands() == [(17, 0x10001), (32, 0), (56, 3)]
    assert client.run(replace(padded, operation=Operation.MODEXP_PUBLIC)).value == 0
    assert rig.take_operands() == [(17, 0x10001), (32, 0), (2, 3)]
    assert client.run(SMALL.changed(input=b"", exponent=b"")).value == 1
    assert rig.take_operands() == [(17, 0x10001), (1, 0), (1, 0)]
    client.check(SMALL.changed(input=(5).to_bytes(uapi.MAX_LENGTH)))
    assert rig.take_operands() == [(17, 0x10001), (8192, 5), (8, 3)]


def test_rsa_operands_go_at_their_modulus_length(rig, client):
    padded = {name: to_bytes(value, 7) for name, value in CRT.operands.items()}
    for job in (CRT, CRT.changed(**padded)):
        client.check(job)
        assert [bits for bits, _ in rig.take_operands()] == [
            *(131, 131, 17),
            *(70, 61, 70, 61, 70),
            *(69, 60),
        ]
    client.check(PLAIN)
    assert [bits for bits, _ in rig.take_operands()] == [256, 256, 17, 256, 255]


@pytest.mark.parametrize(("bits", "joined"), [(4096, False), (4097, True)])
def test_a_long_key_without_crt_takes_two_lanes(rig, client, bits, joined):
    client.submit(PLAIN.changed(modulus=(1 << bits) - 1))
    assert dict(rig.take_trace())["open"] >> 4 == joined


@pytest.mark.long
def test_a_joined_job_without_crt_is_right_and_in_time(client):
    client.check(rsa(key_of_primes(1025, 1024, 1024, 1025, 8)))


def test_blinding_is_fresh_odd_and_full_width(rig, client):
    draws = []
    for _ in range(4):
        client.check(CRT)
        draws += [value for _, value in rig.take_operands()[-2:]]
    assert len(set(draws)) == len(draws)
    assert all(value % 2 for value in draws)
    assert max(draws[::2]).bit_length() > 60


def test_a_job_makes_no_needless_access(rig, client, rng):
    client.check(random_modexp(rng, 64))
    rig.take_trace()
    client.check(random_modexp(rng, 64))
    load = "open send data data send data data send data start"
    empty = "done status cycles receive result result status clear"
    assert [register for register, _ in rig.take_trace()] == f"{load} {empty}".split()


def test_counters_follow_the_jobs(client, rng):
    before = client.counters()
    cycles = sum(client.check(random_modexp(rng, unit=unit)).cycles for unit in Unit)
    after = client.counters()
    assert (before.jobs, after.jobs, after.cycles, after.failures) == (0, 3, cycles, 0)
    assert after.timer - before.timer > cycles > 0
