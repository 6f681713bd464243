# SPDX-License-Identifier: MIT
"""The virtual board's cores, clocks and counters, on which every figure from it rests."""

import pytest

from boards.virtual import BoardError, Clock, cost
from boards.virtual.counters import counted, take_counters
from boards.virtual.keys import put_key
from boards.virtual.machine import fabric_hz

ACCESS_NANOSECONDS = 160


@pytest.fixture(scope="module")
def probe(each_board, cross_compile):
    program = cross_compile("tests/board/clock_probe.c", "-Ibuild/pl/include")
    each_board.put("/tmp/clock_probe", program, mode=0o755)
    lines = each_board.check("for i in 1 2 3 4 5; do /tmp/clock_probe; done").splitlines()
    runs = [(name, list(map(int, values))) for name, *values in map(str.split, lines)]
    # The kernel's housekeeping strikes now and then, so each activity's quietest run counts.
    return {name: min(values for other, values in runs if other == name) for name, _ in runs}


@pytest.mark.parametrize("clock", Clock)
def test_both_cores_run_and_the_interrupt_arrives(boards, clock):
    board = boards("compact", clock)
    interrupts = "awk '/43c00000|zpka/ { print $2 + $3 }' /proc/interrupts"
    before = int(board.check(interrupts))
    for mask in (1, 2):
        assert board.check(f"taskset {mask} zpka modexp 2 a 3e9") == "17\n"
    assert int(board.check(interrupts)) >= before + 2


def test_fabric_keeps_time_with_the_guest(each_board, probe):
    _, nanoseconds, cycles = probe["sleep"]
    assert nanoseconds == pytest.approx(5e6, rel=0.05)
    assert cycles == pytest.approx(nanoseconds * fabric_hz(each_board.config) / 1e9, rel=0.005)


def test_counter_counts_instructions_and_not_idle_time(probe):
    instructions, nanoseconds, _ = probe["spin"]
    assert instructions == pytest.approx(2_000_000, rel=0.02)
    assert nanoseconds == pytest.approx(instructions, rel=0.005)
    assert probe["sleep"][0] < 50_000


def test_bus_accesses_cost_the_guest_their_time(probe):
    instructions, nanoseconds, _ = probe["read"]
    assert nanoseconds - instructions == pytest.approx(10_000 * ACCESS_NANOSECONDS, rel=0.05)


def test_run_in_software_is_not_taken_for_hardware(compact_board):
    put_key(compact_board, "rsa2048")
    compact_board.check(counted("openssl dgst -engine absent -sign rsa2048.pem </dev/null"))
    with pytest.raises(BoardError, match="did not rise"):
        take_counters(compact_board)


@pytest.mark.parametrize("count", [2, pytest.param(cost.FULL_COUNT, marks=pytest.mark.long)])
def test_signature_leaves_the_cpu_idle(board, count):
    put_key(board, "rsa2048")
    program = "openssl-cost sign rsa2048"
    engine = cost.measure(board, f"{cost.ENGINE} {program}", count)
    software = cost.measure(board, program, 2)
    assert (engine.jobs, software.jobs) == (1, 0)
    assert engine.instructions <= cost.SIGN_INSTRUCTION_LIMIT
    assert software.instructions > 30 * engine.instructions
