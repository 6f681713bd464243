# SPDX-License-Identifier: MIT
"""libgcrypt's own public-key and MPI tests, on the virtual board, with the patch."""

import json

import pytest

from boards.virtual.counters import STATS_FILE
from boards.virtual.machine import BUILD

pytestmark = pytest.mark.long

TREE = BUILD / "libgcrypt"
FLAGS = ["-w", "-DHAVE_CONFIG_H", f"-I{TREE}", f"-I{TREE}/src"]
TIMEOUT = 4 * 3600

# Those whose powers are large enough for the device, and the rest.
OFFLOADED = "prime keygen pubkey pkcs1v2 fips186-dsa dsa-rfc6979 t-dsa t-rsa-pss t-rsa-15".split()
IN_SOFTWARE = "mpitests t-mpi-bit t-mpi-point t-convert curves keygrip".split()


def run_test(board, cross_compile, name, environment=""):
    program = cross_compile(*FLAGS, f"{TREE}/tests/{name}.c", "-lgcrypt", "-lgpg-error")
    board.put(f"/tmp/{name}", program, mode=0o755)
    for vectors in TREE.glob(f"tests/{name}.inp"):
        board.put(f"/tmp/{vectors.name}", vectors.read_bytes())
    settings = f"{environment} ZPKA_STATS={STATS_FILE} GCRYPT_IN_REGRESSION_TEST=1 srcdir=/tmp"
    board.check(f"{settings} /tmp/{name}", timeout=TIMEOUT)
    return json.loads(board.check(f"cat {STATS_FILE} && rm {STATS_FILE}"))


@pytest.mark.parametrize("name", OFFLOADED + IN_SOFTWARE)
def test_passes(full_board, cross_compile, name):
    stats = run_test(full_board, cross_compile, name)
    print(name, stats)
    assert stats["hardware"] > 0 or name in IN_SOFTWARE
