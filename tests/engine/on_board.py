# SPDX-License-Identifier: MIT
"""What the engine's and the provider's tests on the virtual board share."""

import json

from boards.virtual.counters import counted, driver_jobs, take_counters
from engine.handshakes import ANSWER
from engine.harness import software
from support.keys import rsa_key

UNBIND = "echo 43c00000.crypto >/sys/bus/platform/drivers/zpka/unbind"
BIND = "echo 43c00000.crypto >/sys/bus/platform/drivers/zpka/bind"
SERVER_STATS = "/run/server-stats.json"


def put_key(board, bits, directory):
    """The key's path on the board, and software's signature of an empty message."""
    path = directory / f"rsa{bits}.pem"
    path.write_text(rsa_key(bits).pem())
    board.put(f"/tmp/{path.name}", path.read_text())
    return f"/tmp/{path.name}", software("dgst", "-sha256", "-sign", path).hex()


def counts(board, path):
    stats = json.loads(board.check(f"cat {path} && rm {path}"))
    return stats["hardware"], stats["software"]


def assert_handshake(board, loading, identities, handshake, server_options=""):
    """Both ends are strict, and the driver must have run just the jobs that they count."""
    board.put("/tmp/identity.pem", identities[handshake.identity].read_bytes())
    client = f"{loading} openssl s_client {handshake.options} -connect 127.0.0.1:4433 -ign_eof"
    before = driver_jobs(board)
    report = board.check(f"""
        : >/tmp/server.log
        ZPKA_STRICT=1 ZPKA_STATS={SERVER_STATS} {loading} openssl s_server {handshake.options} \\
            {server_options} -www -naccept 1 -accept 127.0.0.1:4433 -cert /tmp/identity.pem \\
            >/tmp/server.log &
        until grep -q ACCEPT /tmp/server.log; do kill -0 $! || exit 1; sleep 0.05; done
        printf 'GET / HTTP/1.0\\r\\n\\r\\n' | {counted(client)} || kill $!
        wait $!
    """)
    assert ANSWER in report
    assert handshake.evidence in report
    assert counts(board, SERVER_STATS) == (handshake.jobs, 0)
    assert take_counters(board).hardware == handshake.jobs
    assert driver_jobs(board) - before == 2 * handshake.jobs
