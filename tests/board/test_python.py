# SPDX-License-Identifier: MIT
"""The Python package on the board's own Python, through the driver."""

import hashlib
import json
import re
import shlex

import pytest

from boards.virtual.machine import BUILD
from support.binding import REBIND, UNBIND
from support.curves import named_curve, x25519
from support.shapes import JUST_ABOVE, TRIES, power_of, quietest, seconds

SCRIPTS = BUILD.parent / "tests/python"
HARNESS = (BUILD.parent / "boards/virtual/qemu/harness.h").read_text()
COUNTER = re.search(r"HARNESS_INSTRUCTIONS (\w+)", HARNESS)[1]


def run(board, script, arguments, environment="", stdin=""):
    board.put(f"/tmp/{script}", (SCRIPTS / script).read_text())
    return board.check(f"{environment} python3 /tmp/{script} {arguments}", stdin=stdin)


def timings(board, powers):
    singles, batch = json.loads(run(board, "timing.py", COUNTER, stdin=json.dumps(powers)))
    return [(seconds(*ours), seconds(*builtin)) for ours, builtin in singles], seconds(*batch)


def test_the_hosts_scenarios(full_board):
    names = """
        results_equal_the_builtins a_batch_keeps_its_order a_failed_batch_leaves_nothing_behind rsa
        threads_get_their_own_results waiting_releases_the_gil a_child_may_close_every_descriptor
        cancelling_wakes_the_threads_that_wait
    """
    run(full_board, "scenarios.py", " ".join(names.split()))


def test_curves_agree_with_the_textbook(full_board):
    program = """if True:
        import hashlib, zpka
        curve = zpka.Curve.named("P-256")
        (private, public), (secret, key) = curve.generate_key(), zpka.x25519_generate_key()
        signature = curve.sign(private, digest := hashlib.sha256(b"hello").digest())
        curve.verify(public, digest, signature)
        print(private, *public, *signature, int.from_bytes(secret), int.from_bytes(key))
        assert zpka.stats()[:2] == (4, 0)
    """
    private, x, y, r, s, secret, key = map(int, full_board.check("python3", stdin=program).split())
    curve = named_curve("p256")
    assert curve.multiply(private, curve.g) == (x, y)
    assert curve.verifies((x, y), hashlib.sha256(b"hello").digest(), r, s)
    assert x25519(secret.to_bytes(32), (9).to_bytes(32, "little")) == key.to_bytes(32)


def test_a_device_that_vanishes_is_reported_once(full_board):
    def reports():
        return full_board.check("sleep 0.1; cat /var/log/messages").count("no such device")

    before = reports()
    environment = f"UNBIND={shlex.quote(UNBIND)} REBIND={shlex.quote(REBIND)}"
    run(full_board, "scenarios.py", "the_device_vanishes_in_a_batch_and_returns", environment)
    assert reports() == before + 1


@pytest.mark.parametrize("config", ["default", pytest.param("compact", marks=pytest.mark.long)])
def test_the_smallest_powers_that_are_sent_beat_the_builtin(boards, config):
    powers = [power_of(*shape) for shape in JUST_ABOVE]
    singles, _ = timings(boards(config, full=True), powers * TRIES)
    ours, builtins = map(quietest, zip(*singles, strict=True))
    for shape, our, builtin in zip(JUST_ABOVE, ours, builtins, strict=True):
        assert our < builtin, shape


def test_a_batch_fills_the_four_lanes(full_board):
    singles, batch = timings(full_board, [power_of(1024, 1024)] * 8)
    assert sum(ours for ours, _ in singles) > 3 * batch
