# SPDX-License-Identifier: MIT
"""Users' own programs, from the assembler to the lane."""

from support import ROOT

EXAMPLES = ROOT / "pl/programs/examples"


def source(declarations, body):
    return f"{declarations}\nprogram\n{body}\nend\n"


FOREVER = source("scalar i", "while i == 0\nend")
