# SPDX-License-Identifier: MIT
"""A copy of the checkout whose models take their mutant as they are created.

The tests run there unchanged, and build their models as ever: once for the whole campaign.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

from .rtl import SWITCH

FOLDER = Path("build/mutation")
CODE = Path("programs.hex")

# File, pattern and replacement.
FITTINGS = [
    ("pl/verilator.vlt", r"\Z", 'lint_off -file "*"\ninline -module "zpka_*"\n'),
    (
        "pl/rtl/zpka_pkg.sv",
        r"(?=endpackage)",
        rf'int unsigned mutant = $c32("atoi(getenv(\\"{SWITCH}\\"))");\n',
    ),
    (
        "pl/rtl/prim/generic/zpka_dual_ram.sv",
        r"initial (.*)",
        rf'initial begin \1 if (InitWords > 1) $readmemh("{CODE}", memory); end',
    ),
]


def enter() -> None:
    """Refreshes the copy, and makes it the working directory."""
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    files = subprocess.check_output(listing, text=True).splitlines()
    shutil.rmtree(FOLDER, ignore_errors=True)
    for file in filter(Path.exists, map(Path, files)):
        (FOLDER / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, FOLDER / file)
    os.chdir(FOLDER)

    for name, pattern, replacement in FITTINGS:
        text, count = re.subn(pattern, replacement, Path(name).read_text())
        assert count == 1, f"{name} has {count} matches of {pattern}"
        Path(name).write_text(text)


def assembler_command() -> list[str]:
    """The assembler and its sources, as the build runs them."""
    rule = "command: $(ASSEMBLER) $(PL)/rtl/constants.zp $(PROGRAMS); @echo $^"
    make = ["make", "-s", "-f", "Makefile", "-f", "-", "command"]
    return subprocess.check_output(make, input=rule, text=True).split()


def choose(switch: int, code: str) -> None:
    """What the models that are created from now on will hold."""
    os.environ[SWITCH] = str(switch)
    CODE.write_text(code)
