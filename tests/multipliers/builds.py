# SPDX-License-Identifier: MIT
"""Host builds of the full-width configurations, as shipped or at their least width."""

import shutil
import subprocess
from functools import cache

import pytest

from rtl.mpl_bench import own
from support import ROOT
from support.libzpka import BUILDS

CONFIGS = ["malu", "systolic", "systolic-2slow", "interleaved", "serial-squarer"]
SMALL_BITS, FULL_BITS = 522, 2048


def make(*arguments):
    subprocess.run(["make", "-s", *arguments], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)


@cache
def host_build(config, bits):
    if bits == FULL_BITS:
        folder = ROOT / f"build/host-{config}"
        with own(folder):
            make("host", f"CONFIG={config}", f"HOST={folder.relative_to(ROOT)}")
        return folder

    # The software is the same for every configuration, so only the model is built.
    folder = ROOT / f"build/tests/multipliers/{config}-{bits}"
    model = folder.relative_to(ROOT) / "lib/libzpka_model.so"
    with own(folder):
        make("model", f"MODEL={model}", f"CONFIG={config}", f"CORE_BITS={bits}")
        for name in ("bin/zpka", "lib/libzpka.so", "lib/engines-3/zpka.so"):
            # Replaced whole, since another worker may have it open.
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(shutil.copy(BUILDS["default"] / name, folder / "copy"), folder / name)
        if not (soname := folder / "lib/libzpka.so.0").exists():
            soname.symlink_to("libzpka.so")
    return folder


def on(configs, bits):
    """Runs a test on each of these. At the full width it is a long one."""
    marks = [pytest.mark.long] * (bits == FULL_BITS)
    chosen = [pytest.param(config, bits, marks=marks) for config in configs]
    return pytest.mark.parametrize(("config", "bits"), chosen)
