# SPDX-License-Identifier: MIT
"""Mutants of SystemVerilog, and sources that hold many of them behind a run-time switch."""

import json
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .mutant import Mutant, one_line

# The environment variable that turns one mutant on as a model is created. 0 stands for none.
SWITCH = "ZPKA_MUTANT"

SWAPS = {"+": "-", "-": "+", "*": "+", "&&": "||", "||": "&&", "&": "|", "|": "&", "^": "|"}
SWAPS |= {"==": "!=", "!=": "==", "<<": ">>", ">>": "<<"}
DROPPABLE = {"+", "-", "&&", "||", "&", "|", "^"}
ASSIGNMENTS = {"kNonblockingAssignmentStatement", "kNetVariableAssignment"}
# Elaboration needs the values of these, so no switch can stand in them.
CONSTANT = {"kDimensionRange", "kDimensionSlice", "kDimensionScalar", "kSystemTFCall"}


@dataclass(frozen=True)
class Node:
    """Of Verible's syntax tree. A token's tag is its text, unless it is a name or a number."""

    tag: str
    start: int
    end: int
    children: tuple[Node, ...] = ()

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()


def node_of(tree: dict[str, Any]) -> Node | None:
    if "children" not in tree:
        return Node(tree["tag"], tree["start"], tree["end"])
    children = tuple(filter(None, map(node_of, filter(None, tree["children"]))))
    return Node(tree["tag"], children[0].start, children[-1].end, children) if children else None


def changes(source: str, node: Node) -> Iterator[tuple[Node, str]]:
    """The parts of an expression, each with what might stand in its place by mistake."""

    def spliced(start: int, end: int, text: str = "") -> tuple[Node, str]:
        return node, source[node.start : start] + text + source[end : node.end]

    parts = node.children
    if node.tag == "kBinaryExpression":
        if parts[1].tag in DROPPABLE:
            yield spliced(node.start, parts[2].start)
        for operator, operand in zip(parts[1::2], parts[2::2], strict=True):
            if operator.tag in SWAPS:
                yield spliced(operator.start, operator.end, SWAPS[operator.tag])
            if operator.tag in DROPPABLE:
                yield spliced(operator.start, operand.end)
    elif node.tag == "kUnaryPrefixExpression" and parts[0].tag in ("!", "~"):
        yield spliced(node.start, parts[0].end)
    elif node.tag == "kConditionExpression":
        yield from ((node, source[arm.start : arm.end]) for arm in parts[2::2])
    elif node.tag == "kReference" and parts[-1].tag == "kDimensionScalar":
        index = parts[-1].children[1]
        yield spliced(index.end, index.end, "+1" if source[index.start] == "0" else "-1")

    repeats = node.tag == "kExpression" and parts[0].tag == "{"
    for part in parts[2:] if repeats else parts[-1:] if node.tag == "kCast" else parts:
        if part.tag not in CONSTANT:
            yield from changes(source, part)


def sites(source: str, node: Node) -> Iterator[tuple[Node, Node, list[str]]]:
    """A statement's expression that hardware computes, and the values that it might be stuck at."""
    parts = node.children
    if node.tag == "kIfHeader":
        yield node, parts[-1].children[1], ["1'b0", "1'b1"]
    elif node.tag in ASSIGNMENTS:
        value = next(part for part in parts if part.tag == "kExpression")
        yield node, value, [] if source[value.start] == "'" else ["'0"]
    elif node.tag == "kActualNamedPort" and re.match(r"\.\w+_i *\(", source[node.start :]):
        yield node, parts[2].children[1], []


def mutants(path: Path) -> Iterator[Mutant]:
    command = ["verible-verilog-syntax", "--export_json", "--printtree", str(path)]
    tree = node_of(json.loads(subprocess.check_output(command))[str(path)]["tree"])
    assert tree
    # Offsets count bytes, as this encoding does.
    source = path.read_text("latin-1")

    for node in tree.walk():
        for statement, value, stuck in sites(source, node):
            quoted = one_line(source[statement.start : statement.end])
            # Wires of this name only tell the linter that a signal is not needed.
            if quoted.startswith("unused"):
                continue
            for part, text in [*((value, text) for text in stuck), *changes(source, value)]:
                change = f"{one_line(source[part.start : part.end])} => {one_line(text)}"
                yield Mutant(path, part.start, part.end, text, f"{path.stem}: {quoted}: {change}")


def plant(switches: dict[Mutant, int]) -> None:
    """Rewrites the mutants' files, with each mutant behind its value of the switch."""
    for path in {mutant.path for mutant in switches}:
        insertions = []
        for mutant, number in switches.items():
            if mutant.path == path:
                opening = f"(zpka_pkg::mutant == {number} ? ({mutant.replacement}) : ("
                insertions += [(mutant.start, -mutant.end, opening), (mutant.end, 0, "))")]
        source = path.read_text("latin-1")
        for offset, _, text in sorted(insertions, reverse=True):
            source = source[:offset] + text + source[offset:]
        path.write_text(source, "latin-1")
