# SPDX-License-Identifier: MIT
"""The steps from a netlist to a bitstream. Each reads and writes files in one folder."""

import json
import os
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from . import (
    FlowError,
    bitstream,
    chipdb,
    features,
    picture,
    placement,
    readback,
    repairs,
    report,
    routing,
)
from .design import Design
from .graph import Graph
from .paths import Lister, signal_names
from .primitives import models
from .timing import Analysis
from .wiring import Wiring
from .xray import PART, TOOLS

NEXTPNR = TOOLS / "bin/nextpnr-himbaechel-xilinx"
HOOKS = Path(__file__).with_name("hooks.py")
PROGRAMS = TOOLS.parent / "microzed"

MOVES_PER_MACRO = 12000
ROUTING_ROUNDS = 60


@dataclass
class Flow:
    folder: Path

    @cached_property
    def wiring(self) -> Wiring:
        return Wiring.load(chipdb.provide() / "wiring.pickle")

    @cached_property
    def names(self) -> dict[str, str]:
        return signal_names(self.folder / "netlist.json")

    def nextpnr(self, source: str, result: str, *options: str, **variables: str) -> None:
        log = self.folder / f"{result}.log"
        command: list[str | Path] = [NEXTPNR, "--device", PART, "--quiet"]
        command += ["--chipdb", chipdb.provide() / "chipdb.bin", "--log", log]
        command += ["--json", self.folder / f"{source}.json"]
        command += ["--write", self.folder / f"{result}.json"]
        # Its own timing is no evidence, and it has nothing left to optimise.
        command += ["--timing-allow-fail", "--no-tmdriv", "--freq", "1", *options]
        if subprocess.run(command, env=os.environ | variables, check=False).returncode:
            raise FlowError(f"nextpnr failed; see {log}")

    def design(self, name: str) -> Design:
        return Design.load(self.folder / f"{name}.json")

    def write_lines(self, name: str, lines: Iterable[str]) -> None:
        (self.folder / name).write_text("".join(f"{line}\n" for line in lines))

    def place(self, seed: int) -> None:
        self.nextpnr("netlist", "packed", "--pack-only")
        packed, file = self.design("packed"), self.folder / "bels.json"
        problem = placement.Problem(packed, Graph(packed, models()), self.names)
        bels = placement.place(problem, PROGRAMS / "placer", seed, MOVES_PER_MACRO)
        file.write_text(json.dumps(bels))
        options = ["--run", str(HOOKS), "--placer-heap-no-ctrl-set"]
        self.nextpnr("netlist", "placed", *options, ZPKA_BELS=str(file))

    def route(self) -> None:
        document = json.loads((self.folder / "placed.json").read_text())
        [module] = document["modules"].values()
        repairs.apply(module)
        placed = Design.of(document)
        graph = Graph(placed, models())
        routes = routing.route(placed, graph, self.wiring, PROGRAMS / "router", ROUTING_ROUNDS)
        for name, route in routes.items():
            module["netnames"][name]["attributes"]["ROUTING"] = route
        # Of nextpnr's routers, this one keeps the routes that it finds.
        module["settings"]["router"] = "router1"
        (self.folder / "wired.json").write_text(json.dumps(document))
        # nextpnr checks the routes, adds the clock's, and writes the features.
        fasm = f"fasm={self.folder / 'zpka.fasm'}"
        self.nextpnr("wired", "routed", "--no-pack", "--no-place", "--vopt", fasm)

    def time(self) -> None:
        routed = self.design("routed")
        analysis = Analysis.of_route(Graph(routed, models()), self.wiring)
        self.write_lines("paths.txt", Lister(analysis, self.names).lines())
        self.write_lines("floorplan.svg", picture.draw(routed, self.names))
        self.write_lines("timing.json", [json.dumps(report.measure(routed, analysis))])

    def write_bitstream(self) -> None:
        routed, fasm = self.design("routed"), (self.folder / "zpka.fasm").read_text()
        bits, file = features.encode(bitstream.complete(routed, fasm)), self.folder / "zpka.bit"
        bitstream.write(bits, file)
        if (read := bitstream.read(file)) != bits:
            raise FlowError(f"{len(read ^ bits)} bits of {file} are not as they were written")
        readback.check(self.design("packed"), routed, features.decode(read))
