# SPDX-License-Identifier: MIT
"""Runs client.c's commands on a board, with the patched libgcrypt or with Debian's own."""

from dataclasses import dataclass
from functools import cache

from boards.virtual.machine import BUILD
from support.shapes import seconds

CLIENT = (
    "tests/gcrypt/client.c",
    "-Iuserspace/include",
    "-Iboards/virtual/guest",
    "-rdynamic",
    "-lgcrypt",
    "-lzpka",
)
HOME = "/tmp/gcrypt"


@dataclass(frozen=True)
class Answer:
    hardware: int
    software: int
    cycles: int
    instructions: int
    nanoseconds: int
    text: str

    @property
    def counts(self):
        return self.hardware, self.software

    @property
    def values(self):
        return [int(word, 16) for word in self.text.split()]

    @property
    def seconds(self):
        return seconds(self.instructions, self.nanoseconds)


class Client:
    """Brings its own libraries, so the small boards will do."""

    def __init__(self, board, program):
        self.board = board
        board.check(f"mkdir -p {HOME}/debian {HOME}/patched")
        board.put(f"{HOME}/client", program, mode=0o755)
        for path, name in [
            ("sysroot/lib/arm-linux-gnueabihf", "debian/libgpg-error.so.0"),
            ("sysroot/usr/lib/arm-linux-gnueabihf", "debian/libgcrypt.so.20"),
            ("gcrypt", "patched/libgcrypt.so.20"),
        ]:
            board.put(f"{HOME}/{name}", (BUILD / path / name.split("/")[1]).read_bytes())

    def run(self, commands, environment="", library="patched"):
        # From a file, since waiting for the pipe would put the agent's work in the measurements.
        self.board.put(f"{HOME}/commands", "".join(f"{command}\n" for command in commands))
        path = f"LD_BIND_NOW=1 LD_LIBRARY_PATH={HOME}/{library}:{HOME}/debian"
        return self.board.run(f"{environment} {path} {HOME}/client <{HOME}/commands")

    def ask(self, commands, environment="", library="patched"):
        result = self.run(commands, environment, library)
        assert result.returncode == 0, result.stderr
        rows = [line.split(" ", 5) for line in result.stdout.splitlines()]
        return [Answer(*map(int, row[:5]), row[5].strip()) for row in rows]


@cache
def client_on(board, cross_compile):
    return Client(board, cross_compile(*CLIENT))


def powm(base, exponent, modulus, secure=False):
    return f"{'secure-' * secure}powm {base:x} {exponent:x} {modulus:x}"


def sexp(*items):
    """Nests tuples as lists, and writes integers as libgcrypt's signed big-endian strings."""

    def write(item):
        if isinstance(item, int):
            return f"#{item.to_bytes(item.bit_length() // 8 + 1).hex()}#"
        return item if isinstance(item, str) else sexp(*item)

    return f"({' '.join(map(write, items))})"


def raw(value):
    return sexp("data", ("flags", "raw"), ("value", value))


def key(kind, algorithm, **numbers):
    return sexp(f"{kind}-key", (algorithm, *numbers.items()))
