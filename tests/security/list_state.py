# SPDX-License-Identifier: MIT
"""Turns Verilator's syntax tree into a Verilator configuration that makes all state public.

State is whatever a non-blocking assignment writes, so new registers are found without an edit here.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# The campaign also watches which words of a memory are read.
READ_PORTS = {("zpka_ram", "read_addr_i"), ("zpka_dual_ram", "addr_i")}


def nodes(tree: Any, kind: str) -> Iterator[dict[str, Any]]:
    if isinstance(tree, dict) and tree.get("type") == kind:
        yield tree
    elif isinstance(tree, dict | list):
        for child in tree.values() if isinstance(tree, dict) else tree:
            yield from nodes(child, kind)


def state(tree: Any) -> set[tuple[str, str]]:
    return {
        (module["origName"], reference["name"])
        for module in nodes(tree, "MODULE")
        for assignment in nodes(module, "ASSIGNDLY")
        for reference in nodes(assignment["lhsp"], "VARREF")
        if reference["access"] == "WR"
    }


if __name__ == "__main__":
    print("`verilator_config")
    # Inlining would move a register that is an output to the parent, and leave a copy by its name.
    print('no_inline -module "zpka*"')
    print("lint_off -rule SYMRSVDWORD")
    for module, name in sorted(state(json.loads(Path(sys.argv[1]).read_text())) | READ_PORTS):
        print(f'public_flat_rd -module "{module}" -var "{name}"')
