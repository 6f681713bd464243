# SPDX-License-Identifier: MIT
"""Draws the recorded cycles as operations a second. Arguments: the clock in MHz, and the file."""

import json
import re
import sys

from matplotlib import rc_context
from matplotlib.figure import Figure

from bench.rtl_cycles import RECORD, Figures


def rates(record: dict[str, Figures], pattern: str, hertz: float) -> dict[int, float]:
    """By length in bits, which is the pattern's group."""
    found = ((re.fullmatch(rf"{pattern} \(default, coprocessor\)", name), name) for name in record)
    pairs = ((int(match[1]), record[name]["cycles_per_op"]) for match, name in found if match)
    return {bits: hertz / cycles for bits, cycles in sorted(pairs)}


def draw(megahertz: float, path: str) -> None:
    record, hertz = json.loads(RECORD.read_text()), megahertz * 1e6
    figure = Figure(figsize=(9, 4.5), layout="constrained")
    axes = figure.subplots()
    series = {
        "RSA, private": r"rsa(\d+)",
        "ECDH, NIST curves": r"ecdh-p(\d+)",
        "ECDSA sign, NIST curves": r"ecdsa-p(\d+)",
    }
    for label, pattern in series.items():
        points = rates(record, pattern, hertz)
        axes.loglog(list(points), list(points.values()), "o-", label=label)

    rsa = rates(record, series["RSA, private"], hertz)
    cubed = [rsa[2048] * (2048 / bits) ** 3 for bits in rsa]
    axes.loglog(list(rsa), cubed, ":", color="grey", label="The cube law, from RSA-2048")

    lengths = [256, 384, 521, 768, 1024, 2048, 3072, 4096, 8192]
    axes.set_xticks(lengths, labels=map(str, lengths))
    axes.set_xticks([], minor=True)
    axes.set(xlabel="Bits", ylabel="Operations a second")
    axes.set_title(f"The full device, in simulation, at an estimated {megahertz:g} MHz")
    axes.grid(alpha=0.3)
    axes.legend()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "zpka"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    draw(float(sys.argv[1]), sys.argv[2])
