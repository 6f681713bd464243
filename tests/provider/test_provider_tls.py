# SPDX-License-Identifier: MIT
"""TLS on loopback, with one end on the device and the other in software."""

import pytest

from engine.handshakes import ANSWER, ENGINE_HANDSHAKES, HANDSHAKES, REQUEST, Handshake
from engine.harness import RELEASES

CASES = [(release, name) for release in RELEASES for name in HANDSHAKES]
CASES += [("engine", name) for name in ENGINE_HANDSHAKES]


def long_except(release):
    """The quick run has 3.5 serve and 4.0 ask; the virtual board runs both ends of 3.0."""
    return [pytest.param(*c, marks=() if c[0] == release else pytest.mark.long) for c in CASES]


def listening_address(server):
    for line in server.process.stdout:
        if line.startswith(b"ACCEPT"):
            return line.split()[1].decode()
    raise AssertionError(server.finish().errors)


@pytest.fixture
def connect(identities):
    def run(serving, asking, handshake, *server_options):
        """The counts of the server and of the client."""
        # The engine runs the `openssl` on its path, and the machine's may offer no DHE.
        serving, asking = (
            end.with_variables(PATH=f"{RELEASES[end.release]}/bin") for end in (serving, asking)
        )
        identity, options = identities[handshake.identity], handshake.options.split()
        listen = ["-accept", "127.0.0.1:0", "-naccept", "1", "-www", "-cert", identity]
        server = serving.start(*serving.command("s_server", *listen, *options, *server_options))
        try:
            ask = ["s_client", "-connect", listening_address(server), "-ign_eof", *options]
            client = asking.openssl(*ask, "-CAfile", identity, "-verify_return_error", data=REQUEST)
            assert ANSWER in client.output.decode(), client.errors
            assert handshake.evidence in client.output.decode()
            return server.finish().counts, client.counts
        finally:
            server.process.kill()

    return run


@pytest.mark.parametrize("module_name, name", long_except("3.5"))
def test_server(connect, module_named, module_name, name):
    module, handshake = module_named(module_name), HANDSHAKES[name]
    counts = connect(module, module.without_device(), handshake)
    assert counts == ((handshake.jobs, 0), (0, handshake.jobs))


@pytest.mark.parametrize("module_name, name", long_except("4.0"))
def test_client(connect, module_named, module_name, name):
    module, handshake = module_named(module_name), HANDSHAKES[name]
    counts = connect(module.without_device(), module, handshake)
    assert counts == ((0, handshake.jobs), (handshake.jobs, 0))


@pytest.mark.parametrize("release", ["3.5", "4.0"])
def test_x25519_inside_the_default_hybrid_group(connect, module_named, release):
    provider = module_named(release).strict()
    handshake = Handshake("ecdsa", "", "group: X25519MLKEM768")
    server, client = connect(provider, provider, handshake)
    assert server == (handshake.jobs, 0)
    # The client also offers a share of plain X25519.
    assert client == (handshake.jobs + 1, 0)


def test_a_server_with_a_dh_parameter_file(connect, provider, tmp_path):
    group, handshake = tmp_path / "group.pem", HANDSHAKES["tls1.2-dhe"]
    options = ["-algorithm", "DH", "-pkeyopt", "group:ffdhe2048"]
    provider.software("genpkey", "-genparam", *options, "-out", group)
    server, _ = connect(provider, provider.without_device(), handshake, "-dhparam", group)
    assert server == (handshake.jobs, 0)
