# SPDX-License-Identifier: MIT
"""The board at the user's terminal: one command, or a console."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TextIO

from .board import Board
from .channel import MAX_PAYLOAD
from .machine import Clock, command_line


def _show(stream: TextIO, data: bytes) -> None:
    stream.buffer.write(data)
    stream.buffer.flush()


def show_command(board: Board, command: str, stdin: Iterable[bytes] = ()) -> int:
    return board.stream(command, partial(_show, sys.stdout), partial(_show, sys.stderr), stdin)


def run_command(config: str, command: str, *, full: bool) -> int:
    with Board(config, full=full) as board:
        return show_command(board, command, iter(partial(os.read, 0, MAX_PAYLOAD), b""))


def run_console(config: str, *, full: bool) -> int:
    with tempfile.TemporaryDirectory(prefix="zpka-board-") as scratch:
        command = command_line(
            config, Clock.HOST, Path(scratch), "session=console quiet", full=full
        )
        print("Booting. Ctrl-A X stops the board at any time.", flush=True)
        return subprocess.run([*command, "-serial", "mon:stdio"], check=False).returncode
