# SPDX-License-Identifier: MIT
"""Fixtures for the virtual board. `make board-files` builds what they need."""

import functools
import subprocess
from contextlib import ExitStack

import pytest

from boards.virtual import Board, Clock
from boards.virtual.machine import BUILD


@pytest.fixture(scope="session")
def boards():
    """boards(config, clock, full): the one board of that kind. Tests share it, so they tidy up."""
    with ExitStack() as stack:

        @functools.cache
        def once(config, clock, full):
            return stack.enter_context(Board(config, clock, full=full))

        yield lambda config="default", clock=Clock.COUNTED, full=False: once(config, clock, full)


@pytest.fixture(scope="session")
def board(boards):
    return boards("default")


@pytest.fixture(scope="session")
def full_board(boards):
    """Has the SD card's programs and configuration. `make full-board-files` builds it."""
    return boards("default", full=True)


@pytest.fixture(scope="session")
def compact_board(boards):
    return boards("compact")


@pytest.fixture(scope="session", params=["default", "compact"])
def each_board(boards, request):
    return boards(request.param)


@pytest.fixture(scope="session")
def racing_board(boards):
    """Both cores really run at once, so races can show. Its timings mean nothing."""
    return boards("default", Clock.HOST)


@pytest.fixture(scope="session")
def cross_compile(tmp_path_factory):
    """cross_compile(*sources_and_flags): the bytes of an armhf program, for `board.put`."""

    @functools.cache
    def compile_program(*arguments):
        program = tmp_path_factory.mktemp("guest") / "program"
        compiler = ["arm-linux-gnueabihf-gcc", "-std=gnu2x", f"--sysroot={BUILD / 'sysroot'}"]
        flags = ["-O2", "-Wall", "-Wextra", "-Werror", "-pthread", f"-L{BUILD / 'target/lib'}"]
        subprocess.run([*compiler, *flags, "-o", program, *arguments], cwd=BUILD.parent, check=True)
        return program.read_bytes()

    return compile_program
