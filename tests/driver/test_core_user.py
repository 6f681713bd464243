# SPDX-License-Identifier: MIT
"""The driver's rules for a job with its own code. tests/programs has what such code can do."""

from ctypes import addressof, create_string_buffer

import pytest

from . import uapi
from .rig import wide_request
from .uapi import Operation, Status

OPERANDS = ["cycles", "limbs", "result", *(f"part{i}" for i in range(9)), "extra"]

LIMB = 34
FAIL, JUMP, PLUS, SEEK, RELEASE = (opcode << 28 for opcode in (0, 8, 14, 20, 39))
CONSTANT = 1 << 10


def code(*words):
    return sum(word << LIMB * i for i, word in enumerate(words)).to_bytes(17)


# Its result is the limb after its own four.
GIVE_NEXT_LIMB = code(PLUS | 1 << 17 | CONSTANT | 68, SEEK | 1 << 11 | 1, RELEASE)


def run(client, **changes):
    values = {"cycles": 10_000, "limbs": 0, "result": 8, "part0": GIVE_NEXT_LIMB} | changes
    given = (values.get(name, b"") for name in OPERANDS)
    strings = [value.to_bytes(8) if isinstance(value, int) else value for value in given]
    request, output = wide_request(Operation.USER, strings), create_string_buffer(uapi.MAX_LENGTH)
    request.job.output = uapi.Buffer(addressof(output), len(output))
    result = client.ioctl(uapi.RUN_WIDE, request).job.result
    return Status(result.status).name, result.operand, int.from_bytes(output.raw)


@pytest.mark.parametrize("length", [5, uapi.MAX_LENGTH])
def test_only_the_parts_reach_the_lane(rig, client, length):
    status, _, output = run(client, part5=b"\x01\x23\x45", result=length)
    assert (status, output) == ("OK", 0x12345)
    assert rig.take_operands() == [(136, int.from_bytes(GIVE_NEXT_LIMB)), (24, 0x12345)]


FULL = {f"part{i}": bytes(1020) for i in range(1, 9)}


@pytest.mark.parametrize(
    ("changes", "status", "operand"),
    [
        ({"cycles": 2**28 + 1}, "TOO_LARGE", "cycles"),
        ({"cycles": 2**32 + 1}, "TOO_LARGE", "cycles"),
        ({"cycles": b""}, "MISSING", "cycles"),
        ({"limbs": 2049}, "TOO_LARGE", "limbs"),
        ({"result": 2049}, "TOO_LARGE", "result"),
        ({"part0": b""}, "MISSING", "part0"),
        ({"part3": bytes(1025)}, "TOO_LARGE", "part3"),
        (FULL | {"part0": bytes(273)}, "TOO_LARGE", "part8"),
    ],
)
def test_refusals_touch_no_unit(rig, client, changes, status, operand):
    assert run(client, **changes)[:2] == (status, OPERANDS.index(operand))
    assert rig.take_trace() == []


def test_an_operand_past_the_parts_is_malformed(client):
    with pytest.raises(OSError, match="Invalid argument"):
        run(client, extra=1)


@pytest.mark.parametrize(
    ("changes", "joined"),
    [
        ({"limbs": 1024}, False),
        ({"limbs": 1025}, True),
        (FULL | {"part0": GIVE_NEXT_LIMB.rjust(272, b"\0")}, True),
    ],
)
def test_a_job_takes_a_pair_when_it_needs_the_room(rig, client, changes, joined):
    assert run(client, **changes)[0] == "OK"
    assert [value >> 4 for name, value in rig.take_trace() if name == "open"] == [joined]


def test_failures_are_the_jobs_own(rig, client):
    for given, outcome in enumerate([2, 2, 2, 3, 4, 5, 6, 7]):
        assert run(client, part0=code(FAIL | CONSTANT | given))[:2] == ("USER_FAILED", outcome)
    # The first two deadlines pass while the lane is still being wiped.
    for cycles in (0, 1, 5_000):
        assert run(client, part0=code(JUMP | 64 << 17), cycles=cycles)[0] == "OVERRUN"
    counters = client.counters()
    assert (counters.failures, counters.timeouts, counters.resets) == (11, 0, 0)
    assert sum(name == "open" for name, _ in rig.take_trace()) == 11


@pytest.mark.parametrize("config", ["compact"])
def test_it_needs_a_lane(client):
    assert run(client)[0] == "UNSUPPORTED"
