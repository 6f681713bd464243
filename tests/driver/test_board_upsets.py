# SPDX-License-Identifier: MIT
"""What happens to clients and to the binding while jobs are in flight."""

import subprocess
from dataclasses import replace

import pytest

from boards.virtual import Clock
from support.keys import rsa_key

from .fault_board import BIND, UNBIND, ask_helper
from .rig import Irq
from .samples import (
    ALL_LANES,
    ALL_UNITS,
    ENDLESS,
    SHORT,
    TINY,
    TINY_RSA,
)
from .uapi import HARDENED, MAX_JOBS, Unit, modexp, random_modexp, rsa

# For scenarios that fork many clients: on the debug kernel, that outlasts ENDLESS.
LONGEST = modexp(1, 1 << 8191, (1 << 8192) - 1)


def test_killed_clients_free_their_units(board):
    assert board.play("kill", SHORT, LONGEST) == ([ALL_LANES], {"jobs": 6, "hardware": 6})


def test_a_client_killed_at_any_moment_leaves_its_unit_wiped(board):
    (before_loading, after_loading), rose = board.play("kill_anytime", TINY, ENDLESS)
    assert before_loading and after_loading
    assert rose == {"jobs": 2, "hardware": 2}


def test_a_signal_storm_runs_no_job_twice(board):
    assert board.play("signals", SHORT, ENDLESS)[1] == {"jobs": 4, "hardware": 4}


def test_a_stopped_client_holds_no_unit(board):
    assert board.play("stop", TINY)[1] == {"jobs": 7, "hardware": 7}


def test_a_close_from_another_thread_spares_the_running_request(board, rng, kernel):
    # It must still run when the other thread gets to close.
    running = random_modexp(rng, *((1024, 8000) if kernel == "debug" else (256, 4000)))
    _, rose = board.play("close", running, ENDLESS)
    assert rose == {"jobs": 1, "hardware": 1}


def test_unbind_under_load_and_rebind(board):
    _, rose = board.play("remove", TINY, LONGEST, REMOVE=UNBIND, RESTORE=BIND)
    assert rose["hardware"] == ALL_UNITS.bit_count() + 1  # the self-tests and one job
    assert board.counters()["jobs"] == 1


OVERLAY = """
/dts-v1/;
/plugin/;
&{{/axi}} {{
    overlaid@43c00000 {{
        compatible = "zpka,zpka";
        reg = <0x43c00000 0x1000>;
        interrupts = <0 29 4>;
        clocks = <{clock}>;
    }};
}};
"""


@pytest.mark.long
def test_overlay_removal_under_load(board):
    clock = int.from_bytes(board.get("/sys/firmware/devicetree/base/fabric-clock/phandle"))
    source = OVERLAY.format(clock=clock).encode()
    board.put("/tmp/overlay", subprocess.check_output(["dtc", "-q", "-O", "dtb"], input=source))
    apply, remove = (f"{ask_helper('overlay')} <{path}" for path in ("/tmp/overlay", "/dev/null"))

    board.check(f"{UNBIND} && {apply}")
    try:
        _, rose = board.play("remove", TINY, LONGEST, REMOVE=remove, RESTORE=apply)
    finally:
        board.check(remove)
    assert rose["hardware"] == ALL_UNITS.bit_count() + 1
    assert "memory leak" not in board.check("dmesg")


def test_the_module_unloads_only_when_unused_and_in_a_loop(board):
    assert board.run("rmmod zpka 3</dev/zpka0").returncode != 0
    for _ in range(3):
        board.check("rmmod zpka && test ! -e /dev/zpka0 && insmod /lib/modules/zpka.ko crypto=1")
        assert board.play("sleep", TINY)[1] == {"jobs": 1, "hardware": 1}


def test_a_marked_key_is_left_nowhere(board):
    board.load("crypto=1")
    board.script("marker", modexp(2, 1, (1 << 300) - 1), rsa(rsa_key(512)), TINY)


def stress_jobs(rng):
    """Nearly all small."""
    jobs = [random_modexp(rng, rng.randrange(2, 100), rng.randrange(1, 17)) for _ in range(230)]
    jobs += [random_modexp(rng, rng.randrange(2, 48), unit=Unit.MPL) for _ in range(12)]
    jobs += [TINY_RSA, *(rsa(rsa_key(bits), 5) for bits in (65, 96, 128))]
    jobs += [replace(TINY_RSA, flags=HARDENED)]
    return jobs + [random_modexp(rng, bits) for bits in (256, 512, 1024)]


def stress(board, jobs, count, clients):
    """Returns how many jobs ran on a kept key."""
    board.switch(kept=0)
    (checked, kills), rose = board.play("stress", *jobs, CLIENTS=clients, JOBS=count, SEED=count)
    kept = board.seen("kept")
    print(f"{checked} answers checked, {kills} clients killed, {kept} keys kept; {dict(rose)}")
    assert rose["hardware"] >= rose["jobs"] >= checked >= count
    assert kills > count / 100
    assert rose["failures"] == rose["resets"] == 0
    # A job that had leaked would still count against the cap.
    assert board.script("hoard", modexp(2, 1, 3)) == [MAX_JOBS + 2]
    return kept


@pytest.mark.parametrize("clock", [Clock.HOST])
@pytest.mark.parametrize(
    ("kernel", "count"),
    [
        ("ordinary", 400),
        *(pytest.param(kernel, 10_000, marks=pytest.mark.long) for kernel in ("ordinary", "debug")),
    ],
)
def test_clients_killed_at_random_on_both_cores(board, rng, count):
    stress(board, stress_jobs(rng), count, clients=32)


@pytest.mark.long
@pytest.mark.parametrize("clock", [Clock.HOST])
def test_clients_killed_at_random_while_lanes_keep_their_keys(board):
    """Among many clients or many keys, the turn hardly ever goes to a job with the same key."""
    jobs = [rsa(rsa_key(64), message) for message in range(14)] + [rsa(rsa_key(65)), TINY]
    # Late interrupts let queues form, even where a job is over before the next can be submitted.
    board.switch(irq=Irq.LOST, echo_cycles=100_000)
    assert stress(board, jobs, 1000, clients=2) > 100
