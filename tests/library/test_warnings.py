# SPDX-License-Identifier: MIT
"""A program that loses its device says so once, and only where that can do no harm."""

import re
from pathlib import Path

import pytest

from support.libzpka import STATUSES

LOGGED = r"log: <12>.* warnings: libzpka: falling back to software: "


@pytest.fixture
def fall_back(compact_board, cross_compile):
    """What reached the log or a terminal. Standard output and error are pipes."""
    source = Path(__file__).with_name("warnings.c")
    program = cross_compile(source, "-Iuserspace/include", "-lzpka")
    compact_board.put("/tmp/warnings", program, mode=0o755)
    compact_board.check("mkdir /dev/pts && mount -t devpts devpts /dev/pts")

    def play(scene, *causes, settings=""):
        numbers = " ".join(str(STATUSES.index(cause)) for cause in causes)
        done = compact_board.run(f"{settings} /tmp/warnings {scene} {numbers}")
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.strip()

    yield play
    compact_board.check("umount /dev/pts && rmdir /dev/pts")


@pytest.mark.parametrize("scene", ["piped", "closed"])
def test_the_first_failure_of_the_device_is_logged(fall_back, scene):
    said = fall_back(scene, "TOO_LONG", "TIMEOUT", "TIMEOUT", "NO_DEVICE")
    assert re.fullmatch(LOGGED + "the job timed out.*", said)


def test_a_terminal_is_told_too(fall_back):
    logged, shown = fall_back("terminal", "NO_DEVICE", "HARDWARE").splitlines()
    assert re.match(LOGGED + "no such device", logged)
    assert shown.startswith("terminal: warnings: libzpka: falling back to software: no such device")


def test_silence(fall_back):
    assert fall_back("terminal", "UNSUPPORTED", "TOO_LONG", "EVEN_MODULUS", "BAD_KEY") == ""
    assert fall_back("terminal", "NO_DEVICE", settings="ZPKA_STRICT=1") == ""
    assert fall_back("sandbox", "PERMISSION") == ""
