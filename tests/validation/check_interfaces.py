# SPDX-License-Identifier: MIT
"""The ways by which programs reach the device. Each must use it, and agree with software."""

import pytest

from support.keys import rsa_key

from .accelerator import ROUTES, run, run_accelerated


@pytest.mark.parametrize("route", ROUTES)
def test_openssl_signs_as_software_does(tmp_path, route):
    key = tmp_path / "key.pem"
    key.write_text(rsa_key(1024).pem())
    sign = ["openssl", "dgst", "-sha256", "-sign", key]
    assert run_accelerated(*sign, *ROUTES[route], stdin=b"zpka") == run(*sign, stdin=b"zpka")
