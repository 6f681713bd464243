# SPDX-License-Identifier: MIT
"""The measured speed beside software, as Markdown that can be pasted into a report."""

import json
import platform
import sys
import time
from pathlib import Path

from support.libzpka import ZpkaError

from .accelerator import PATH, ROUTES, ProgramError, open_device, run, run_accelerated

SPEED = ["openssl", "speed", "-mr", "-elapsed", "-seconds", "1"]
ALGORITHMS = ["rsa2048", "ffdh2048"]
MODEL = Path("/proc/device-tree/model")
BUILD = Path("/boot/build.txt")  # On the SD card only.


def measure_clock(device):
    """The fabric's cycles in a second of the CPU's clock."""
    start, first = time.monotonic(), device.counters().timer
    time.sleep(1)
    end, last = time.monotonic(), device.counters().timer
    return (last - first) % 2**32 / (end - start)


def openssl_rates(output):
    """Operations a second, under the names that `zpka bench` gives them."""
    lines = (line.split(":") for line in output.decode().splitlines())
    rates = {fields[0]: fields[3:] for fields in lines}
    return {
        "rsa2048": float(rates["+F2"][0]),
        "rsa2048-verify": float(rates["+F2"][1]),
        "ffdh2048": float(rates["+F8"][0]),
    }


def bench(*arguments):
    return json.loads(run_accelerated("zpka", "bench", "--json", *arguments))


def fabric_cycles(info):
    cycles = bench(*["rsa2048"] * bool(info.rsa_max_bits), "rsa2048-verify", "ffdh2048")
    if info.mpl_digit_bits:
        cycles["modexp1024, MPL"] = bench("--unit", "mpl", "modexp1024")["modexp1024"]
    return cycles


def describe(clock_hz):
    model = MODEL.read_text().rstrip("\0") if MODEL.exists() else platform.machine()
    lines = [f"board: {model}", f"kernel: {platform.release()}"]
    lines += BUILD.read_text().splitlines() if BUILD.exists() else []
    lines += run("openssl", "version").decode().splitlines()
    lines += run("zpka", "info").decode().splitlines()
    return [f"- {line}" for line in [*lines, f"fabric clock: {clock_hz / 1e6:.1f} MHz, measured"]]


def table(rates, cycles, clock_hz):
    """`rates` holds the openssl_rates of software and of each route."""
    headings = [f"{route.capitalize()} /s" for route in rates]
    rows = [["Operation", *headings, "Device full /s", "Latency ms"]]
    rows.append(["---"] * len(rows[0]))
    for name in rates["software"] | cycles:
        row = [name, *(f"{rate[name]:.1f}" if name in rate else "-" for rate in rates.values())]
        if counted := cycles.get(name):
            row.append(f"{clock_hz / counted['cycles_per_op']:.1f}")
            row.append(f"{1000 * counted['latency_cycles'] / clock_hz:.3f}")
        else:
            row += ["-", "-"]
        rows.append(row)
    return ["| " + " | ".join(f"{cell:15}" for cell in row) + " |" for row in rows]


def report():
    try:
        with open_device() as device:
            print("Measuring. Leave the board otherwise idle.", file=sys.stderr)
            info, clock_hz = device.info(), measure_clock(device)
        rates = {"software": openssl_rates(run(*SPEED, *ALGORITHMS))}
        for route, options in ROUTES.items():
            rates[route] = openssl_rates(run_accelerated(*SPEED, *options, *ALGORITHMS))
        lines = [*describe(clock_hz), "", *table(rates, fabric_cycles(info), clock_hz)]
    except (ZpkaError, ProgramError) as error:
        print(f"zpka-validate: {PATH}: {error}", file=sys.stderr)
        return 1
    print("## zpka speed report", "", *lines, sep="\n")
    return 0
