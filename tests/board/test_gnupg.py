# SPDX-License-Identifier: MIT
"""Debian's gpg and gpg-agent on the patched libgcrypt."""

import json

import pytest

from boards.virtual.counters import counted, take_counters

HOME = "/tmp/gnupg"
GPG = f"gpg --homedir {HOME} --batch --quiet --pinentry-mode loopback --passphrase ''"
AGENT_STATS = "/run/agent-stats.json"
MESSAGE = "Attack at dawn.\n"


class Gnupg:
    def __init__(self, board):
        self.board = board

    def start_agent(self, environment):
        """It forks, and closes its descriptors, as it does for any user."""
        self.board.check(
            f"{environment} ZPKA_STATS={AGENT_STATS} gpg-agent --homedir {HOME} --daemon"
            " </dev/null >/dev/null 2>&1"
        )

    def stop_agent(self):
        """Returns its hardware jobs and fallbacks."""
        stats = json.loads(
            self.board.check(f"""
            gpgconf --homedir {HOME} --kill gpg-agent
            while ps -o stat,comm | grep -q '^[^Z].* gpg-agent'; do sleep 0.05; done
            cat {AGENT_STATS} && rm {AGENT_STATS}
        """)
        )
        return stats["hardware"], stats["software"]

    def in_agent(self, arguments, stdin="", environment="ZPKA_STRICT=1"):
        """The output of a command that needs the secret key, and the agent's counts."""
        self.start_agent(environment)
        output = self.board.check(f"{GPG} {arguments}", stdin=stdin, timeout=3600)
        return output, self.stop_agent()

    def in_gpg(self, arguments, stdin):
        output = self.board.check(counted(f"{GPG} {arguments}"), stdin=stdin)
        assert take_counters(self.board).software == 0
        return output


@pytest.fixture
def gnupg(full_board):
    full_board.check(f"mkdir -m 700 {HOME}")
    yield Gnupg(full_board)
    full_board.check(f"gpgconf --homedir {HOME} --kill gpg-agent; rm -rf {HOME}")


def generate(algorithm):
    return f"--quick-generate-key board@example.org {algorithm} sign,encr"


@pytest.mark.parametrize("bits", [1024, pytest.param(2048, marks=pytest.mark.long)])
def test_gpg_generates_signs_verifies_encrypts_and_decrypts(gnupg, bits):
    _, (jobs, fallbacks) = gnupg.in_agent(generate(f"rsa{bits}"))
    assert jobs > 10 and fallbacks == 0

    # The private operation, and libgcrypt's check of it.
    signed, counts = gnupg.in_agent("--armor --sign", MESSAGE)
    assert counts == (2, 0)
    assert gnupg.in_gpg("--decrypt", signed) == MESSAGE
    assert gnupg.board.check(f"ZPKA_DEVICE=/nonexistent {GPG} --decrypt", stdin=signed) == MESSAGE

    encrypted = gnupg.in_gpg("--armor --encrypt --recipient board@example.org", MESSAGE)
    assert gnupg.in_agent("--decrypt", encrypted) == (MESSAGE, (1, 0))
    in_software = gnupg.in_agent("--decrypt", encrypted, "ZPKA_DEVICE=/nonexistent")
    assert in_software == (MESSAGE, (0, 3))
