# SPDX-License-Identifier: MIT
"""Runs a host build's programs on the simulated RTL."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

from .libzpka import BUILDS, HEADER


def environment(**variables: str) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("ZPKA_")}
    return inherited | {"ZPKA_DEVICE": "sim"} | variables


def run(
    *command: str | Path,
    stdin: bytes = b"",
    env: Mapping[str, str] | None = None,
    timeout: float | None = 900,
) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(
        command, input=stdin, env=environment(**env or {}), capture_output=True, timeout=timeout
    )
    return subprocess.CompletedProcess(
        command, done.returncode, done.stdout.decode(), done.stderr.decode(errors="replace")
    )


def zpka(
    *arguments: str, config: str = "default", stdin: bytes = b"", **env: str
) -> subprocess.CompletedProcess[str]:
    return run(BUILDS[config] / "bin/zpka", *arguments, stdin=stdin, env=env)


def compile_program(source: Path, output: Path, *more: str, config: str = "default") -> Path:
    """Builds a C program against libzpka, as a user would."""
    library = BUILDS[config] / "lib"
    flags = ["-Wall", "-Wextra", "-Werror", "-pthread", f"-I{HEADER.parent}", *more]
    linking = [f"-L{library}", f"-Wl,-rpath,{library}", "-lzpka"]
    subprocess.run(["cc", *flags, source, "-o", output, *linking], check=True)
    return output
