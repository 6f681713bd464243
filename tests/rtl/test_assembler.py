# SPDX-License-Identifier: MIT
"""The assembler's encodings and errors. What programs compute is tested on the RTL."""

import re

import pytest
from assembler import own_code
from assembler import run as assemble

HEADER = "number x, y\nscalar i, j\n"


def program(body):
    return f"{HEADER}program 0 alone\n{body}\nend\n"


def instructions(result):
    """(opcode, d, a, immediate, b) of each word after the entry table."""
    assert result.returncode == 0, result.stderr
    words = [int(word, 16) for word in re.findall(r"34'h(\w+)", result.stdout)][::-1]
    return [(w >> 28, w >> 17 & 2047, w >> 11 & 63, w >> 10 & 1, w & 1023) for w in words[64:]]


@pytest.mark.parametrize(
    ("statement", "fields"),
    [
        ("y = mont(x, table)", (22, 1, 0, 0, 60)),
        ("modulus = y", (24, 56, 63, 0, 1)),
        ("store(y, i, 7)", (20, 0, 1, 1, 7)),
        ("j = i - 2 * (3 + 4)", (15, 2, 1, 1, 14)),
        ("j = 20 - 9 / 2 - 1", (14, 2, 0, 1, 15)),
        ("i = fetch(j + 3)", (16, 1, 2, 1, 3)),
        ("if i > 4\nend", (10, 65, 1, 1, 5)),
        ("if i <= j\nend", (10, 65, 2, 0, 1)),
    ],
)
def test_encoding(statement, fields):
    assert instructions(assemble(program(statement)))[0] == fields


def test_line_ends_tabs_and_comments_change_nothing():
    text = program("repeat 3\nx = halve(x)\nend")
    untidy = text.replace("\n", "\t# é\r\n\r\n").replace(" ", " \t").rstrip()
    assert instructions(assemble(untidy)) == instructions(assemble(text))


def test_routines_share_scalars_unless_one_calls_the_other():
    routines = "".join(f"routine {name}\nscalar s\ns = 1\nend\n" for name in ("one", "other"))
    words = own_code(f"{routines}program\nscalar s\ns = 1\none()\nend")
    *_, one, other, caller = (word >> 17 & 63 for word in words if word >> 28 == 14)
    assert one == other != caller


NESTED_CALLS = "routine r0\nend\n" + "".join(f"routine r{i + 1}\nr{i}()\nend\n" for i in range(9))


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (program("x = mont(x, z)"), "4: 'z' is not defined"),
        (program("x = mont(table, x)"), "4: the table can only be the second operand"),
        (program("x = mont(x, zero)"), "4: 'zero' cannot be a factor"),
        (program("x = add(x, modulus)"), "4: the modulus and the inverses cannot be read"),
        (program("x = add(x, i)"), "4: expected a number"),
        (program("i = x"), "4: expected a scalar or a constant"),
        (program("i = 1024"), "4: 1024 does not fit an instruction"),
        (program("i = j - 1 + 2"), "4: unexpected '+'"),
        (program("i = 1 / 0"), "4: division by zero"),
        (program("i = 99999999999999999999"), "4: a constant must be within"),
        (program("i = 0x10"), "4: '0x10' is not a decimal number"),
        (program("halve(x)"), "4: 'halve' needs a result"),
        (program("x = sync()"), "4: 'sync' has no result"),
        (program("if i\nend"), "4: expected a comparison"),
        (program("while i < 3"), "6: missing 'end'"),
        (program("sync()\n" * 2000), "1988: more than 1984 instructions"),
        (program("") + "program 0 alone\nend", "6: this program is already defined"),
        (program("i = " + "(" * 100), "4: brackets nest too deeply"),
        ("program 16 alone\nend", "1: there is no program number 16"),
        ("scalar i, i", "1: 'i' is already defined"),
        ("x = 1", "1: expected a declaration"),
        ("routine r\nr()\nend", "2: 'r' is not defined"),
        ("macro m\nm()\nend\n" + program("m()"), "1: blocks and macros nest too deeply"),
        ("macro m(a)\nend\n" + program("m()"), "6: expected 1 arguments, not 0"),
        (program("x = x * 2"), "4: expected a number"),
        (program("x = 0 * x"), "4: a constant factor must be from 1 to 64"),
        (program("x = zero * x"), "4: 'zero' cannot be a factor"),
        (program("x = table - x"), "4: the table can only be the second operand"),
        (program("let z = x"), "4: 'let' belongs in a schedule"),
        (program("schedule for 256\nsync()\nend"), "6: a schedule cannot branch"),
        (program("schedule for 256\nnumber z\nx = z\nend"), "7: a number of this block is read"),
        (program("schedule for 1\n" + "x = y\n" * 200 + "end"), "205: a schedule takes at most"),
        ("scalar " + ", ".join(f"s{i}" for i in range(64)), "1: more than 63 scalars"),
        ("number " + ", ".join(f"n{i}" for i in range(57)), "1: more than 56 numbers"),
        (NESTED_CALLS, "28: calls nest more than 8 deep"),
    ],
    ids=lambda value: "source" if "\n" in value else value,
)
def test_an_error_gives_file_line_and_cause(text, error):
    result = assemble(text)
    assert (result.returncode, result.stdout) == (1, "")
    assert f"test.zp:{error}" in result.stderr
