# SPDX-License-Identifier: MIT
"""The zpka command, as a user meets it."""

import re
import select
import subprocess
from pathlib import Path
from random import Random

import pytest

from support import ROOT
from support.families import random_case
from support.libzpka import BUILDS
from support.tool import compile_program, environment, zpka

TOOL = BUILDS["compact"] / "bin/zpka"
CLEAN = "abc 10001 fedcb\n2 5 3d\n"
RESULTS = f"{pow(0xABC, 0x10001, 0xFEDCB):x}\n20\n"

PASTED = {
    "clean": CLEAN,
    "upper case": CLEAN.upper(),
    "prefixes": "0xabc 0X10001 0xFedCb\n0x2 0x5 0x3d\n",
    "leading zeros": "00abc 0010001 0000fedcb\n02 05 003d\n",
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "blank lines": "\n \t\n" + CLEAN.replace("\n", "\n\r\n\n"),
    "tabs and runs of blanks": " " + CLEAN.replace(" ", " \t ").replace("\n", " \n"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "byte order mark": "\ufeff" + CLEAN,
    "no final newline": CLEAN.rstrip(),
    "openssl's colons": "0a:bc 01:00:01 0f:ed:cb\n2 5 00:3d\n",
}

BAD_LINES = {
    "2 3": "MOD is missing",
    "2": "EXP is missing",
    "2 3 5 7": "too many fields",
    "2g 3 5": "BASE: 'g' at character 2 is not a hex digit",
    "2 -3 5": "EXP: '-' at character 1 is not a hex digit",
    "2 0x 5": "EXP: no hex digits",
    "2 3 0x0x5": "MOD: 'x' at character 4 is not a hex digit",
    "2 3 1:5": "MOD: ':' at character 2 is not a hex digit",
    "2 3 12:34567": "MOD: a colon is missing",
    "2 3 12:3:": "MOD: ':' at character 5 is not a hex digit",
    "2 3 5\u00e9": "MOD: byte 0xc3 at character 2 is not a hex digit",
    "2 3 5\x007": "holds a zero byte",
    "2 3 0": "MOD: the modulus is zero or one",
    "2 3 1": "MOD: the modulus is zero or one",
    "2 3 10": "MOD: the modulus is even",
    f"{1 << 4096:x} 3 5": "BASE: too long; the limit is 4096 bits",
    f"2 {1 << 4096:x} 5": "EXP: too long; the limit is 4096 bits",
    f"2 3 {'f' * 9000}": "MOD: too long; the limit is 4096 bits",
    "f" * 100_000: "too long",
}


@pytest.mark.parametrize("form", PASTED)
def test_hex_as_people_paste_it(form):
    done = zpka("modexp", config="compact", stdin=PASTED[form].encode())
    assert (done.returncode, done.stdout, done.stderr) == (0, RESULTS, "")


@pytest.mark.parametrize("line", BAD_LINES, ids=lambda line: ascii(line[:12]))
def test_bad_line_stops_after_the_lines_before_it(line):
    done = zpka("modexp", config="compact", stdin=f"2 5 3d\r\n\r\n{line}\r\n2 5 3d\r\n".encode())
    assert (done.returncode, done.stdout) == (2, "20\n")
    assert done.stderr.startswith(f"zpka: line 3: {BAD_LINES[line]}")


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        (["2", "5", "3d"], "20\n"),
        (["2 5 3d\r"], "20\n"),
        (["0", "0", "3"], "1\n"),
        (["3d", "1", "3d"], "0\n"),
        (["2", "5", "3d", "--public", "--unit=mpl"], "20\n"),
        ([], ""),
    ],
)
def test_modexp_arguments(arguments, printed):
    done = zpka("modexp", *arguments, config="compact")
    assert (done.returncode, done.stdout) == (0, printed)


def test_an_empty_argument_is_named():
    done = zpka("modexp", "2", "", "3d", config="compact")
    assert (done.returncode, done.stderr) == (2, "zpka: EXP: no hex digits\n")


def test_options_reach_the_device():
    def cycles(*options):
        result, count = zpka("modexp", "--cycles", *options, "2", "10001", "fff1").stdout.split()
        assert int(result, 16) == pow(2, 0x10001, 0xFFF1)
        return int(count)

    assert cycles("--public") < cycles() == cycles("--unit", "coprocessor") != cycles("--unit=mpl")


def test_results_keep_their_order_behind_a_slow_job():
    rng = Random(0)
    cases = [random_case(rng, 1024, 512)] + [random_case(rng, 20) for _ in range(150)]
    done = zpka("modexp", stdin="".join(f"{case}\n" for case in cases).encode())
    assert done.stdout.split() == [f"{int.from_bytes(case.expected()):x}" for case in cases]


def test_each_line_is_answered_before_the_next_is_written():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([TOOL, "modexp"], env=environment(), **pipes) as tool:
        for written, answer in [
            (b"2 5 3d\r", b"20\n"),
            (b"\n2 3 b\n2 ", b"8\n"),
            (b"2 b\n", b"4\n"),
        ]:
            tool.stdin.write(written)
            assert select.select([tool.stdout], [], [], 60)[0]
            assert tool.stdout.readline() == answer
    assert tool.returncode == 0


