# SPDX-License-Identifier: MIT
"""keyctl, unmodified, on the fabric and in software."""

import hashlib
from random import Random

import pytest

from boards.virtual.counters import driver_jobs
from support.families import exact, random_modulus, to_bytes
from support.keys import rsa_key

from .crypto_api import openssl

MESSAGE = b"signed inside the kernel"
PADDING = "enc=pkcs1 hash=sha256"
RELOAD = "rmmod zpka && insmod /lib/modules/zpka.ko"


@pytest.fixture
def on_both(full_board):
    """Runs commands in software and on the fabric. Returns their outputs, which must agree."""

    def run(commands, jobs):
        outputs = []
        for parameter, expected in (("", [0] * len(jobs)), ("crypto=1", jobs)):
            full_board.check(f"{RELOAD} {parameter}")
            outputs.append([])
            for command, count in zip(commands, expected, strict=True):
                before = driver_jobs(full_board)
                full_board.check(f"{{ {command}; }} >/tmp/output")
                assert driver_jobs(full_board) - before == count, command
                outputs[-1].append(full_board.get("/tmp/output"))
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

    good = openssl(f"dgst -sha256 -sign {pem}", MESSAGE)
    full_board.put("/tmp/good", good)
    full_board.put("/tmp/bad", good[:-1] + bytes([good[-1] ^ 1]))
    full_board.put("/tmp/message", MESSAGE)

    verify = f"keyctl pkey_verify {public} 0 /tmp/digest /tmp/{{}} {PADDING}; echo $?"
    encrypt = f"keyctl pkey_encrypt {public} 0 /tmp/message enc=pkcs1 >/tmp/secret"
    commands = [
        f"keyctl pkey_sign {private} 0 /tmp/digest {PADDING}",
        *map(verify.format, ("good", "bad")),
        f"{encrypt} && keyctl pkey_decrypt {private} 0 /tmp/secret enc=pkcs1",
    ]
    *outputs, decrypted = on_both(commands, jobs=[1, 1, 1, 2])
    assert outputs == [good, b"0\n", b"1\n"]
    assert decrypted.startswith(MESSAGE)


@pytest.mark.parametrize("bits", [2048, pytest.param(8192, marks=pytest.mark.long)])
def test_dh_compute(full_board, on_both, bits):
    rng = Random(bits)
    numbers = {"x": exact(rng, 224), "p": random_modulus(rng, bits), "y": exact(rng, bits - 1)}
    keys = [add_key(full_board, "user", name, to_bytes(value)) for name, value in numbers.items()]
    (output,) = on_both([f"keyctl dh_compute {' '.join(map(str, keys))}"], jobs=[1])
    secret = int("".join(output.decode().split(":")[1].split()), 16)
    assert secret == pow(numbers["y"], numbers["x"], numbers["p"])
