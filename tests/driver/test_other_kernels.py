# SPDX-License-Identifier: MIT
"""The module builds, without a warning, for kernels other than the board's."""

import os
import subprocess
from pathlib import Path

from boards.toolchain import newest_linux
from boards.virtual.machine import BUILD

from .modules import DRIVER, build_module

KEPT = BUILD / "tests/modules"


def imports(module):
    return subprocess.check_output(
        ["nm", "--undefined-only", "--format=just-symbols", module]
    ).split()


def test_the_newest_kernel_in_debian(monkeypatch):
    root = newest_linux.provide()
    monkeypatch.setenv("PATH", str(root / "usr/bin"), prepend=os.pathsep)
    module = build_module(DRIVER, root / "headers", KEPT / root.name, make=["make"])
    assert {b"crypto_register_akcipher", b"crypto_register_kpp"} <= set(imports(module))


def test_a_kernel_without_the_crypto_api():
    options = ["CONFIG_CRYPTO", "CONFIG_CRYPTO_RSA", "CONFIG_CRYPTO_DH"]
    settings = [f"{option}=" for option in options]
    flags = f"-include {Path(__file__).with_name('without_crypto.h')}"
    module = build_module(DRIVER, BUILD / "linux", KEPT / "without-crypto", *settings, flags=flags)
    assert b"misc_register" in imports(module)
    assert not [name for name in imports(module) if name.startswith((b"crypto_", b"rsa_", b"mpi_"))]
