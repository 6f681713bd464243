# SPDX-License-Identifier: MIT
"""The text of users' programs: errors, limits, untidy files and the assembled form."""

from pathlib import Path

import pytest

from support.tool import zpka as tool

from . import EXAMPLES, source

HEADER = "input a\nnumber x"
SAVED = Path(__file__).with_name("format-1.zpo")


def statement(text):
    """On line 4."""
    return source(HEADER, text)


def doubling_macros(leaf):
    macros = "".join(f"macro m{i + 1}\nm{i}()\nm{i}()\nend\n" for i in range(28))
    return source(f"macro m0\n{leaf}\nend\n{macros}", "m28()")


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("", "1: there is no 'program' block"),
        (statement("read(a, x)"), "4: read: expected an input, an output or an integer"),
        (statement("write(a, 3)"), "4: write: expected a number"),
        (statement("power(x, a)"), "4: expected 3 arguments, not 2"),
        (source(HEADER + "\nmacro m\nread(x, x)\nend", "m()"), "4: read: expected an input"),
        (statement("x = x * a"), "4: expected a number, not an integer; 'read'"),
        (statement("a = x"), "4: an integer cannot be assigned"),
        (statement("x = acc"), "4: 'acc' is not defined"),
        (statement("x = halve(x)"), "4: 'halve' needs"),
        (statement("sync()"), "4: 'sync' needs a second lane"),
        (statement("x = x − one"), "4: byte 0xe2 is allowed only in a comment"),  # noqa: RUF001
        (
            statement("x = x + x\n" * 1000),
            "3: the program has 1006 instructions, and there is room",
        ),
        (statement("x = x + x\n" * 2000), r"\d+: more than 960 instructions"),
        (statement("schedule for 8193\nend"), "4: expected the length of a modulus"),
        (statement("") + "program\nend", "6: this program is already defined"),
        ("input size", "1: 'size' is a word of the language"),
        ("input a, a", "1: 'a' is already defined"),
        ("input a: 256", "1: an input is as long as the caller makes it"),
        ("output r", "1: 'r' needs a length in bits"),
        ("output r: 0", "1: expected a length in bits"),
        ("input a\noutput r: a * a", "2: expected a length in bits"),
        ("output r: 16384 + 1", "1: an integer has at most 16384 bits"),
        ("input a\noutput r: 65 * a", "2: a length takes another at most 64 times"),
        ("input " + ", ".join(f"a{i}" for i in range(33)), "1: more than 32 inputs"),
        ("output " + ", ".join(f"a{i}: 1" for i in range(17)), "1: more than 16 outputs"),
        ("input " + "a" * 64, "1: a word has more than 63 characters"),
        ("export one", "1: expected a declaration, .* not 'export'"),
        (doubling_macros(""), r"\d+: macros expand to too much text"),
        (doubling_macros("#" * 200_000), r"\d+: macros expand to too much text"),
        (statement("").encode("utf-16"), "1: the text holds a zero byte"),
        (statement("\0"), "4: the text holds a zero byte"),
        (statement("").ljust(262145), "1: the text is longer than 262144 bytes"),
        ("assembled 2", "1: this library reads format 1, not 2"),
        ("assembled 1\nwords 4\n000000000", "3: the assembled program is cut short"),
        ("assembled 1\nwords 4\n400000000", "3: expected a word of 34 bits"),
        ("assembled 1\ninput a\nwords 7", "3: expected from 8 to 960 words"),
        ("assembled 1\nwords 4\n" + "000000000\n" * 5, "7: more than 4 words"),
    ],
    ids=lambda value: value if isinstance(value, str) and ": " in value[:6] else "text",
)
def test_an_error_gives_file_line_and_cause(zpka, text, error):
    with pytest.raises(zpka.AssemblyError, match=rf"^mine\.zp:{error}"):
        zpka.Program(text, "mine.zp")


def test_a_long_path_leaves_room_for_the_cause(zpka):
    with pytest.raises(zpka.AssemblyError, match=r"^\.\.\..*/mine\.zp:4: 'y' is not defined$"):
        zpka.Program(statement("x = y"), "folder/" * 100 + "mine.zp")


@pytest.fixture
def assembled(tmp_path):
    def assemble(text):
        (tmp_path / "in").write_bytes(text.encode())
        result = tool("asm", "-o", tmp_path / "out", tmp_path / "in", ZPKA_DEVICE="/nonexistent")
        assert result.returncode == 0, result.stderr
        return (tmp_path / "out").read_text()

    return assemble


UNTIDY = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "no last newline": str.rstrip,
    "comments": lambda text: text.replace("\n", " # é\n\n"),
}


@pytest.mark.parametrize("change", UNTIDY.values(), ids=UNTIDY)
def test_untidy_text_changes_nothing(assembled, change):
    text = (EXAMPLES / "miller-rabin.zp").read_text()
    clean = assembled(text)
    assert assembled(change(text)) == clean == assembled(change(clean))


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_any_line_end_counts_once(zpka, end):
    with pytest.raises(zpka.AssemblyError, match=":4: "):
        zpka.Program(statement("x = y").replace("\n", end))


def test_what_is_not_reached_takes_no_room(assembled):
    unused = "number y\nroutine spare\n" + "y = y * y\n" * 1000 + "power(y, y, a)\nend"
    body = "use_modulus(a)\nread(x, a)\nstop()"
    assert assembled(source(f"{HEADER}\n{unused}", body)) == assembled(statement(body))
    assert "\nwords 9\n" in assembled(statement("reject()\nread(x, a)"))


def test_a_file_of_format_1_still_runs(zpka):
    """It is paillier-add.zp. If the lanes no longer run it, users' files break: raise FORMAT."""
    n, a, b = 2**89 - 1, 3**100, 5**70
    assert zpka.Program.load(SAVED).run(n=n, a=a, b=b) == {"c": a * b % n**2}
