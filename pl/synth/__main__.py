# SPDX-License-Identifier: MIT
"""Turns Yosys' mapped.json, in the folder given, into netlist.json, and prints its area."""

import json
import sys
from collections import Counter
from pathlib import Path

from .area import area
from .carries import tighten
from .fanout import share_loads
from .levels import limit_levels
from .refine import Netlist

folder = Path(sys.argv[1])
design = json.loads((folder / "mapped.json").read_text())
[top] = (module for module in design["modules"].values() if "top" in module["attributes"])
limit_levels(top)
Netlist(top).refine()
share_loads(top)
netlist = Netlist(top)
print(json.dumps(area(Counter(cell["type"] for cell in netlist.cells.values()))))
tighten(netlist)

# A change to another part of the RTL gives the same netlist, which need not be routed again.
text, result = json.dumps(design), folder / "netlist.json"
if not result.exists() or result.read_text() != text:
    result.write_text(text)
