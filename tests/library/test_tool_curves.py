# SPDX-License-Identifier: MIT
"""The tool's commands on curves, as a user meets them."""

import hashlib

import pytest

from support.curves import NAMES, named_curve, x25519
from support.tool import zpka

NAME = "secp160r1"
DIGEST = hashlib.sha256(b"message").hexdigest()


def fields(*arguments, **keywords):
    done = zpka(*arguments, **keywords)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


def numbers(*arguments, **keywords):
    return tuple(int(field, 16) for field in fields(*arguments, **keywords))


def test_a_session():
    curve = named_curve(NAME)
    key, x, y = fields("keygen", NAME)
    secret, public = int(key, 16), (int(x, 16), int(y, 16))
    assert [len(field) for field in (key, x, y)] == [42, 40, 40]
    assert curve.multiply(secret, curve.g) == public
    assert fields("pubkey", NAME, key) == [x, y]
    assert numbers("multiply", NAME, "5", x, y) == curve.multiply(5, public)
    assert numbers("ecdh", NAME, "5", x, y) == curve.multiply(5, public)[:1]

    lines = f"{key} {DIGEST}\n{key} {DIGEST}\n{key} {DIGEST} 7\n"
    r, s, *others = numbers("sign", NAME, stdin=lines.encode())
    assert curve.verifies(public, bytes.fromhex(DIGEST), r, s)
    assert others[0] != r
    assert tuple(others[2:]) == curve.sign(secret, bytes.fromhex(DIGEST), 7)

    lines = "".join(f"{x} {y} {DIGEST} {r:x} {value:x}\n" for value in (s, s ^ 1, s))
    done = zpka("verify", NAME, stdin=lines.encode())
    assert (done.returncode, done.stdout) == (2, "valid\n")
    assert done.stderr.startswith("zpka: line 2: bad signature")


def test_x25519():
    key, public = map(bytes.fromhex, fields("keygen", "X25519"))
    assert public == x25519(key, (9).to_bytes(32, "little"))
    assert fields("ecdh", "x25519", DIGEST, public.hex()) == [
        x25519(bytes.fromhex(DIGEST), public).hex()
    ]


def test_a_curve_given_by_its_numbers():
    assert sorted(fields("curves")) == sorted([*NAMES, "x25519"])
    (given,) = fields("curves", NAME)
    pasted = given.upper().replace(",", ", 0x")
    assert fields("pubkey", "--cycles", pasted, "2") == fields("pubkey", "--cycles", NAME, "2")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("sign", "CURVE is missing"),
        ("pubkey c0ffee", "the first argument is no known curve"),
        ("curves x25519", "'x25519' is no known curve of the form"),
        ("sign x25519", "x25519 serves keygen, pubkey and ecdh only"),
        ("keygen p256 1", "keygen takes only a curve"),
        ("keygen 17,1,1,0,1", "CURVE: give the six numbers"),
        ("keygen 17,1,1,0,1,7,4", "CURVE: give the six numbers"),
        ("keygen 17,,1,0,1,7", "CURVE: A: no hex digits"),
        ("keygen 17,1,1,0,1,7", "CURVE: the curve is outside the limits"),
        ("pubkey 17,1,1,0,1,7 1", "CURVE: the curve is outside the limits"),
        (f"pubkey {'f' * 40},1,1,1,1,{'f' * 40} 1", "CURVE: invalid curve"),
        ("pubkey p256 0", "KEY: a scalar is out of range"),
        ("ecdh p256 1 2", "Y is missing; give KEY X Y"),
        ("ecdh p192 1 2 3", "the point is not on the curve"),
        (f"ecdh p256 1 2 {'f' * 64}", "Y: a coordinate is not below"),
        ("sign p256 1 abc", "DIGEST: 3 hex digits are not whole bytes"),
        ("sign p256 1 ab 0", "NONCE: a scalar is out of range"),
        ("sign p256 1 ab 1 1", "too many fields"),
        ("verify p256 1 1 ab 1 0", "S: bad signature"),
        (f"pubkey x25519 {'1' * 63}", "KEY: 63 hex digits are not whole bytes"),
        (f"ecdh x25519 {'1' * 64} 09", "PEER: an X25519 key must be 32 bytes long"),
    ],
    ids=lambda value: value[:24],
)
def test_bad_input(command, message):
    done = zpka(*command.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(f"zpka: {message}")
