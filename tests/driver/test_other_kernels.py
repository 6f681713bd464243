# SPDX-License-Identifier: MIT
"""The module builds, without a warning, for kernels other than the board's."""

import os
import subprocess

from boards.toolchain import newest_linux
from boards.virtual.machine import BUILD

from .modules import DRIVER, build_module


def imports(module):
    return subprocess.check_output(
        ["nm", "--undefined-only", "--format=just-symbols", module]
    ).split()


def test_the_newest_kernel_in_debian(tmp_path, monkeypatch):
    root = newest_linux.provide()
    monkeypatch.setenv("PATH", str(root / "usr/bin"), prepend=os.pathsep)
    module = build_module(DRIVER, root / "headers", tmp_path / "driver", make=["make"])
    assert {b"crypto_register_akcipher", b"crypto_register_kpp"} <= set(imports(module))


def test_a_kernel_without_the_crypto_api(tmp_path):
    options = ["CONFIG_CRYPTO", "CONFIG_CRYPTO_RSA", "CONFIG_CRYPTO_DH"]
    header = tmp_path / "without.h"
    header.write_text("".join(f"#undef {option}\n" for option in options))
    settings = [f"{option}=" for option in options]
    folder = tmp_path / "driver"
    module = build_module(DRIVER, BUILD / "linux", folder, *settings, flags=f"-include {header}")
    assert b"misc_register" in imports(module)
    assert not [name for name in imports(module) if name.startswith((b"crypto_", b"rsa_", b"mpi_"))]
