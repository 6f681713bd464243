# SPDX-License-Identifier: MIT
"""Runs part of the FPGA flow in a folder that holds Yosys' netlist.json."""

import argparse
import gc
import json
import sys
from pathlib import Path

from . import FlowError, report
from .steps import Flow


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m boards.microzed.flow", description=__doc__)
    steps = parser.add_subparsers(dest="step", required=True)
    steps.add_parser("fits", help="fail if the design is too large for the chip")
    route = steps.add_parser("route", help="place, route and time the design")
    route.add_argument("--seed", type=int, required=True)
    steps.add_parser("bitstream", help="write zpka.bit and read it back")
    check = steps.add_parser("report", help="print the figures, and fail if they miss the clock")
    check.add_argument("--clock", type=float, required=True, metavar="MHZ")
    for step in steps.choices.values():
        step.add_argument("folder", type=Path)
    args = parser.parse_args()

    # Designs are millions of objects that live to the end, and collecting them doubles the time.
    gc.disable()
    flow = Flow(args.folder)
    try:
        if args.step == "fits":
            report.check_fit(report.read_area(args.folder))
        elif args.step == "route":
            report.check_fit(report.read_area(args.folder))
            flow.place(args.seed)
            flow.route()
            flow.time()
        elif args.step == "bitstream":
            flow.write_bitstream()
        else:
            figures = report.read(args.folder)
            print(json.dumps(figures))
            report.check(figures, args.clock)
    except FlowError as error:
        sys.exit(f"{args.folder}: {error}")


main()
