# SPDX-License-Identifier: MIT
"""The commands behind `make board`, `make run` and the board's part of `make bench`."""

import argparse
import os
import signal
import sys
from collections.abc import Callable

from . import bench, demo, terminal
from .bench import page
from .machine import BoardError


def shell(args: argparse.Namespace) -> int:
    """Runs the command in $CMD, which no shell of the host's has touched; else a console."""
    if command := os.environ.get("CMD"):
        return terminal.run_command(args.config, command, full=args.full)
    return terminal.run_console(args.config, full=args.full)


ACTIONS: dict[str, Callable[[argparse.Namespace], int]] = {
    "shell": shell,
    "run": lambda args: demo.run(args.config),
    "bench": lambda args: bench.run(args.config, os.environ.get("ONLY", "")),
    "page": lambda args: page.refresh(args.config, os.environ.get("ONLY", "")),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m boards.virtual", description=__doc__)
    parser.add_argument("action", choices=ACTIONS)
    parser.add_argument("--config", default="default")
    parser.add_argument("--full", action="store_true", help="boot the SD card's programs")
    args = parser.parse_args()
    try:
        sys.exit(ACTIONS[args.action](args))
    except BoardError as error:
        sys.exit(f"board: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


main()
