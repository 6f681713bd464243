# SPDX-License-Identifier: MIT
"""Debian's armhf OpenSSL with the engine, through the driver, on the RTL."""

import json
import shlex

import pytest

from boards.virtual.counters import counted, take_counters
from engine.handshakes import HANDSHAKES
from engine.harness import software
from support.keys import rsa_key

SIGN = "openssl dgst -engine zpka -sha256 -hex -sign"
MODULE = "/usr/lib/arm-linux-gnueabihf/engines-3/zpka.so"
DRIVER = "/sys/bus/platform/drivers/zpka"
DEVICE = "43c00000.crypto"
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


def test_a_signature_equals_softwares(each_board, tmp_path):
    key, signature = put_key(each_board, 1024, tmp_path)
    assert each_board.check(counted(f"{SIGN} {key}")).split()[-1] == signature
    assert take_counters(each_board).hardware == {"default": 1, "compact": 3}[each_board.config]


@pytest.mark.parametrize("name", HANDSHAKES)
def test_tls_handshake(board, tmp_path, name):
    handshake = HANDSHAKES[name]
    key, _ = put_key(board, 2048, tmp_path)
    options = f"-engine zpka {shlex.join(handshake.options)}"
    request = ["req", "-x509", "-key", tmp_path / "rsa2048.pem", "-subj", "/CN=localhost"]
    board.put("/tmp/certificate.pem", software(*request))

    report = board.check(f"""
        : >/tmp/server.log
        ZPKA_STRICT=1 ZPKA_STATS={SERVER_STATS} openssl s_server {options} -www -naccept 1 \\
            -accept 127.0.0.1:4433 -key {key} -cert /tmp/certificate.pem >/tmp/server.log &
        until grep -q ACCEPT /tmp/server.log; do kill -0 $! || exit 1; sleep 0.05; done
        printf 'GET / HTTP/1.0\\r\\n\\r\\n' |
            {counted(f"openssl s_client {options} -connect 127.0.0.1:4433 -ign_eof")} || kill $!
        wait $!
    """)
    assert "HTTP/1.0 200 ok" in report
    assert handshake.evidence in report
    assert take_counters(board).hardware == handshake.client_jobs
    assert counts(board, SERVER_STATS) == (handshake.server_jobs, 0)


def test_a_user_without_permission_gets_software_or_the_reason(board, tmp_path):
    key, signature = put_key(board, 1024, tmp_path)
    as_nobody = f"start-stop-daemon --start --chuid nobody --exec /usr/bin/env -- {SIGN} {key}"
    lenient = board.check(f"ZPKA_STATS=/tmp/nobody.json {as_nobody}")
    assert lenient.split()[-1] == signature
    assert counts(board, "/tmp/nobody.json") == (0, 1)

    strict = board.run(f"ZPKA_STRICT=1 {as_nobody}")
    assert (strict.returncode, strict.stdout) == (1, "")
    assert "/dev/zpka0: permission denied" in strict.stderr


def test_a_server_may_change_root_drop_privileges_and_fork(board, cross_compile, tmp_path):
    key, _ = put_key(board, 512, tmp_path)
    client = cross_compile("tests/engine/client.c", "-DOPENSSL_SUPPRESS_DEPRECATED", "-lcrypto")
    board.put("/tmp/client", client, mode=0o755)
    board.check(f"MODULE={MODULE} ZPKA_STRICT=1 ZPKA_STATS=/jail.json /tmp/client jail {key}")
    assert counts(board, "/tmp/jail.json") == (6, 0)


def test_software_takes_over_from_a_device_that_vanishes(board, tmp_path):
    key, signature = put_key(board, 1024, tmp_path)
    # The signer holds the device and waits for its message to end.
    output = board.check(f"""
        mkfifo /tmp/message
        ZPKA_STATS=/tmp/signer.json {SIGN} {key} </tmp/message &
        exec 3>/tmp/message
        until ls -l /proc/$!/fd | grep -q zpka0; do kill -0 $! || exit 1; sleep 0.05; done
        echo {DEVICE} >{DRIVER}/unbind
        exec 3>&-
        wait $!
        echo {DEVICE} >{DRIVER}/bind && rm /tmp/message
    """)
    assert output.split()[-1] == signature
    assert counts(board, "/tmp/signer.json") == (0, 1)
