# SPDX-License-Identifier: MIT
"""Builds kernel modules for kernels other than the board's own, or with other options."""

import os
import shutil
import subprocess

from boards.toolchain.cache import MAKE_VARIABLES
from boards.toolchain.linux import MAKE
from support import ROOT

DRIVER = ROOT / "kernel-driver"
HELPER = ROOT / "tests/driver/helper"


def build_module(source, kernel, folder, *settings, make=MAKE, flags=""):
    """Returns the module. Any warning is an error, so a `folder` that is kept hides none."""
    shutil.copytree(source, folder, dirs_exist_ok=True)
    environment = {k: v for k, v in os.environ.items() if k not in MAKE_VARIABLES}
    options = ["--silent", "W=1", f"KCFLAGS=-Werror {flags}", *settings]
    command = [*make, "-C", kernel, f"M={folder}", *options, "modules"]
    subprocess.run(command, env=environment, check=True)
    (module,) = folder.glob("*.ko")
    return module
