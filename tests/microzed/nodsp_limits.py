# SPDX-License-Identifier: MIT
"""Prints the figures of CONFIG=nodsp beside its limits, and fails if one is missed.

`make bench-nodsp` routes it and counts its cycles first. The argument is its CLOCK_MHZ.
"""

import sys
from pathlib import Path

from boards.microzed.explore.points import cycles_per_op
from boards.microzed.flow import FlowError, report

HALF_THE_LUTS = report.CHIP["lut"] // 2
# OpenSSL's signatures a second on one core, from `make bench-board`.
SOFTWARE_RATE = 46


def verdicts(figures, rate):
    """Each limit in words, and whether it is kept."""
    yield f"{figures['dsp']} DSP blocks, of at most 0", figures["dsp"] == 0
    for key, name in (("lut", "LUTs"), ("lut_sites", "LUT sites")):
        yield (
            f"{figures[key]:,} {name}, of at most {HALF_THE_LUTS:,}",
            figures[key] <= HALF_THE_LUTS,
        )
    yield (
        f"{rate:.0f} RSA-2048 signatures a second, to beat {SOFTWARE_RATE}",
        rate > SOFTWARE_RATE,
    )


def main(build, clock_mhz):
    figures = report.read(build / "microzed/nodsp")
    try:
        report.check(figures, clock_mhz)
    except FlowError as error:
        return str(error)
    cycles = cycles_per_op(build, "nodsp")["rsa2048"]
    print(f"{cycles:,} cycles a signature, at {clock_mhz:g} MHz")
    results = dict(verdicts(figures, 1e6 * clock_mhz / cycles))
    print(*results, sep="\n")
    return "\n".join(f"MISSED: {text}" for text, kept in results.items() if not kept) or None


if __name__ == "__main__":
    sys.exit(main(Path("build"), float(sys.argv[1])))
