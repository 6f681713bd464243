# SPDX-License-Identifier: MIT
"""What only the SD card needs: its root file system, the tools that pack it, and Java."""

from pathlib import Path

from . import rootfs
from .cache import CHECKOUT, Build, cached, read_list
from .prerequisites import require_packages

PACKAGES = CHECKOUT / "ps/microzed/packages.txt"
HOST_PACKAGES = ["bzip2", "dosfstools", "e2fsprogs", "fakeroot", "genimage", "mtools"]


def provide_rootfs() -> Path:
    require_packages(HOST_PACKAGES)
    packages = rootfs.full_packages() + read_list(PACKAGES)

    def unpack(build: Build) -> None:
        build.prefix.mkdir()
        rootfs.unpack_full(build, packages, build.prefix / "tree")

    return cached("card-rootfs", rootfs.full_inputs(packages), unpack)


def provide_java() -> Path:
    require_packages(["openjdk-17-jdk-headless"])
    return Path("/usr/bin/java")
