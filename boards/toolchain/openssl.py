# SPDX-License-Identifier: MIT
"""The OpenSSL releases that the tests run, whatever the machine's own has been built to offer."""

from pathlib import Path

from .cache import Build, cached
from .prerequisites import require_micromamba

RELEASES = {"3.0": "openssl=3.0.20", "3.5": "openssl=3.5.9", "4.0": "openssl=4.0.1"}


def provide() -> Path:
    """Returns a folder with a prefix for each series, such as `3.5/bin/openssl`."""

    def install(build: Build) -> None:
        require_micromamba()
        create = ["micromamba", "create", "--yes", "--override-channels", "--channel=conda-forge"]
        for series, package in RELEASES.items():
            build.run(*create, "--prefix", build.prefix / series, package)

    return cached("openssl", list(RELEASES.values()), install)
