# SPDX-License-Identifier: MIT
"""Key files and programs that the engine's and the provider's tests share."""

import subprocess

import pytest

from engine.harness import software
from engine.key_files import write_key
from support.keys import rsa_key
from support.libzpka import ROOT

__all__ = ["derive", "dsa_file", "files", "identities", "rsa_file", "spy"]


@pytest.fixture(scope="session")
def files(tmp_path_factory):
    return tmp_path_factory.mktemp("engine")


@pytest.fixture(scope="session")
def rsa_file(files):
    return write_key(files / "rsa.pem", rsa_key(1024))


@pytest.fixture(scope="session")
def dsa_file(files):
    """A 1024-bit p and a 160-bit q."""
    sizes = ["-pkeyopt", "pbits:1024", "-pkeyopt", "qbits:160"]
    software("genpkey", "-genparam", "-algorithm", "DSA", *sizes, "-out", files / "dsa.params")
    software("genpkey", "-paramfile", files / "dsa.params", "-out", files / "dsa.pem")
    return files / "dsa.pem"


@pytest.fixture(scope="session")
def derive(files):
    """The arguments that derive a secret from two ffdhe2048 keys."""
    ours, theirs = files / "dh.pem", files / "dh-peer.pem"
    group = ["genpkey", "-algorithm", "DH", "-pkeyopt", "group:ffdhe2048"]
    ours.write_bytes(software(*group))
    theirs.write_bytes(software("pkey", "-pubout", data=software(*group)))
    return ["pkeyutl", "-derive", "-inkey", ours, "-peerkey", theirs]


@pytest.fixture(scope="session")
def identities(files):
    """For each kind of key, a server's key and self-signed certificate in one file."""
    ec_key = software("genpkey", "-algorithm", "EC", "-pkeyopt", "ec_paramgen_curve:P-256")
    paths = {}
    for kind, key in {"rsa": rsa_key(2048).pem().encode(), "ecdsa": ec_key}.items():
        path = paths[kind] = files / f"{kind}-server.pem"
        path.write_bytes(key)
        path.write_bytes(key + software("req", "-x509", "-key", path, "-subj", "/CN=localhost"))
    return paths


def compile_c(source, output, *options):
    flags = ["-Wall", "-Wextra", "-Werror", "-DOPENSSL_SUPPRESS_DEPRECATED"]
    subprocess.run(["cc", *flags, source, "-o", output, *options, "-lcrypto"], cwd=ROOT, check=True)
    return output


@pytest.fixture(scope="session")
def spy(files):
    return compile_c(
        "tests/engine/spy.c", files / "spy.so", "-shared", "-fPIC", "-Iuserspace/include"
    )
