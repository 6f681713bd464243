# SPDX-License-Identifier: MIT
"""libgcrypt's own public-key and MPI tests, unchanged, with the patch.

The heavy ones would take the RTL hours, and the emulated CPU nearly as long. So they run whole on
this machine's build, where ration.c lets some jobs of every shape reach the RTL and software does
the rest. Those that can take other vectors also run on the board, with one vector of each size.
"""

import json
import os
import re
import subprocess

import pytest

from boards.virtual.counters import STATS_FILE
from boards.virtual.machine import BUILD

pytestmark = pytest.mark.long

BOARD_TREE, HOST_TREE = BUILD / "libgcrypt", BUILD / "libgcrypt-host"
SHARED_OBJECT = ["-shared", "-fPIC", "-Iuserspace/include"]
TIMEOUT = 3600

WITHOUT_POWERS = ["t-mpi-bit", "t-convert", "curves"]
LIGHT = ["t-mpi-point", "keygrip", "dsa-rfc6979"]
WITH_VECTORS = ["t-dsa", "t-rsa-15", "t-rsa-pss"]
HEAVY = ["prime", "pkcs1v2", "pubkey", "keygen", "fips186-dsa", *WITH_VECTORS]


def sources(tree, name):
    return ["-w", "-DHAVE_CONFIG_H", f"-I{tree}", f"-I{tree}/src", f"{tree}/tests/{name}.c"]


def run_on_board(board, cross_compile, name, environment="", arguments=""):
    program = cross_compile(*sources(BOARD_TREE, name), "-lgcrypt", "-lgpg-error")
    board.put("/tmp/upstream", program, mode=0o755)
    settings = f"{environment} ZPKA_STATS={STATS_FILE} GCRYPT_IN_REGRESSION_TEST=1"
    board.check(f"{settings} /tmp/upstream {arguments}", timeout=TIMEOUT)
    stats = json.loads(board.check(f"cat {STATS_FILE} && rm {STATS_FILE}"))
    print(stats)
    return stats["hardware"], stats["software"]


@pytest.mark.parametrize("name", WITHOUT_POWERS + LIGHT)
def test_whole_on_the_board(full_board, cross_compile, name):
    hardware, software = run_on_board(full_board, cross_compile, name)
    assert (hardware > 0, software) == (name in LIGHT, 0)


def test_mpitests_on_the_board_with_its_tiny_powers_sent(full_board, cross_compile):
    full_board.put("/tmp/eager.so", cross_compile(*SHARED_OBJECT, "tests/gcrypt/eager.c"))
    # Nine ways for operands to share an MPI, and a negative base.
    assert run_on_board(full_board, cross_compile, "mpitests", "LD_PRELOAD=/tmp/eager.so") == (9, 1)


def first_vector_of_each_size(name):
    first = {}
    for section in re.split(
        r"(?=^\[mod)", (BOARD_TREE / f"tests/{name}.inp").read_text(), flags=re.M
    ):
        if size := re.match(r"\[mod = (L=\d+, N=\d+|\d+)", section):
            first.setdefault(size[1], re.match(r".*?\nS = .*?\n\n", section, re.DOTALL)[0])
    return list(first.values())


@pytest.mark.parametrize("name", WITH_VECTORS)
def test_a_vector_of_each_size_on_the_board(full_board, cross_compile, name):
    vectors = first_vector_of_each_size(name)
    full_board.put("/tmp/vectors", "".join(vectors))
    counts = run_on_board(full_board, cross_compile, name, "ZPKA_STRICT=1", "--data /tmp/vectors")
    # A signature, and two powers that check it.
    assert counts == (3 * len(vectors), 0) and vectors


@pytest.mark.parametrize("name", HEAVY)
def test_whole_on_the_host_with_the_rtl_rationed(tmp_path, name):
    libraries = [BUILD / "gcrypt-host/libgcrypt.so.20", BUILD / "host/lib/libzpka.so.0"]
    program, ration, stats = tmp_path / name, tmp_path / "ration.so", tmp_path / "stats.json"
    for arguments in [
        ["-o", program, *sources(HOST_TREE, name), *libraries, "-lgpg-error"],
        ["-o", ration, "-Wall", "-Wextra", "-Werror", *SHARED_OBJECT, "tests/gcrypt/ration.c"],
    ]:
        subprocess.run(["cc", *arguments], cwd=BUILD.parent, check=True)
    settings = {
        "LD_LIBRARY_PATH": ":".join(str(library.parent) for library in libraries),
        "LD_PRELOAD": ration,
        "ZPKA_DEVICE": "sim",
        "ZPKA_STATS": stats,
        "GCRYPT_IN_REGRESSION_TEST": "1",
        "srcdir": HOST_TREE / "tests",
    }
    subprocess.run([program], env=os.environ | settings, timeout=TIMEOUT, check=True)
    print(stats.read_text())
    assert json.loads(stats.read_text())["hardware"] > 0
