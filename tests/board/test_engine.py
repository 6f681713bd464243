# SPDX-License-Identifier: MIT
"""Debian's armhf OpenSSL with the engine, through the driver, on the RTL."""

import pytest

from boards.virtual.cost import ENGINE
from boards.virtual.counters import counted, take_counters
from engine.fixtures import *  # noqa: F403
from engine.handshakes import ENGINE_HANDSHAKES, HANDSHAKES
from engine.on_board import BIND, UNBIND, assert_handshake, counts, put_key

SIGN = "openssl dgst -engine zpka -sha256 -hex -sign"
MODULE = "/usr/lib/arm-linux-gnueabihf/engines-3/zpka.so"


def test_a_signature_equals_softwares(each_board, tmp_path):
    key, signature = put_key(each_board, 1024, tmp_path)
    assert each_board.check(counted(f"{SIGN} {key}")).split()[-1] == signature
    assert take_counters(each_board).hardware == {"default": 1, "compact": 3}[each_board.config]


@pytest.mark.parametrize("name", ENGINE_HANDSHAKES)
def test_tls_handshake(board, identities, name):
    assert_handshake(board, ENGINE, identities, HANDSHAKES[name])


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
        {UNBIND}
        exec 3>&-
        wait $!
        {BIND} && rm /tmp/message
    """)
    assert output.split()[-1] == signature
    assert counts(board, "/tmp/signer.json") == (0, 1)
