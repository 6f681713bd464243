# SPDX-License-Identifier: MIT
"""sshd as the SD card starts and configures it, with the provider on for the whole system."""

import pytest

from boards.virtual.cost import SOFTWARE
from boards.virtual.counters import driver_jobs
from support.keys import rsa_key

START = "/etc/init.d/sshd.sh"
LISTENERS = "netstat -ltn | tail -n +3"
FILES = "/root/.ssh /boot /run/authorized_keys /etc/ssh/ssh_host_*"


def ssh(*options, command="echo in"):
    words = " ".join(f"-o {option}" for option in ("BatchMode=yes", "UpdateHostKeys=no", *options))
    return f"ssh {words} root@127.0.0.1 '{command}'"


@pytest.fixture(scope="module")
def server(full_board):
    """The key is on the boot partition, saved as Notepad would."""
    board = full_board
    assert "Seccomp" in board.check("cat /proc/self/status"), "sshd would run without its sandbox"
    assert board.check(f"{START} && {LISTENERS} && find /etc/ssh -name '*key*'") == ""

    board.check("mkdir /boot .ssh && ssh-keygen -q -t ed25519 -N '' -f .ssh/id_ed25519")
    line = " ".join(board.check("cat .ssh/id_ed25519.pub").split()[:2])
    board.put("/boot/authorized_keys", f"\ufeff{line}\r\n")
    # The emulated CPU would take a minute to make this one.
    board.put("/etc/ssh/ssh_host_rsa_key", rsa_key(2048).pem(), mode=0o600)
    board.check(START)
    public = "for key in /etc/ssh/*_key; do echo 127.0.0.1 $(ssh-keygen -y -f $key); done"
    board.check(f"{public} >.ssh/known_hosts")
    yield board
    board.check(f"kill $(cat /run/sshd.pid) && rm -r {FILES}")


@pytest.mark.parametrize(
    ("host_key", "exchange"),
    [
        ("rsa-sha2-512", "curve25519-sha256"),
        ("ecdsa-sha2-nistp256", "ecdh-sha2-nistp256"),
    ],
)
def test_the_hardware_signs_for_a_login(server, host_key, exchange):
    before = driver_jobs(server)
    login = ssh(f"HostKeyAlgorithms={host_key}", f"KexAlgorithms={exchange}")
    assert server.check(f"{SOFTWARE} {login}") == "in\n"
    assert driver_jobs(server) > before


def test_a_client_with_the_defaults_gets_a_terminal(server):
    assert server.check(ssh("RequestTTY=force", command="tty")).startswith("/dev/pts/")


def test_the_empty_password_does_not_let_root_in(server):
    result = server.run(ssh("PubkeyAuthentication=no"))
    assert result.returncode == 255
    assert "Permission denied (publickey)" in result.stderr
