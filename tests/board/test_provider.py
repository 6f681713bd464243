# SPDX-License-Identifier: MIT
"""Debian's armhf OpenSSL with the provider, through the driver, on the RTL."""

import re

import pytest

from boards.virtual.cost import PROVIDER, SOFTWARE
from boards.virtual.counters import counted, take_counters
from engine.fixtures import *  # noqa: F403
from engine.handshakes import HANDSHAKES
from engine.harness import software
from engine.on_board import BIND, UNBIND, assert_handshake, counts, put_key

ASYNC_JOBS = 3

# test_engine.py runs the same DH on the board, and tests/provider these very handshakes.
SLOW_HANDSHAKES = ["tls1.2-dhe", "tls1.3-rsa-p256"]


def openssl(board, arguments):
    """The output, and the jobs that it took."""
    return board.check(counted(f"{PROVIDER} openssl {arguments}")), take_counters(board).hardware


@pytest.fixture
def key(board, tmp_path):
    board.put("/tmp/digest", bytes(range(32)))
    return put_key(board, 1024, tmp_path)[0]


def test_dgst(each_board, tmp_path):
    key, signature = put_key(each_board, 1024, tmp_path)
    output, jobs = openssl(each_board, f"dgst -hex -sign {key}")
    assert (output.split()[-1], jobs) == (
        signature,
        {"default": 1, "compact": 3}[each_board.config],
    )


@pytest.mark.parametrize("padding", ["pkcs1", "pss -pkeyopt rsa_pss_saltlen:0"])
def test_pkeyutl_signs(board, key, padding):
    sign = f"pkeyutl -sign -inkey {key} -in /tmp/digest -hexdump -pkeyopt digest:sha256"
    sign += f" -pkeyopt rsa_padding_mode:{padding}"
    assert openssl(board, sign) == (board.check(f"{SOFTWARE} openssl {sign}"), 1)


@pytest.mark.parametrize("padding", ["pkcs1", "oaep"])
def test_pkeyutl_encrypts_and_decrypts(board, key, padding):
    options = f"pkeyutl -inkey {key} -pkeyopt rsa_padding_mode:{padding}"
    assert openssl(board, f"{options} -encrypt -in /tmp/digest -out /tmp/secret")[1] == 1
    decrypt = f"{options} -decrypt -in /tmp/secret -hexdump"
    assert openssl(board, decrypt) == (board.check(f"{SOFTWARE} openssl {decrypt}"), 1)


def test_req(board, key):
    request = f"req -new -key {key} -subj /CN=localhost"
    assert openssl(board, request) == (board.check(f"{SOFTWARE} openssl {request}"), 1)


@pytest.mark.parametrize(
    "options, least_jobs",
    [
        ("DH -pkeyopt group:ffdhe2048", 1),
        ("EC -pkeyopt ec_paramgen_curve:P-256", 1),
        pytest.param("RSA -pkeyopt rsa_keygen_bits:1024", 16, marks=pytest.mark.long),
    ],
)
def test_genpkey(board, options, least_jobs):
    pem, jobs = openssl(board, f"genpkey -algorithm {options}")
    assert jobs >= least_jobs
    assert software("pkey", "-check", "-noout", data=pem.encode()) == b"Key is valid\n"


def test_speed_with_async_jobs(board):
    shortened = "LD_PRELOAD=short-alarm.so SHORT_ALARM_MS=1"
    speed = f"openssl speed -elapsed -mr -async_jobs {ASYNC_JOBS} rsa1024 2>&1"
    report = board.check(counted(f"{shortened} {PROVIDER} {speed}"))
    signed, verified = map(int, re.findall(r"^\+R\d:(\d+):1024:", report, re.MULTILINE))
    assert min(signed, verified) >= ASYNC_JOBS
    assert take_counters(board).hardware >= signed + verified


@pytest.mark.parametrize(
    "name",
    [pytest.param(n, marks=pytest.mark.long if n in SLOW_HANDSHAKES else ()) for n in HANDSHAKES],
)
def test_tls_handshake(board, identities, name):
    assert_handshake(board, PROVIDER, identities, HANDSHAKES[name])


def test_a_server_in_async_mode(board, identities):
    assert_handshake(board, PROVIDER, identities, HANDSHAKES["tls1.3-ecdsa-p256"], "-async")


@pytest.fixture
def scenario(board, cross_compile, tmp_path):
    board.put("/tmp/client", cross_compile("tests/provider/client.c", "-lcrypto"), mode=0o755)

    def run(name, variables, bits=512):
        key, _ = put_key(board, bits, tmp_path)
        return board.check(f"{variables} {PROVIDER} /tmp/client {name} {key}")

    return run


def test_a_job_that_may_not_pause_sleeps(board, scenario):
    share_of_the_cpu = float(scenario("async-blocked", "ZPKA_STATS=/tmp/blocked.json", 2048))
    assert counts(board, "/tmp/blocked.json") == (2, 0)
    assert share_of_the_cpu < 0.5


def test_a_server_may_change_root_drop_privileges_and_fork(board, scenario):
    scenario("jail", "ZPKA_STRICT=1 ZPKA_STATS=/jail.json")
    assert counts(board, "/tmp/jail.json") == (1, 0)


def test_a_child_in_a_sandbox_like_sshds_signs_in_software(board, scenario):
    scenario("sandbox", "ZPKA_STATS=/tmp/sandbox.json")
    assert counts(board, "/tmp/sandbox.json") == (1, 0)


def test_paused_jobs_outlive_the_device_and_find_it_again(board, scenario):
    scenario("vanish", f"ZPKA_STATS=/tmp/vanish.json TAKE_AWAY='{UNBIND}' GIVE_BACK='{BIND}'")
    hardware, fallbacks = counts(board, "/tmp/vanish.json")
    assert hardware + fallbacks == 2 * ASYNC_JOBS + 1
    assert (hardware >= ASYNC_JOBS, fallbacks >= 1) == (True, True)
