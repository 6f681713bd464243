# SPDX-License-Identifier: MIT
"""Giving programs their inputs, through the tool and Python."""

import pytest

from support.tool import zpka as tool

from . import FOREVER, source

BODY = "use_modulus(m)\nread(x, a)\nx = x * x\nwrite(square, x)\nx = -x\nwrite(negative, x)"
SQUARE = source("input m, a\noutput square: m, negative: m\nnumber x", BODY)


@pytest.fixture
def run(tmp_path):
    def run(*arguments, text=SQUARE, stdin="", **options):
        (tmp_path / "p.zp").write_text(text)
        result = tool("run", tmp_path / "p.zp", *arguments, stdin=stdin.encode(), **options)
        return result.returncode, result.stdout, result.stderr

    return run


def test_lines_give_what_arguments_leave_out(run):
    lines = "\ufeffa=2\r\n\r\n a = 0x03\r\na= 4\ra =00:0A"
    expected = "".join(f"square={a * a:x} negative={101 - a * a:x}\n" for a in (2, 3, 4, 10))
    assert run("m=65", stdin=lines) == (0, expected, "")
    assert run(stdin="a=2 m=65\n") == run("a=2", "m=65") == (0, "square=4 negative=61\n", "")


def test_a_program_without_inputs_or_outputs(run):
    code, output, _ = run("--cycles", text=source("", ""))
    verdict, cycles = output.split()
    assert (code, verdict) == (0, "ok") and 0 < int(cycles) < 100


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (["m=65"], {}, "a is missing"),
        ([], {"stdin": "\nm=65\n"}, "line 2: a is missing"),
        (["m=65"], {"stdin": "m=65 a=1"}, "line 1: m is given twice"),
        (["m=65", "5ec2e7"], {}, "a field lacks its name"),
        (["m=65", "5ec2e7=a"], {}, "a field names no input"),
        (["m=65", "a="], {}, "a: no hex digits"),
        (["m=65", "a=-1"], {}, "a: '-' at character 1 is not a hex digit"),
        (["m=65", "a=" + "ff" * 2049], {}, "a: too long; the limit is 16384 bits"),
        (["m=" + "ff" * 1200, "a=1"], {}, "no room"),
        (["m=" + "ff" * 600, "a=1"], {}, "the program uses; the limit is 4302 bits"),
        (["m=64", "a=1"], {}, "modulus is even"),
        (["a=" + "ff" * 1100], {"text": source("input a\ninteger b: 2 * a", "")}, "b: a number is"),
        ([], {"text": source("", "reject()")}, "the program rejected its inputs"),
        (["--max-cycles", "9000"], {"text": FOREVER}, "stopped at its deadline of 9000 cycles"),
        (["--max-cycles", "268435457"], {}, "--max-cycles takes a decimal number from 1"),
        (["--max-cycles", "1e6"], {}, "--max-cycles takes"),
        ([], {"text": "inptu a"}, "p.zp:1: expected a declaration"),
        (["m=65", "a=1"], {"config": "compact"}, "has no coprocessor"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_tool_names_the_cause(run, arguments, options, message):
    code, output, errors = run(*arguments, **options)
    assert (code, output) == (2, "") and message in errors and "5ec2e7" not in errors


def test_the_tool_names_a_file_that_it_cannot_use(tmp_path):
    (path := tmp_path / "p.zp").write_text(SQUARE)
    for arguments, code, message in [
        (["asm"], 2, "PROGRAM is missing"),
        (["run", tmp_path / "absent"], 2, "absent: No such file"),
        (["asm", tmp_path], 2, "Is a directory"),
        (["asm", "/dev/zero"], 2, "longer than 262144 bytes"),
        (["asm", "-o", path, path], 2, "would replace the source"),
        (["asm", "-o", "/dev/full", path], 1, "No space left"),
    ]:
        result = tool(*arguments)
        assert (result.returncode, result.stdout) == (code, "") and message in result.stderr
    assert path.read_text() == SQUARE


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"m": 5}, "a: a number that the operation needs is missing"),
        ({"m": 5, "a": b""}, "a: a number that the operation needs is missing"),
        ({"m": 5, "a": 1, "b": 1}, "b: the program has no such input"),
        ({"m": 5, "a": 1, "square": 1}, "square: the program has no such input"),
        ({"m": 5, "a": -1}, "a: an input cannot be negative"),
        ({"m": 5, "a": 2**16384}, "a: a number is too long"),
    ],
)
def test_python_names_the_input(zpka, inputs, message):
    program = zpka.Program(SQUARE)
    for call in (program.run, program.submit):
        with pytest.raises(zpka.InputError, match=f"^{message}"):
            call(**inputs)


def test_python_goes_on_while_the_fabric_works(zpka, start):
    program = zpka.Program(SQUARE)
    assert (program.inputs, program.outputs) == (("m", "a"), ("square", "negative"))
    endless = start(zpka.Program(FOREVER))
    good, bad = program.submit(m=101, a=3), program.submit(m=100, a=3)
    del program
    for _ in range(2):
        assert good.result() == {"square": 9, "negative": 92}
        with pytest.raises(zpka.InputError, match="even"):
            bad.result()
    assert good.done() and not endless.done()
