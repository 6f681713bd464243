# SPDX-License-Identifier: MIT
"""Turns a harness of pl/formal and the RTL into a circuit with Yosys, and puts questions to ABC.

Registers start at any value unless the harness gives one, and every x is a free input.
"""

import json
import re
import subprocess
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from support import ROOT

# Far above any proof's time. Running into it fails the test.
TIMEOUT_SECONDS = 900
FALSE = 0

# The FPGA's gate is a wire.
PRIMITIVES = [
    "pl/rtl/prim/xilinx/zpka_clock_gate.sv",
    "pl/rtl/prim/generic/zpka_multiply_add.sv",
    "pl/rtl/prim/generic/zpka_row_multiplier.sv",
]
REAL_MEMORIES = "pl/rtl/prim/generic/*ram.sv"
FREE_MEMORIES = "pl/formal/memories/*.sv"


@cache
def product_sources():
    make = ["make", "-s", "-f", "Makefile", "-f", "-", "sources"]
    listing = subprocess.check_output(make, input="sources: $(RTL); @echo $^", cwd=ROOT, text=True)
    return [ROOT / name for name in listing.split() + PRIMITIVES]


@dataclass(frozen=True)
class Edit:
    """A change to a copy of a source: a reduced width, or a planted bug."""

    module: str
    pattern: str
    replacement: str


@dataclass(frozen=True)
class Design:
    top: str
    parameters: dict = field(default_factory=dict)
    edits: tuple = ()
    # Yosys commands for the flat design, before it turns to gates.
    steps: str = ""
    # Patterns of files. Each takes the place of any other of its name.
    stand_ins: tuple = (FREE_MEMORIES,)

    def edited(self, *edits):
        return replace(self, edits=self.edits + edits)

    def sources(self, folder):
        added = (sorted(ROOT.glob(pattern)) for pattern in ("pl/formal/*.sv", *self.stand_ins))
        files = {path.stem: path for paths in (product_sources(), *added) for path in paths}
        for edit in self.edits:
            text, count = re.subn(edit.pattern, edit.replacement, files[edit.module].read_text())
            assert count, f"{edit.module} no longer has {edit.pattern}"
            files[edit.module] = folder / f"{edit.module}.sv"
            files[edit.module].write_text(text)
        return sorted(files.values(), key=lambda path: not path.stem.endswith("_pkg"))

    def synthesize(self, folder):
        parameters = " ".join(f"-G {name}={value}" for name, value in self.parameters.items())
        script = f"""
            read_slang --top {self.top} {parameters} {" ".join(map(str, self.sources(folder)))}
            setundef -undriven -anyseq
            {self.steps}
            opt_clean; memory_collect; memory_map; bwmuxmap; setundef -undriven -anyseq
            async2sync; chformal -lower; formalff -clk2ff; dffunmap
            opt_expr -keepdc; wreduce -keepdc; opt_clean -purge
            techmap; aigmap; setundef -anyseq; opt_clean
            write_aiger -zinit -ywmap circuit.json circuit.aig
        """
        (folder / "script.ys").write_text(script)
        run(["yosys", "-Q", "-d", "script.ys"], folder)
        return Circuit(folder)


def freed(names):
    """Steps that let these signals take any value at any time."""
    return "; ".join(
        f"select -assert-any w:*.{name}; cutpoint w:*.{name}" for name in names.split()
    )


def run(command, folder):
    result = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, timeout=TIMEOUT_SECONDS, check=False
    )
    Path(folder, f"{command[0]}.log").write_text(result.stdout + result.stderr)
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr
    return result.stdout


class Aiger:
    """A binary AIGER file. Its `literals` are its outputs or failures, and then its assumptions."""

    def __init__(self, path):
        header, rest = path.read_bytes().split(b"\n", 1)
        counts = [*map(int, header.split()[1:]), 0, 0]
        self.variables, self.inputs, latches, outputs, self.ands, asserts, assumes = counts[:7]
        *lines, self.gates = rest.split(b"\n", latches + outputs + asserts + assumes)
        self.latches, self.literals = lines[:latches], [int(line) for line in lines[latches:]]

    def asking(self, bad, assumed):
        """The same circuit with other failures and assumptions."""
        counts = [
            self.variables,
            self.inputs,
            len(self.latches),
            0,
            self.ands,
            len(bad),
            len(assumed),
        ]
        header = f"aig {' '.join(map(str, counts))}".encode()
        return b"\n".join([header, *self.latches, *(b"%d" % n for n in bad + assumed), self.gates])


