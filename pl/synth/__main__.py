# SPDX-License-Identifier: MIT
"""Finishes Yosys' netlist in place, and prints its area."""

import json
import sys
from collections import Counter
from pathlib import Path

from .area import area
from .carries import tighten
from .refine import Netlist

path = Path(sys.argv[1])
design = json.loads(path.read_text())
[top] = (module for module in design["modules"].values() if "top" in module["attributes"])
netlist = Netlist(top)
netlist.refine()
print(json.dumps(area(Counter(cell["type"] for cell in netlist.cells.values()))))
tighten(netlist)
path.write_text(json.dumps(design))
