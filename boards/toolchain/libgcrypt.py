# SPDX-License-Identifier: MIT
"""Debian's libgcrypt with zpka's hooks, as an archive that leaves them undefined.

userspace/libgcrypt/libgcrypt.mk links in their definitions, so changing those costs no rebuild.
"""

from pathlib import Path

from .cache import CHECKOUT, JOBS, Build, cached
from .debian import RELEASE, Archive
from .prerequisites import require_packages
from .rootfs import provide_sysroot

SERIES = "1.10"
PATCH = CHECKOUT / "userspace/libgcrypt/offer-powers-to-zpka.patch"
TRIPLET = "arm-linux-gnueabihf"

# Debian's hardening, without the debugging information that would slow the build.
OPTIONS = [
    "--disable-shared",
    "--enable-static",
    "--with-pic",
    "--enable-noexecstack",
    "--disable-dependency-tracking",
    "CFLAGS=-O2 -fstack-protector-strong -D_FORTIFY_SOURCE=2",
]
LIBRARY_FOLDERS = ["compat", "mpi", "cipher", "random"]


def compile_library(build: Build, settings: list[str]) -> None:
    tree = build.prefix
    tarball = Archive(build, sources=RELEASE).upstream_source("libgcrypt20", SERIES)
    build.run("dpkg-source", "--no-copy", "--extract", *tarball.parent.glob("*.dsc"), tree)
    build.run("patch", "--strip=1", "--fuzz=0", "--input", PATCH, cwd=tree)
    build.run("./configure", *OPTIONS, *settings, cwd=tree)
    for folder in LIBRARY_FOLDERS:
        build.run("make", f"-j{JOBS}", "-C", folder, cwd=tree)
    build.run("make", f"-j{JOBS}", "-C", "src", "libgcrypt.la", cwd=tree)


def provide() -> Path:
    """Returns the source tree, built for the board."""
    sysroot, host = provide_sysroot(), f"--host={TRIPLET}"
    settings = [
        host,
        f"CC={TRIPLET}-gcc --sysroot={sysroot}",
        f"GPGRT_CONFIG={sysroot}/usr/bin/gpgrt-config",
    ]
    inputs: list[str | Path] = [RELEASE, SERIES, PATCH, host, *OPTIONS, *LIBRARY_FOLDERS]
    return cached("libgcrypt", inputs, lambda build: compile_library(build, settings))


def provide_for_host() -> Path:
    """The same for this machine, for the tests that an emulated CPU would take hours over."""
    require_packages(["libgpg-error-dev"])
    inputs: list[str | Path] = [RELEASE, SERIES, PATCH, *OPTIONS, *LIBRARY_FOLDERS]
    return cached("libgcrypt-host", inputs, lambda build: compile_library(build, []))
