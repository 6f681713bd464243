# SPDX-License-Identifier: MIT
"""Debian's nginx and curl, unmodified, with the provider on for the whole system."""

from contextlib import contextmanager

import pytest

from boards.virtual.cost import SOFTWARE
from boards.virtual.counters import driver_jobs
from boards.virtual.keys import put_key
from support.binding import REBIND, UNBIND

SITE = """
server {
    listen 127.0.0.1:443 ssl;
    ssl_certificate /root/rsa2048.crt;
    ssl_certificate_key /root/rsa2048.pem;
    keepalive_timeout 0;
    return 200 "$pid\\n";
}
"""
SITE_FILE = "/etc/nginx/conf.d/test.conf"
ERRORS = "/var/log/nginx/error.log"
ANSWERS = "/tmp/answers"
COUNT_WARNINGS = "grep -c 'nginx.*falling back to software' /var/log/messages"
JOBS_A_HANDSHAKE = 3  # The key share, the shared secret and the signature.

# In software, so that the driver counts the server's jobs alone. Each request is a full handshake.
CURL = f"{SOFTWARE} curl --no-progress-meter --fail --no-sessionid --cacert rsa2048.crt"
REQUESTS = f"{CURL} --parallel --parallel-immediate 'https://localhost/[1-2]'"


class Nginx:
    def __init__(self, board):
        self.board = board
        self.master = board.check("cat /run/nginx.pid").strip()

    def workers(self):
        """{process ID: user}"""
        rows = map(str.split, self.board.check("ps -o ppid,pid,user").splitlines())
        return {pid: user for parent, pid, user in rows if parent == self.master}

    def answers(self):
        """Who served each request so far."""
        return self.board.check(f"cat {ANSWERS}").split()

    def wait_until(self, condition):
        self.board.check(f"until {condition}; do usleep 20000; done")

    def wait_for_answers(self, more):
        total = len(self.answers()) + more
        self.wait_until(f"[ $(wc -l <{ANSWERS}) -ge {total} -o -e /tmp/ended ]")

    @contextmanager
    def under_load(self):
        """No request may fail meanwhile."""
        loop = f"while [ ! -e /tmp/stop ] && {REQUESTS}; do :; done; touch /tmp/ended"
        self.board.check(f"touch {ANSWERS}; ({loop}) >>{ANSWERS} 2>/tmp/failures &")
        try:
            yield
        finally:
            self.board.check("touch /tmp/stop")
            self.wait_until("[ -e /tmp/ended ]")
        assert self.board.check(f"cat /tmp/failures; grep -v notice {ERRORS} || true") == ""


@pytest.fixture
def nginx(full_board):
    """The workers run as `nobody`, who may not open the device."""
    board = full_board
    put_key(board, "rsa2048")
    # The board's clock lags the host's, whose certificate it would find not yet valid.
    board.check("openssl req -x509 -key rsa2048.pem -subj /CN=localhost -out rsa2048.crt")
    board.put(SITE_FILE, SITE)
    board.check("sed 's/^user .*/user nobody nogroup;/' /etc/nginx/nginx.conf >/tmp/nginx.conf")
    board.check("nginx -c /tmp/nginx.conf && until [ -s /run/nginx.pid ]; do usleep 1000; done")
    server = Nginx(board)
    yield server
    board.check(f"kill {server.master}")
    server.wait_until("[ ! -e /run/nginx.pid ]")
    board.check(f"rm -f {SITE_FILE} {ERRORS} {ANSWERS} /tmp/stop /tmp/ended")


def test_unprivileged_workers_serve_through_a_reload_under_load(nginx):
    board = nginx.board
    before = driver_jobs(board)
    with nginx.under_load():
        nginx.wait_for_answers(1)
        old = nginx.workers()
        board.check(f"kill -HUP {nginx.master}")
        nginx.wait_until(" && ".join(f"[ ! -e /proc/{pid} ]" for pid in old))
        # A curl that the old workers served may have yet to print its two.
        nginx.wait_for_answers(3)
    new, answers = nginx.workers(), nginx.answers()
    assert {*old.values(), *new.values()} == {"nobody"}
    assert answers[0] in old
    assert answers[-1] in new
    assert driver_jobs(board) - before >= JOBS_A_HANDSHAKE * len(answers)

    before = driver_jobs(board)
    assert board.check(f"{CURL} https://localhost/").strip() in new
    assert driver_jobs(board) - before == JOBS_A_HANDSHAKE


def test_workers_carry_on_when_the_device_vanishes(nginx):
    board = nginx.board
    before = driver_jobs(board)
    try:
        with nginx.under_load():
            nginx.wait_for_answers(1)
            workers = nginx.workers()
            assert driver_jobs(board) > before
            board.check(f"{UNBIND} && [ ! -e /dev/zpka0 ]")
            nginx.wait_for_answers(6)
    finally:
        board.check(REBIND)
    assert nginx.workers() == workers
    assert 1 <= int(board.check(COUNT_WARNINGS)) <= len(workers)
