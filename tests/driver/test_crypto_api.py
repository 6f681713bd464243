# SPDX-License-Identifier: MIT
"""rsa and dh in the kernel's crypto API, called from the helper module."""

import errno
import re
from dataclasses import replace
from random import Random

import pytest

from support.families import exact, random_modulus, to_bytes
from support.keys import RsaKey, key_of_primes, rsa_key

from .crypto_api import Kind, Reply, dh, rsa_private, rsa_public
from .fault_board import BIND, SUSPEND, UNBIND, ask_helper, peek
from .samples import ALL_LANES

RNG = Random("crypto")
KEY = rsa_key(512)
P = random_modulus(RNG, 1536)
PUBLIC = rsa_public(KEY, KEY.n // 3)
PRIVATE = rsa_private(KEY, KEY.n // 5)
SHARED = dh(P, exact(RNG, 16), P // 3)
# Long enough that a shell command can upset it.
SLOW = dh(P, exact(RNG, 1536), P // 3)
NOTESTS = "/sys/module/cryptomgr/parameters/notests"


@pytest.fixture
def parameters():
    return "crypto=1"


def route(board, *calls):
    """Checks the answers, and returns how many came from the fabric and from the software."""
    before, jobs = board.crypto_counters(), board.hardware_jobs()
    for call in calls:
        assert board.call(call).output == call.answer.to_bytes(call.output_length), call
    rose = board.crypto_counters() - before
    assert board.hardware_jobs() - jobs >= rose["hardware"]
    return rose["hardware"], rose["software"]


def reports(board):
    return re.findall("crypto API: (.*)", board.check("dmesg"))


@pytest.mark.parametrize("parameters", [""])
def test_it_is_off_unless_asked_for(board):
    assert "zpka" not in board.check("cat /proc/crypto")
    assert route(board, PUBLIC) == (0, 0)


@pytest.mark.parametrize("kernel", ["ordinary"])
@pytest.mark.parametrize(
    ("config", "software"), [("default", 0), pytest.param("compact", 4, marks=pytest.mark.long)]
)
def test_the_kernels_self_tests_pass(board, software):
    """They make 13 calls. Four are RSA private operations, which `compact` leaves to software."""
    board.check(f"echo 0 >{NOTESTS}")
    try:
        jobs = board.hardware_jobs()
        board.load("crypto=1")
        board.check("while grep -q larval /proc/crypto; do usleep 10000; done")
    finally:
        board.check(f"echo 1 >{NOTESTS}")
    entries = board.check("cat /proc/crypto")
    results = re.findall(r"driver +: (\w+)-zpka\n(?:.+\n)*?selftest +: (\w+)", entries)
    assert dict(results) == {"dh": "passed", "rsa": "passed"}
    calls = board.crypto_counters()
    assert board.hardware_jobs() - jobs > calls["hardware"] >= 13 - software
    assert calls["software"] == software


def test_requests_of_any_shape(board):
    keys = [RsaKey(KEY.primes[::-1]), key_of_primes(300, 205), rsa_key(512, e=(1 << 61) - 1)]
    short_answer = pow(0x1234, KEY.e, KEY.n)
    calls = [
        *(replace(PUBLIC, split=split) for split in (1, 32, 63)),
        *(rsa_public(KEY, message) for message in (2, 256, KEY.n - 2, to_bytes(5, 90))),
        replace(PUBLIC, output_length=71),
        rsa_private(KEY, short_answer),
        *(rsa_private(key, key.p) for key in keys),
        SHARED,
        dh(P, to_bytes(5, 1), to_bytes(P - 1, 3)),
        dh(to_bytes(P, 5), 0x1234, g=P + 2),
        dh(P >> 9 | 1 | 1 << 1528, 0x1234, b"\0"),
    ]
    assert route(board, *calls) == (len(calls), 0)
    assert [board.call(call, "generic") for call in calls] == [board.call(call) for call in calls]


def test_bad_requests_get_the_softwares_errors(board):
    messages = [0, 1, bytes(64), KEY.n - 1, KEY.n, KEY.n + 256, 1 << 512, 1 << 512 | 5]
    calls = [
        *(
            operation(KEY, message)
            for message in messages
            for operation in (rsa_public, rsa_private)
        ),
        replace(PUBLIC, kind=Kind.RSA_WITHOUT_SECRET),
        replace(PRIVATE, key=PRIVATE.key[:-9]),
        rsa_public(rsa_key(640), 5),
        dh(P >> 8 | 1, 0x1234),
    ]
    jobs = board.hardware_jobs()
    for call in calls:
        assert board.call(call).errno == board.call(call, "generic").errno != 0, call
    assert board.hardware_jobs() == jobs


def test_a_short_output_is_told_its_length(board):
    for call in (PUBLIC, PRIVATE, SHARED):
        reply = board.call(replace(call, output_length=call.output_length - 1))
        assert (reply.errno, reply.output_length) == (errno.EOVERFLOW, call.output_length)


def test_a_peer_cannot_push_a_key_to_the_software(board):
    assert board.call(dh(P, 0x1234, 1 << 8200)).errno == errno.EINVAL
    assert board.crypto_counters()["software"] == 0


class KeyWithAFlippedBit(RsaKey):
    def crt_values(self):
        values = super().crt_values()
        return values | {"dp": values["dp"] ^ 2}


def test_a_failed_check_is_never_retried_in_software(board):
    """The software would answer, and its answer gives away q."""
    call = rsa_private(KeyWithAFlippedBit(KEY.primes), KEY.n // 5)
    assert (board.call(call, "generic").value - call.answer) % KEY.q == 0
    assert board.call(call).errno == errno.EKEYREJECTED

    board.switch(damaged=1)
    assert board.call(PRIVATE).errno == errno.EKEYREJECTED
    assert board.crypto_counters().total() == 0


def test_the_software_keeps_what_it_does_faster(board):
    calls = [rsa_public(rsa_key(512, e=3), KEY.n // 3), dh(P, 200)]
    assert route(board, *calls) == (0, 2)
    assert route(board, rsa_public(rsa_key(1024, e=3), 5), rsa_private(rsa_key(512, e=3), 5)) == (
        2,
        0,
    )
    assert reports(board) == []
    board.load("crypto=1 crypto_strict=1")
    assert route(board, *calls) == (2, 0)


@pytest.mark.parametrize(
    ("config", "unfit"),
    [("default", [dh(P + 1, 0x1234), dh(1 << 8200 | 1, 0x123)]), ("compact", [PRIVATE] * 2)],
)
def test_the_software_takes_what_the_device_cannot(board, unfit):
    assert route(board, *unfit, PUBLIC, SHARED) == (2, 2)
    assert reports(board) == ["the device cannot take this key; using software"]
    board.load("crypto=1 crypto_strict=1")
    assert board.call(unfit[0]).errno == errno.EOPNOTSUPP


def test_the_software_stands_in_while_the_device_is_gone(board):
    board.check(UNBIND)
    assert route(board, PUBLIC, PRIVATE, SHARED) == (0, 3)
    assert reports(board) == ["the device is gone, suspended or offline; using software"]

    board.check("echo 1 >/sys/module/zpka/parameters/crypto_strict")
    assert board.call(PRIVATE).errno == errno.ENODEV
    assert reports(board)[1:] == ["the device is gone, suspended or offline"]

    board.check(BIND)
    assert route(board, PUBLIC, PRIVATE, SHARED) == (3, 0)


def test_the_software_stands_in_for_a_unit_that_hangs(board):
    board.switch(hung=1)
    assert route(board, PRIVATE, PRIVATE) == (1, 1)
    assert reports(board) == ["a unit failed; using software"]


# On the debug kernel a call is over before the shell has started a command.
needs_a_quick_shell = pytest.mark.parametrize("kernel", ["ordinary"])


def in_mid_call(board, calls, command):
    """Runs the command once the calls hold their lanes. Returns the replies that came."""
    board.put("/tmp/call", SLOW.pack())
    caller = ask_helper("call")
    board.check(f"""
        rm -f /tmp/reply.*
        for index in $(seq {calls}); do {caller} </tmp/call >/tmp/reply.$index & done
        until [ $(($({peek("held")}))) = {ALL_LANES >> 4 - min(calls, 4)} ]; do :; done
        {command} && wait
    """)
    replies = (board.get(f"/tmp/reply.{index + 1}") for index in range(calls))
    return [Reply.parse(reply).value for reply in replies if reply]


@needs_a_quick_shell
def test_a_call_survives_the_loss_of_the_device(board):
    assert in_mid_call(board, 1, f"! rmmod zpka && {UNBIND}") == [SLOW.answer]
    assert board.crypto_counters() == {"hardware": 0, "software": 1}


@needs_a_quick_shell
def test_a_killed_caller_frees_its_unit(board):
    assert in_mid_call(board, 1, "kill -9 $!") == []
    assert board.seen("held") == board.crypto_counters().total() == 0


@pytest.mark.long
@needs_a_quick_shell
def test_calls_share_the_lanes_and_survive_a_suspend(board):
    assert in_mid_call(board, 5, SUSPEND) == [SLOW.answer] * 5
    assert board.crypto_counters().total() == 5