class Circuit:
    """Its `claims` and `assumptions` are literals that should be 1, by label."""

    def __init__(self, folder):
        self.folder, self.aiger = folder, Aiger(folder / "circuit.aig")
        names = json.loads((folder / "circuit.json").read_text())
        labels = [name[-1].lstrip("\\") for name in names["asserts"] + names["assumes"]]
        checks = list(zip(labels, self.aiger.literals, strict=True))
        asserts = len(names["asserts"])
        self.assumptions = dict(checks[asserts:])
        self.claims = {label: bad ^ 1 for label, bad in checks[:asserts]}

    def ask(self, commands, claims, assumptions):
        bad = [good ^ 1 for good in claims.values()]
        (self.folder / "question.aig").write_bytes(self.aiger.asking(bad, [*assumptions.values()]))
        log = run(
            ["yosys-abc", "-c", f"read question.aig; fold; scleanup; {commands}"], self.folder
        )
        failed = re.findall(r"Output +(\d+) .*was asserted", log)
        return [list(claims)[int(index)] for index in failed], log

    def prove(self, wide_cycles, deep_cycles=0, singly=False):
        """Proves every claim for all time, in three rounds. Each assumes what those before proved.

        PDR finds its own invariants, but a bit and a cycle at a time. So it leaves out the labels
        that begin with `deep_`, which are about long episodes, and `wide_`, which are about whole
        words. Those follow by induction over at most the given numbers of cycles. Wide claims that
        do not rest on each other go faster `singly`.
        """
        assert self.claims
        plain, deep, wide = by_kind(self.claims)
        assumed, _, wide_assumed = by_kind(self.assumptions)
        if plain:
            self.prove_by_pdr(plain, assumed)
        if deep:
            self.prove_by_induction(deep, assumed | plain, deep_cycles)
        for claims in [{label: wide[label]} for label in wide] if singly else [wide]:
            self.prove_by_induction(claims, assumed | wide_assumed | plain | deep, wide_cycles)

    def prove_by_pdr(self, claims, assumptions):
        failed, log = self.ask("pdr -t", claims, assumptions)
        assert "Property proved" in log, failed or log

    def prove_by_induction(self, claims, assumptions, cycles):
        _, step = self.ask(f"orpos; ind -v -F {cycles}", claims, assumptions)
        needed = int(re.search(r"Completed (\d+) iterations", step)[1])
        failed, base = self.ask(f"bmc3 -g -F {needed + 1}", claims, assumptions)
        assert "No output asserted" in base, failed or base
        assert "Networks are equivalent" in step, step

    def holds_by_correspondence(self, cycles):
        """For twins: an induction that finds the signals that are always equal, and uses them."""
        self.ask(f"scorr -F {cycles}; write_aiger reduced.aig", self.claims, self.assumptions)
        return set(Aiger(self.folder / "reduced.aig").literals) == {FALSE}

    def holds_for(self, cycles):
        """Whether every claim holds so long. Few inputs may matter: it builds their whole BDD."""
        unroll = f"frames -i -F {cycles}; orpos; &get; &fraig -x -C 20; &put; trim"
        self.ask(
            f"{unroll}; collapse; strash; write_aiger reduced.aig", self.claims, self.assumptions
        )
        return Aiger(self.folder / "reduced.aig").literals == [FALSE]

    def can_break(self, label, cycles):
        failed, _ = self.ask(f"bmc3 -g -F {cycles}", {label: self.claims[label]}, self.assumptions)
        return failed == [label]


def by_kind(checks):
    kinds = {"": {}, "deep_": {}, "wide_": {}}
    for label, good in checks.items():
        kinds[re.match("deep_|wide_|", label.split(".")[-1])[0]][label] = good
    return kinds.values()
