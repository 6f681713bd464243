# SPDX-License-Identifier: MIT
"""What the machine itself must have: some Debian packages, GCC and micromamba."""

import os
import shutil
import subprocess

from .cache import SetupError, locked, say

PACKAGES = """
    bc bison build-essential ccache cpio debhelper device-tree-compiler dh-dkms dpkg-dev flex
    gcc-arm-linux-gnueabihf git libc6-dev-armhf-cross libfdt-dev libglib2.0-dev libslirp-dev
    libssl-dev lowdown ninja-build openssl perl pkgconf python3 sparse tcl valgrind xz-utils
    zlib1g-dev
""".split()

LEAST_GCC = 16

INSTALL = ["apt-get", "install", "--yes", "--no-install-recommends"]


def missing_packages(packages: list[str]) -> list[str]:
    if not shutil.which("dpkg-query"):
        raise SetupError("the toolchain needs Debian 12: dpkg-query was not found")
    query = ["dpkg-query", "--show", "--showformat=${Package} ${db:Status-Status}\n", *packages]
    known = subprocess.run(query, capture_output=True, text=True, check=False).stdout.splitlines()
    return [package for package in packages if f"{package} installed" not in known]


def require_packages(packages: list[str] | None = None) -> None:
    """Installs the missing packages as root; tells any other user how to."""
    missing = missing_packages(packages or PACKAGES)
    if not missing:
        return
    if os.geteuid() != 0:
        raise SetupError(
            "some Debian packages are missing. Install them with:\n"
            f"  sudo apt-get update && sudo {' '.join(INSTALL + missing)}"
        )
    with locked("packages"):
        say(f"installing {' '.join(missing)}")
        for command in (["apt-get", "update"], INSTALL + missing):
            result = subprocess.run(
                command,
                env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                check=False,
            )
            if result.returncode:
                raise SetupError(f"{' '.join(command)} failed:\n{result.stderr}")


def require_compilers() -> None:
    for compiler in ("cc", "g++"):
        version = subprocess.check_output([compiler, "-dumpversion"], text=True).strip()
        if int(version.partition(".")[0]) < LEAST_GCC:
            raise SetupError(
                f"{compiler} is version {version}, and the tools need GCC {LEAST_GCC}:"
                " see docs/development.md"
            )


def require_micromamba() -> None:
    if not shutil.which("micromamba"):
        raise SetupError(
            "micromamba is missing; it installs Verilator and Yosys. Install it with:\n"
            '  "${SHELL}" <(curl -L https://micro.mamba.pm/install.sh)\n'
            "and put it on PATH."
        )
