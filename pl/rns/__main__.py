# SPDX-License-Identifier: MIT
"""Generates a design of the RNS unit."""

import argparse
from collections.abc import Iterator

from .bases import Design, design_named
from .package import package


def describe(design: Design) -> Iterator[str]:
    yield f"{design.rowers} Rowers, with moduli 2^{design.width} - h"
    for base in (design.a, design.b):
        yield f"h in base {base.name}: {', '.join(map(str, design.offsets(base)))}"
    if design.curve:
        yield f"P: {design.curve.p:x}"


def curve(design: Design) -> Iterator[str]:
    if not design.curve:
        raise ValueError("only SBMM has a curve of its own; this design takes any")
    yield str(design.curve)


def main() -> None:
    outputs = {"bases": describe, "curve": curve, "package": package}
    parser = argparse.ArgumentParser(prog="python -m pl.rns", description=__doc__)
    parser.add_argument("output", choices=outputs, help="what to print")
    parser.add_argument("design", help="montgomery-BITS or sbmm-BITS")
    arguments = parser.parse_args()
    try:
        print(*outputs[arguments.output](design_named(arguments.design)), sep="\n")
    except ValueError as error:
        parser.error(f"{arguments.design}: {error}")


if __name__ == "__main__":
    main()
