# SPDX-License-Identifier: MIT
"""The host tools: a Python environment that also holds links to Verilator and Yosys."""

import re
import sys
from pathlib import Path

from .cache import Build, cached
from .prerequisites import require_compilers, require_micromamba, require_packages

HDL_PACKAGES = ["verilator=5.052", "yosys=0.69"]
REQUIREMENTS = Path(__file__).with_name("requirements.txt")

# conda-forge's Verilator names its own compiler, whose C++ library the machine's programs do not
# find. The model is loaded into those, so it must use the machine's compiler.
VERILATOR_SETTINGS = {
    "AR": "ar",
    "CXX": "g++",
    "LINK": "g++",
    "OBJCACHE": "ccache",
    "PYTHON3": "python3",
}


def install_hdl_tools(build: Build) -> None:
    require_micromamba()
    channel = ["--override-channels", "--channel", "conda-forge"]
    build.run("micromamba", "create", "--yes", "--prefix", build.prefix, *channel, *HDL_PACKAGES)
    rules = build.prefix / "share/verilator/include/verilated.mk"
    text = rules.read_text()
    for name, value in VERILATOR_SETTINGS.items():
        text = re.sub(rf"^({name} \??=).*", rf"\1 {value}", text, flags=re.MULTILINE)
    rules.unlink()  # It may be a hard link into micromamba's own cache.
    rules.write_text(text)


def provide() -> Path:
    require_packages()
    require_compilers()
    hdl = cached("hdl", [*HDL_PACKAGES, repr(VERILATOR_SETTINGS)], install_hdl_tools)

    def install(build: Build) -> None:
        build.run(sys.executable, "-m", "venv", build.prefix)
        build.run(build.prefix / "bin/pip", "install", "--requirement", REQUIREMENTS)
        for program in [*hdl.glob("bin/verilator*"), *hdl.glob("bin/yosys*")]:
            (build.prefix / "bin" / program.name).symlink_to(program)

    return cached("tools", [REQUIREMENTS, hdl.name, sys.base_prefix, sys.version], install)
