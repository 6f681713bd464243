# SPDX-License-Identifier: MIT
"""The device under test, and programs that must use it."""

import json
import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from support.libzpka import Device

PATH = os.environ.get("ZPKA_DEVICE") or "/dev/zpka0"

# Options of `openssl`.
ROUTES = {
    "engine": ["-engine", "zpka"],
    "provider": ["-provider", "zpka", "-provider", "default", "-propquery", "?provider=zpka"],
}


class ProgramError(Exception):
    pass


def open_device():
    return Device(path=PATH)


@contextmanager
def in_hardware(device, jobs):
    """The device must count the jobs, and no fault. Other clients may add jobs of their own."""
    before = device.counters()
    yield
    after = device.counters()
    assert after.jobs - before.jobs >= jobs > 0, "the hardware's job counter did not rise"
    assert after.busy_cycles > before.busy_cycles, "the hardware's cycle counter did not rise"
    assert after.resets == before.resets, "the driver had to reset a unit"


def run(*command, stdin=b"", **variables):
    """The output of a program that must succeed. Its OpenSSL is in software unless it asks."""
    environment = os.environ | {"OPENSSL_CONF": os.devnull} | variables
    done = subprocess.run(command, input=stdin, env=environment, capture_output=True)
    if done.returncode:
        errors = done.stderr.decode(errors="replace").strip()
        raise ProgramError(f"`{' '.join(map(str, command))}` failed: {errors}")
    return done.stdout


def run_accelerated(*command, stdin=b""):
    """OpenSSL without its module still succeeds, in software, so no jobs means failure."""
    with tempfile.NamedTemporaryFile() as stats:
        output = run(*command, stdin=stdin, ZPKA_STRICT="1", ZPKA_STATS=stats.name)
        jobs = json.loads(Path(stats.name).read_text() or "{}").get("hardware")
    if not jobs:
        raise ProgramError(f"`{' '.join(map(str, command))}` did not use the accelerator")
    return output
