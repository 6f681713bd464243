# SPDX-License-Identifier: MIT
"""Allocations that fail at each step, and the debug kernel's own detectors."""

from dataclasses import replace

import pytest

from boards.virtual import Clock
from support.keys import rsa_key

from .crypto_api import dh, rsa_private, rsa_public
from .fault_board import ask_helper
from .samples import TINY, TINY_RSA
from .uapi import MAX_CLIENTS, MAX_JOBS

pytestmark = [
    pytest.mark.long,
    pytest.mark.parametrize(("kernel", "clock"), [("debug", Clock.HOST)]),
]

# The kernel kills a task whose restartable sequences it fails to copy after a preemption.
NO_RSEQ = {"GLIBC_TUNABLES": "glibc.pthread.rseq=0"}


@pytest.fixture
def board(board):
    """By default the kernel spares allocations that may sleep, and prints a trace for the rest."""
    settings = {
        "failslab/ignore-gfp-wait": "N",
        "failslab/verbose": 0,
        "fail_usercopy/verbose": 0,
    }
    for name, value in settings.items():
        board.check(f"echo {value} >/sys/kernel/debug/{name}")
    return board


def test_the_detectors_are_on(board):
    assert "debug_locks:1" in board.check("tr -d ' ' </proc/lockdep_stats")
    assert "__asan_" in board.check("strings /lib/modules/zpka.ko")
    board.check(f"{ask_helper('leak')} </dev/null")
    # Those are cleared from the report, which must not hide another.
    leaks = board.leaks().split("unreferenced object")[1:]
    assert leaks and all("exchange_read" in leak and "(size 128)" in leak for leak in leaks)


def test_each_failure_in_a_request_unwinds(board):
    failures = board.script("short_requests", TINY_RSA, **NO_RSEQ)
    assert len(failures) == 5 and all(failures)
    assert board.script("hoard", TINY) == [MAX_JOBS + 2]
    assert board.script("descriptor_cap", TINY) == [MAX_CLIENTS]


def test_each_failure_in_probe_unwinds(board):
    board.load("crypto=1")
    (failures,) = board.script("short_probe", TINY, **NO_RSEQ)
    assert failures > 10


@pytest.mark.parametrize(
    "call",
    [
        lambda: rsa_private(rsa_key(512), 1 << 510),
        lambda: rsa_public(rsa_key(512), 1 << 510),
        lambda: dh((1 << 1536) - 1, 0x1234, 1 << 1500 | 5),
    ],
    ids=["private", "public", "dh"],
)
def test_each_failure_in_the_crypto_api_unwinds(board, call):
    board.load("crypto=1 crypto_strict=1")
    call = call()
    answer = call.answer.to_bytes(call.output_length)
    carrier = replace(TINY.changed(modulus=call.pack("zpka")), answer=answer)
    (failures,), rose = board.play("short_crypto", carrier, **NO_RSEQ)
    assert failures > 5 and rose["hardware"] > 0