def test_a_full_disk_is_an_error():
    command = f"'{TOOL}' modexp 2 5 3d > /dev/full"
    done = subprocess.run(command, shell=True, env=environment(), capture_output=True, text=True)
    assert done.returncode == 1
    assert "No space left" in done.stderr


def test_info():
    assert zpka("info").stdout.splitlines()[2:] == [
        "coprocessor: 4 lanes of 9 cells, up to 8192 bits",
        "mpl: 16-bit digits, up to 4096 bits",
        "rsa: up to 8192 bits",
        "curves: 160 to 521 bits, and x25519",
    ]
    assert zpka("info", config="compact").stdout.splitlines()[2:] == [
        "coprocessor: none",
        "mpl: 32-bit digits, up to 4096 bits",
        "rsa: unsupported",
        "curves: unsupported",
    ]


@pytest.mark.parametrize("config", BUILDS)
def test_selftest(config):
    done = zpka("selftest", config=config)
    assert (done.returncode, done.stdout) == (0, "self-test passed\n")


@pytest.mark.parametrize(
    ("command", "message"),
    [("selftest", "failed its self-test"), ("bench modexp64", "gave a wrong result")],
)
def test_wrong_answers_are_noticed(tmp_path, command, message):
    source = Path(__file__).with_name("wrong_answers.c")
    shim = compile_program(source, tmp_path / "shim.so", "-shared", "-fPIC", config="compact")
    done = zpka(*command.split(), config="compact", LD_PRELOAD=str(shim))
    assert done.returncode == 1
    assert message in done.stderr


def test_stats_of_a_fresh_device():
    done = zpka("stats", config="compact")
    assert done.stdout == "jobs: 0\nfailures: 0\nresets: 0\ncycles: 0\n"


def test_each_command_has_help_that_needs_no_device_and_is_documented():
    commands = re.findall(r"^  (\w+)  ", zpka("--help", ZPKA_DEVICE="/absent").stdout, re.M)
    assert commands == re.findall(r"^\| `zpka (\w+)", (ROOT / "docs/tool.md").read_text(), re.M)
    for command in commands:
        done = zpka(command, "--help", ZPKA_DEVICE="/absent")
        assert done.returncode == 0
        assert done.stdout.startswith(f"Usage: zpka {command}")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("", "Usage: zpka"),
        ("encrypt", "unknown command 'encrypt'"),
        ("info now", "takes no arguments"),
        ("info --json", "no option --json"),
        ("modexp --fast", "--fast"),
        ("modexp --unit", "requires an argument"),
        ("modexp --unit gpu", "unknown unit 'gpu'"),
        ("modexp --unit coprocessor 2 5 3d", "has no coprocessor"),
        ("modexp 2 5", "^zpka: MOD is missing"),
        ("modexp 2 -5 3d", "cannot be negative"),
        ("bench", "needs an operation"),
        ("bench modexp64 sha256", "unknown operation 'sha256'"),
        ("bench modexp", "unknown operation"),
        ("bench modexp64-verify", "unknown operation"),
        ("bench modexp4097", "from 2 to 4096 bits"),
        ("bench ffdh4294967360", "from 2 to 4096 bits"),
        ("bench rsa2048", "unsupported"),
        ("bench ecdh-p256", "curves need a coprocessor"),
        ("bench ecdsa-p257-verify", "unknown curve 'p257'"),
        ("bench ecdh-p256-verify", "unknown curve"),
        ("bench --algorithm mpl x25519", "does not apply"),
        ("bench --algorithm bfr-crt ffdh64", "does not apply"),
        ("modexp --algorithm fast", "unknown algorithm 'fast'"),
        ("modexp --algorithm l2r-crt 2 5 3d", "needs an RSA key"),
        ("modexp --algorithm bfr 2 5 3d", "unsupported"),
        ("keygen p256", "curves need a coprocessor"),
    ],
)
def test_usage_error(command, message):
    done = zpka(*command.split(), config="compact")
    assert (done.returncode, done.stdout) == (2, "")
    assert re.search(message, done.stderr)


@pytest.mark.parametrize("command", ["info", "selftest", "stats", "modexp 2 5 3d", "bench rsa512"])
def test_no_device(command, tmp_path):
    done = zpka(*command.split(), ZPKA_DEVICE=str(tmp_path / "zpka0"))
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(f"zpka: {tmp_path}/zpka0: no such device")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (
            "start-stop-daemon -S -c nobody -x /usr/bin/zpka -- info",
            "zpka: /dev/zpka0: permission denied",
        ),
        ("ZPKA_DEVICE=sim zpka info", "zpka: sim: no simulator"),
    ],
)
def test_device_out_of_reach_on_the_board(compact_board, command, message):
    done = compact_board.run(command)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(message)


def test_stats_count_other_processes_on_the_board(compact_board):
    def stats():
        lines = compact_board.check("zpka stats").splitlines()
        return {name: int(count) for name, count in (line.split(":") for line in lines)}

    before = stats()
    printed = compact_board.check("zpka modexp --cycles", stdin=CLEAN).split()
    assert printed[::2] == RESULTS.split()
    risen = {name: count - before[name] for name, count in stats().items()}
    assert risen == {"jobs": 2, "failures": 0, "resets": 0, "cycles": sum(map(int, printed[1::2]))}
