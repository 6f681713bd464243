# SPDX-License-Identifier: MIT
"""Wide jobs: what the driver refuses, and the random operands that it adds."""

import errno
from dataclasses import replace

import pytest

from support.curves import named_curve
from support.families import to_bytes
from support.keys import key_of_primes, rsa_key

from . import uapi
from .rig import wide_request
from .uapi import HARDENED, SUBMIT_WIDE, Operation, Status

TABLE = 13
RSA_HARDENED, JOINED = 13, 0x10


def multiplication(flags=0, table=()):
    curve = named_curve("secp160r1")
    strings = [to_bytes(value) for value in (curve.p, curve.a, curve.b, curve.n, *curve.g, 5)]
    return wide_request(
        Operation.EC_MULTIPLY, [*strings, *[b""] * (TABLE - len(strings)), *table], flags
    )


def test_malformed_requests_leave_no_job(rig, client):
    requests = [multiplication() for _ in range(7)]
    requests[0].flags = 2
    for index in range(3):
        requests[1 + index].reserved[index] = 1
    requests[4].more[7].reserved = 1
    requests[5].more[0].length = 1
    requests[6].job.operation = 99
    attempts = [(SUBMIT_WIDE, request) for request in requests]
    for code, request in [*attempts, (uapi.SUBMIT, multiplication().job)]:
        with pytest.raises(OSError) as caught:
            client.ioctl(code, request)
        assert caught.value.errno == errno.EINVAL
    assert rig.take_trace() == []


@pytest.mark.parametrize(
    ("lengths", "blamed"), [((170,), 1), ((170, 170, 170, 171), 3), ((0, 170), 1), ((1,) * 4, 0)]
)
def test_a_table_is_whole_or_absent(client, lengths, blamed):
    result = client.ioctl(SUBMIT_WIDE, multiplication(table=map(bytes, lengths))).job.result
    assert (result.status, result.operand) == (Status.BAD_CURVE, TABLE + blamed)


def sent_twice(rig, client, request):
    """The lengths of the operands, and the places of those that differed."""
    sendings = []
    for _ in range(2):
        assert client.ioctl(SUBMIT_WIDE, request).job.result.status == Status.OK
        sendings.append(rig.take_operands())
    fresh = [at for at, (one, other) in enumerate(zip(*sendings, strict=True)) if one != other]
    return [bits for bits, _ in sendings[0]], fresh


def test_a_curve_job_gets_fresh_coordinates_and_if_hardened_a_mask(rig, client):
    public = [160, 160, 160, 161, 160, 160]
    lengths, fresh = sent_twice(rig, client, multiplication())
    assert (lengths, fresh[0]) == ([*public, 159, 161, 1], 6)
    assert sent_twice(rig, client, multiplication(HARDENED)) == ([*public, 159, 161, 185], [6, 8])


@pytest.mark.parametrize(
    ("key", "program", "randoms"),
    [
        (key_of_primes(70, 61), RSA_HARDENED | JOINED, [69, 60, 138, 129, 64]),
        (replace(rsa_key(256), has_crt=False), RSA_HARDENED, [255, 256 + 17 + 68, 64]),
    ],
    ids=["crt", "plain"],
)
def test_hardening_picks_the_program_and_its_masks(rig, client, key, program, randoms):
    job = uapi.rsa(key)
    request = wide_request(job.operation, job.strings(), HARDENED)
    client.ioctl(SUBMIT_WIDE, request)
    assert dict(rig.take_trace())["open"] == program
    assert client.collect().value == job.answer
    rig.take_trace()
    lengths, fresh = sent_twice(rig, client, request)
    assert [lengths[at] for at in fresh] == lengths[-len(randoms) :] == randoms
