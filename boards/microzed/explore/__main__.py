# SPDX-License-Identifier: MIT
"""Puts the table of these points in a page, and their plot beside it."""

import argparse
import sys
from pathlib import Path

from ..flow import FlowError
from . import plot, points, table


def read(build: Path, name: str, routed: bool) -> points.Point:
    try:
        return points.read(build, name, routed)
    except FileNotFoundError as error:
        sys.exit(f"{error.filename} is missing; run `make explore-{name}`")
    except FlowError as error:
        sys.exit(f"{name}: {error}")


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m boards.microzed.explore", description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("page", type=Path)
    parser.add_argument("names", nargs="+", metavar="point")
    parser.add_argument("--unrouted", nargs="*", default=[], metavar="point")
    args = parser.parse_args(arguments)

    measured = [read(args.build, name, name in args.names) for name in args.names + args.unrouted]
    text = table.table(measured)
    try:
        args.page.write_text(table.replace_table(args.page.read_text(), text))
    except FlowError as error:
        sys.exit(f"{args.page}: {error}")
    plot.draw(measured, args.page.with_suffix(".svg"))
    print(text, end="")


if __name__ == "__main__":
    main(sys.argv[1:])
