# SPDX-License-Identifier: MIT
"""Debian's armhf packages, as the board's root file system and as the cross compiler's sysroot."""

import os
import shutil
from pathlib import Path

from .cache import CHECKOUT, Build, cached, read_list
from .debian import RELEASE, Archive

PACKAGES = CHECKOUT / "ps/rootfs/packages.txt"
FULL_PACKAGES = CHECKOUT / "ps/rootfs/full-packages.txt"
DEVELOPMENT_PACKAGES = ["libc6-dev", "libgcrypt20-dev", "libssl-dev"]

# Debian's own is the same release as the board's, and so writes byte code that the board can use.
BOARD_PYTHON = "/usr/bin/python3"

# Every boot unpacks the archive, so it leaves out what nobody reads there.
UNUSED = ["usr/share/doc", "usr/share/man", "usr/lib/arm-linux-gnueabihf/gconv"]
FULL_UNUSED = [*UNUSED, "usr/share/locale"]

# Only installation scripts and service files use these, and neither runs.
INSTALLERS = """
    adduser debconf dpkg init-system-helpers iproute2 libpam-modules libpam-runtime lsb-base passwd
    procps runit-helper sysvinit-utils ucf
""".split()


def provide_sysroot() -> Path:
    def unpack(build: Build) -> None:
        Archive(build).unpack(DEVELOPMENT_PACKAGES, build.prefix)
        # An absolute link would lead the linker to the host's libraries.
        for path in list(build.prefix.rglob("*")):
            if path.is_symlink() and (target := path.readlink()).is_absolute():
                path.unlink()
                path.symlink_to(os.path.relpath(f"{build.prefix}{target}", path.parent))

    return cached("sysroot", [RELEASE, *DEVELOPMENT_PACKAGES], unpack)


def _pack(build: Build, tree: Path) -> None:
    build.prefix.mkdir()
    script = 'find . | cpio --create --format=newc --owner=0:0 >"$0"'
    build.run("sh", "-c", script, build.prefix / "rootfs.cpio", cwd=tree)


def provide_rootfs() -> Path:
    """Returns an uncompressed cpio archive."""
    packages = read_list(PACKAGES)

    def pack(build: Build) -> None:
        tree = build.scratch / "tree"
        Archive(build).unpack(packages, tree)
        for folder in UNUSED:
            shutil.rmtree(tree / folder)
        _pack(build, tree)

    return cached("rootfs", [RELEASE, *packages, *UNUSED], pack) / "rootfs.cpio"


def full_packages() -> list[str]:
    return read_list(PACKAGES) + read_list(FULL_PACKAGES)


def full_inputs(packages: list[str]) -> list[str]:
    return [RELEASE, *packages, *FULL_UNUSED, *INSTALLERS, BOARD_PYTHON]


def unpack_full(build: Build, packages: list[str], tree: Path) -> None:
    archive = Archive(build)
    archive.assume_installed(INSTALLERS)
    archive.unpack(packages, tree)
    for folder in FULL_UNUSED:
        shutil.rmtree(tree / folder)
    # Debian's installation scripts would compile Python's library.
    options = ["-q", "--invalidation-mode=checked-hash", "-s", str(tree), "-p", "/"]
    build.run(BOARD_PYTHON, "-E", "-m", "compileall", *options, *tree.glob("usr/lib/python3*"))


def provide_full_rootfs() -> Path:
    packages = full_packages()

    def pack(build: Build) -> None:
        unpack_full(build, packages, build.scratch / "tree")
        _pack(build, build.scratch / "tree")

    return cached("full-rootfs", full_inputs(packages), pack) / "rootfs.cpio"
