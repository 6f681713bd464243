# SPDX-License-Identifier: MIT
"""Users' programs through the kernel's driver, for a member of the group zpka who is not root."""

import shlex

import pytest

from boards.virtual.counters import driver_jobs

from . import FOREVER, tutorial

COUNTERS = "/sys/class/misc/zpka0/counters"


def as_user(script, user="www-data"):
    script = f"[ $(id -u) != 0 ] || exit 99\ncd /usr/share/zpka/examples\n{script}"
    return f"start-stop-daemon -S -c {user} -n none -a /bin/sh -- -c {shlex.quote(script)}"


@pytest.fixture
def board(full_board):
    yield full_board
    full_board.check("rm -f /tmp/*.zp /tmp/*.zpo /tmp/cube")


def test_the_tutorials_commands(board):
    script, printed = tutorial.session()
    before = driver_jobs(board)
    assert board.run(as_user(script)).stdout == printed
    assert driver_jobs(board) - before == 10


def test_the_tutorials_python_and_c(board, cross_compile, tmp_path):
    code, printed = tutorial.example("python")
    before = driver_jobs(board)
    assert board.check(as_user("python3 -"), stdin=code) == printed
    assert driver_jobs(board) - before == 18

    code, printed = tutorial.example("c")
    (path := tmp_path / "cube.c").write_text(code)
    board.put("/tmp/cube", cross_compile(path, "-Iuserspace/include", "-lzpka"), mode=0o755)
    assert board.check(as_user("/tmp/cube")) == printed
    assert driver_jobs(board) - before == 20


def test_others_may_assemble_but_not_run(board):
    result = board.run(as_user("zpka asm ecc160.zp && zpka run miller-rabin.zp n=7 a=2", "nobody"))
    assert result.stdout.startswith("inputs:") and "permission denied" in result.stderr


def test_endless_programs_are_stopped_and_harm_nobody(board):
    def state():
        return board.check(f"cat {COUNTERS}/resets {COUNTERS}/timeouts; zpka info; dmesg")

    board.put("/tmp/forever.zp", FOREVER)
    before, jobs = state(), driver_jobs(board)
    hogs = "for i in 1 2 3 4; do zpka run --max-cycles 50000 /tmp/forever.zp & done"
    result = board.run(as_user(f"{hogs}; zpka modexp 2 5 3d; wait"))
    assert result.stdout == "20\n" and result.stderr.count("stopped at its deadline") == 4
    assert (state(), driver_jobs(board)) == (before, jobs + 1)
