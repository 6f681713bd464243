# SPDX-License-Identifier: MIT
"""`make run`: a tour of the whole product on the virtual board."""

import time

from . import cost
from .board import Board
from .cost import PROVIDER
from .counters import counted, take_counters
from .keys import put_key
from .machine import BoardError, fabric_hz
from .terminal import show_command

# For signing, and for each test after it.
SPEED_TESTS_MS = (5, 2)
TABLE_COUNT = 2
TABLE = [("sign", "rsa2048"), ("verify", "rsa2048"), ("derive", "dh2048")]

RSA_KEY = "rsa2048.pem"
DH_KEY = "dh2048.pem"
PEER_KEY = "peer.pem"


def show(board: Board, command: str, *, wrapped: str | None = None) -> None:
    print(f"$ {command}", flush=True)
    # One stream keeps the guest's lines in order.
    status = show_command(board, f"exec 2>&1; {wrapped or command}")
    if status:
        raise BoardError(f"`{command}` exited with status {status}")


def show_accelerated(board: Board, command: str, environment: str = "") -> None:
    show(board, command, wrapped=counted(f"{environment} {command}"))
    counters = take_counters(board)
    print(
        f"  (hardware jobs: {counters.hardware:,}; cycles: {counters.cycles:,};"
        f" left to software: {counters.software:,})"
    )


def boot(board: Board) -> None:
    """Boot the virtual MicroZed"""
    show(board, "uname -srm && nproc && openssl version && zpka info")


def self_test(board: Board) -> None:
    """Run the known-answer tests"""
    show(board, "zpka selftest")


def sign(board: Board) -> None:
    """Sign through the provider and verify through the engine; software must sign the same"""
    put_key(board, "rsa2048")
    board.check(f"echo hello >message && openssl pkey -in {RSA_KEY} -pubout -out public.pem")
    show_accelerated(
        board, f"{PROVIDER} openssl dgst -sha256 -sign {RSA_KEY} -out signature message"
    )
    verify = "-sha256 -verify public.pem -signature signature message"
    show_accelerated(board, f"openssl dgst -engine zpka {verify}")
    show(board, f"openssl dgst -sha256 -sign {RSA_KEY} message | cmp - signature && echo Same")


def derive(board: Board) -> None:
    """Derive a Diffie-Hellman secret; the peer, in software, must get the same"""
    put_key(board, "dh2048")
    board.check(f"openssl genpkey -algorithm DH -pkeyopt group:ffdhe2048 -out {PEER_KEY}")
    board.check(f"openssl pkey -in {PEER_KEY} -pubout -out peer.pub")
    board.check(f"openssl pkey -in {DH_KEY} -pubout -out ours.pub")
    tool = "openssl pkeyutl -derive"
    show_accelerated(board, f"{PROVIDER} {tool} -inkey {DH_KEY} -peerkey peer.pub -out secret")
    show(board, f"{tool} -inkey {PEER_KEY} -peerkey ours.pub | cmp - secret && echo Same")


def speed(board: Board) -> None:
    """Run OpenSSL's own benchmark, with one thread keeping the device full"""
    first, rest = SPEED_TESTS_MS
    print(
        f"The tests are cut to {first} and {rest} ms of the board's time, in which the fabric runs"
        f" at {fabric_hz(board.config) / 1e6:g} MHz\n"
        "and the CPU retires an instruction a nanosecond."
    )
    shorten = f"LD_PRELOAD=short-alarm.so SHORT_ALARM_MS={first},{rest}"
    command = "openssl speed -engine zpka -elapsed -async_jobs 8 rsa2048 ffdh2048"
    show_accelerated(board, command, shorten)


def compare(board: Board) -> None:
    """Compare with OpenSSL's software on the same CPU"""
    cost.print_headings(f"The mean of {TABLE_COUNT}")
    for operation, key in TABLE:
        program = f"openssl-cost {operation} {key}"
        zpka = cost.measure(board, counted(f"{PROVIDER} {program}"), TABLE_COUNT)
        take_counters(board)
        cost.print_row(f"{key} {operation}", zpka, cost.measure(board, program, TABLE_COUNT))
    cost.print_method(board.config)


STEPS = [boot, self_test, sign, derive, speed, compare]


def run(config: str) -> int:
    start = time.monotonic()
    with Board(config) as board:
        for number, step in enumerate(STEPS, 1):
            elapsed = time.monotonic() - start
            print(f"\n[{number}/{len(STEPS)}, at {elapsed:.0f} s] {step.__doc__}", flush=True)
            step(board)
    return 0
