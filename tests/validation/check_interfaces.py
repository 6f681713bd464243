# SPDX-License-Identifier: MIT
"""The ways by which programs reach the device. Each must use it, and agree with software."""

import sys
from pathlib import Path
from random import Random

import pytest

from support.keys import rsa_key

from .accelerator import ROUTES, in_hardware, open_device, run, run_accelerated

# The kernel's DH takes no shorter modulus.
BASE, EXPONENT, MODULUS = (
    Random(bits).getrandbits(bits) | 1 << bits - 1 | 1 for bits in (1500, 64, 1536)
)
POWER = pow(BASE, EXPONENT, MODULUS)

# These two are opt-in, and so are their checks.
PATCHED_LIBGCRYPT = any(
    b"libzpka" in path.read_bytes() for path in Path("/usr/lib").glob("**/libgcrypt.so.20")
)
CRYPTO_PARAMETER = Path("/sys/module/zpka/parameters/crypto")
KERNEL_CRYPTO = CRYPTO_PARAMETER.exists() and CRYPTO_PARAMETER.read_text() == "Y\n"

GCRYPT_POWER = """
import ctypes, sys
gcrypt = ctypes.CDLL("libgcrypt.so.20")
gcrypt.gcry_check_version(None)
numbers = [ctypes.c_void_p() for _ in sys.argv[1:]]
HEX = 4
for number, text in zip(numbers, sys.argv[1:]):
    gcrypt.gcry_mpi_scan(ctypes.byref(number), HEX, text.encode(), ctypes.c_size_t(0), None)
gcrypt.gcry_mpi_powm(numbers[0], *numbers)
result = ctypes.c_char_p()
gcrypt.gcry_mpi_aprint(HEX, ctypes.byref(result), None, numbers[0])
print(result.value.decode())
"""


@pytest.mark.parametrize("route", ROUTES)
def test_openssl_signs_as_software_does(tmp_path, route):
    key = tmp_path / "key.pem"
    key.write_text(rsa_key(1024).pem())
    sign = ["openssl", "dgst", "-sha256", "-sign", key]
    assert run_accelerated(*sign, *ROUTES[route], stdin=b"zpka") == run(*sign, stdin=b"zpka")


def test_python_package():
    program = f"import zpka; print(zpka.pow({BASE}, {EXPONENT}, {MODULUS}))"
    assert int(run_accelerated(sys.executable, "-P", "-c", program)) == POWER


if PATCHED_LIBGCRYPT:

    def test_libgcrypt():
        numbers = [f"{number:x}" for number in (BASE, EXPONENT, MODULUS)]
        assert int(run_accelerated(sys.executable, "-c", GCRYPT_POWER, *numbers), 16) == POWER


if KERNEL_CRYPTO:

    def test_kernel_crypto():
        def add_key(name, number):
            payload = number.to_bytes(-(-number.bit_length() // 8))
            return run("keyctl", "padd", "user", f"zpka-{name}", "@u", stdin=payload).strip()

        keys = [add_key("exponent", EXPONENT), add_key("modulus", MODULUS), add_key("base", BASE)]
        try:
            with open_device() as device, in_hardware(device, 1):
                output = run("keyctl", "dh_compute", *keys)
        finally:
            for key in keys:
                run("keyctl", "unlink", key)
        assert int(b"".join(output.split(b":")[1].split()), 16) == POWER
