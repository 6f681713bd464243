# SPDX-License-Identifier: MIT
"""The headers of the newest kernel that Debian has, with the compiler that they call for."""

import shlex
from pathlib import Path

from .cache import Build, cached
from .debian import Archive

PACKAGE = "linux-headers-amd64"
PROGRAMS = """
    usr/bin/x86_64-linux-gnu-* usr/bin/pahole usr/libexec/gcc/**/* usr/lib/linux-kbuild-*/**/*
""".split()

# The programs need a newer C library than Debian 12's, so they run through sid's own loader.
WRAPPER = """#!/bin/sh
lib={lib}
exec "$lib/ld-linux-x86-64.so.2" --library-path "$lib" --argv0 "$0" {program} "$@"
"""


def _is_program(path: Path) -> bool:
    if path.is_symlink() or not path.is_file() or ".so" in path.name:
        return False
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def _wrap(program: Path, lib: Path) -> None:
    real = program.rename(program.with_name(f"{program.name}.real"))
    program.write_text(WRAPPER.format(lib=shlex.quote(str(lib)), program=shlex.quote(str(real))))
    program.chmod(0o755)


def install(build: Build) -> None:
    root = build.prefix
    Archive(build, sid=True).unpack([PACKAGE], root)
    for program in [path for pattern in PROGRAMS for path in root.glob(pattern)]:
        if _is_program(program):
            _wrap(program, root / "usr/lib/x86_64-linux-gnu")

    (headers,) = root.glob("usr/src/linux-headers-*-amd64")
    makefile = headers / "Makefile"
    makefile.write_text(makefile.read_text().replace("/usr/src/", f"{root}/usr/src/"))
    (root / "headers").symlink_to(headers)


def provide() -> Path:
    """The headers are in `headers`, and the compiler in `usr/bin`."""
    return cached("linux-newest", [PACKAGE, *PROGRAMS, WRAPPER], install)
