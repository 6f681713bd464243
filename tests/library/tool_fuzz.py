# SPDX-License-Identifier: MIT
"""Feeds the tool damaged input. It must read it as its manual says, or refuse it."""

import re

from support.curves import named_curve
from support.tool import run

PIECES = [
    *(bytes([byte]) for byte in b"0123456789abcdefABCDEFxXg:,- \t\r\n\0\xff\xc2\xef"),
    *(text.encode() for text in ("0x", "\r\n", "\u00a0", "\u200b", "\ufeff", "00:", "%n", "--")),
]
BLANKS = "[ \t]|\u00a0|\u200b|\ufeff".encode()
LINES = [b"0xabc 101 00:0f:ed:cb\r\n2 5 3d\n", b"\xef\xbb\xbf7\t0X1F 0b\r\r3 3 fff1"]
COMMANDS = [
    "modexp --unit mpl --algorithm mpl --cycles 2 5 3d",
    "bench --json ecdsa-p256-verify rsa64-verify x25519",
    "curves p256 secp256k1",
    "sign " + ",".join(f"{value:x}" for value in named_curve("secp160r1").parameters()) + " 1 00",
]


def damage(rng, data):
    for _ in range(rng.randint(1, 3)):
        at = rng.randint(0, len(data))
        repeats = rng.choice([0, 1, 1, 1, 1, 1, 2, 600, 40_000])
        data = data[:at] + rng.choice(PIECES) * repeats + data[at + rng.randint(0, 2) :]
    return data


def read_number(field):
    match = re.fullmatch(rb"(?:0x)?([0-9a-f]+|(?:[0-9a-f]{2}:)+[0-9a-f]{2})", field, re.I)
    digits = match and match[1].replace(b":", b"")
    return int(digits, 16) if digits and len(digits) <= 4096 else None


def read_jobs(data):
    """The jobs before the first bad line, and whether there is none."""
    jobs = []
    for line in re.split(rb"\r\n|\r|\n", data):
        numbers = [read_number(field) for field in re.split(BLANKS, line) if field]
        if len(line) >= 32768 or None in numbers or len(numbers) not in (0, 3):
            return jobs, False
        if numbers and (numbers[2] < 3 or numbers[2] % 2 == 0 or max(numbers) >> 4096):
            return jobs, False
        jobs += [numbers] if numbers else []
    return jobs, True


def fuzz_lines(tool, rng, runs):
    verdicts = []
    while len(verdicts) < runs:
        data = damage(rng, rng.choice(LINES))
        jobs, valid = read_jobs(data)
        if any(max(job) >> 64 for job in jobs) or (jobs and b"0" * 600 in data):
            continue  # Slow to simulate, and no harder to read.
        done = run(tool, "modexp", stdin=data)
        assert done.stdout.split() == [f"{pow(*job):x}" for job in jobs], data
        assert done.returncode == (0 if valid else 2), (data, done.stderr)
        assert re.fullmatch("" if valid else r"zpka: line \d+: [ -~]+\n", done.stderr), data
        verdicts.append(valid)
    assert set(verdicts) == {True, False}


def fuzz_arguments(tool, rng, runs):
    for _ in range(runs):
        command, *words = rng.choice(COMMANDS).encode().split()
        at = rng.randrange(len(words))
        words[at] = damage(rng, words[at]).replace(b"\0", b"")[:100_000]
        # The device has no curves, so the benchmark reads its names and measures none.
        if command == b"bench":
            words = [words[at], b"x25519"]
        done = run(tool, command, *words)
        assert done.returncode in (0, 2), (words, done.stderr)
        assert done.stderr.startswith("zpka: ") == (done.returncode == 2), (words, done.stderr)
