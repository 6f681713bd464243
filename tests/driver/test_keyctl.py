# SPDX-License-Identifier: MIT
"""keyctl, unmodified, on the fabric and in software."""

import hashlib
from random import Random

import pytest

from support.families import exact, random_modulus, to_bytes
from support.keys import rsa_key

from .crypto_api import openssl

MESSAGE = b"signed inside the kernel"
PADDING = "enc=pkcs1 hash=sha256"
RELOAD = "rmmod zpka && insmod /lib/modules/zpka.ko"


@pytest.fixture
def on_both(full_board):
    """Runs a command in software and on the fabric. Returns its output, which must not differ."""

    def run(command, jobs):
        outputs = []
        for parameter, expected in (("", 0), ("crypto=1", jobs)):
            full_board.check(f"{RELOAD} {parameter} && {{ {command}; }} >/tmp/output")
            assert int(full_board.check("cat /sys/class/misc/zpka0/counters/jobs")) == expected
            outputs.append(full_board.get("/tmp/output"))
        assert outputs[0] == outputs[1]
        return outputs[0]

    yield run
    full_board.check(f"keyctl clear @u && {RELOAD} && mdev -s")


def add_key(board, kind, name, content):
    return int(board.check(f"keyctl padd {kind} {name} @u", stdin=content))


@pytest.mark.parametrize(
    "bits", [1024, *(pytest.param(bits, marks=pytest.mark.long) for bits in (512, 2048, 4096))]
)
def test_rsa(full_board, on_both, tmp_path, bits):
    pem = tmp_path / "key.pem"
    pem.write_text(rsa_key(bits).pem())
    pkcs8 = openssl(f"pkcs8 -topk8 -nocrypt -outform DER -in {pem}", b"")
    certificate = openssl(f"req -new -x509 -subj /CN=zpka -outform DER -key {pem}", b"")
    private = add_key(full_board, "asymmetric", "private", pkcs8)
    public = add_key(full_board, "asymmetric", "public", certificate)
    full_board.put("/tmp/digest", hashlib.sha256(MESSAGE).digest())

    signature = on_both(f"keyctl pkey_sign {private} 0 /tmp/digest {PADDING}", jobs=1)
    assert signature == openssl(f"dgst -sha256 -sign {pem}", MESSAGE)

    verify = f"keyctl pkey_verify {public} 0 /tmp/digest /tmp/signature {PADDING}; echo $?"
    for flip, status in ((0, b"0\n"), (1, b"1\n")):
        full_board.put("/tmp/signature", signature[:-1] + bytes([signature[-1] ^ flip]))
        assert on_both(verify, jobs=1) == status

    full_board.put("/tmp/message", MESSAGE)
    encrypt = f"keyctl pkey_encrypt {public} 0 /tmp/message enc=pkcs1 >/tmp/secret"
    decrypt = f"keyctl pkey_decrypt {private} 0 /tmp/secret enc=pkcs1"
    assert on_both(f"{encrypt} && {decrypt}", jobs=2).startswith(MESSAGE)


@pytest.mark.parametrize("bits", [2048, pytest.param(8192, marks=pytest.mark.long)])
def test_dh_compute(full_board, on_both, bits):
    rng = Random(bits)
    numbers = {"x": exact(rng, 224), "p": random_modulus(rng, bits), "y": exact(rng, bits - 1)}
    keys = [add_key(full_board, "user", name, to_bytes(value)) for name, value in numbers.items()]
    output = on_both(f"keyctl dh_compute {' '.join(map(str, keys))}", jobs=1).decode()
    secret = int("".join(output.split(":")[1].split()), 16)
    assert secret == pow(numbers["y"], numbers["x"], numbers["p"])
