# SPDX-License-Identifier: MIT
"""helper/call.h in Python: calls of the kernel's crypto API, with their expected answers."""

import functools
import struct
import subprocess
from dataclasses import dataclass, field
from enum import IntEnum

from .uapi import as_bytes

Kind = IntEnum("Kind", "RSA_PUBLIC RSA_PRIVATE RSA_WITHOUT_SECRET DH_PUBLIC_KEY DH_SECRET", start=0)
KPP_SECRET_TYPE_DH = 1
REPLY = struct.Struct("<iIQ")


@dataclass(frozen=True)
class Reply:
    errno: int
    output_length: int
    output: bytes
    nanoseconds: int = field(compare=False)

    @property
    def value(self):
        assert self.errno == 0
        return int.from_bytes(self.output)

    @classmethod
    def parse(cls, data):
        error, length, nanoseconds = REPLY.unpack_from(data)
        return cls(-error, length, data[REPLY.size :], nanoseconds)


@dataclass(frozen=True)
class Call:
    kind: Kind
    key: bytes = field(repr=False)
    input: bytes = field(repr=False)
    output_length: int
    answer: int = field(repr=False)
    split: int = 7

    def pack(self, driver=""):
        name = ("dh" if self.kind >= Kind.DH_PUBLIC_KEY else "rsa") + (driver and f"-{driver}")
        lengths = len(self.key), len(self.input), self.output_length
        header = struct.pack("<32s5I", name.encode(), self.kind, *lengths, self.split)
        return header + self.key + self.input


def _int(value):
    return int.from_bytes(as_bytes(value))


def _room(modulus):
    """The software wants whole words."""
    return -(-modulus.bit_length() // 32) * 4


@functools.cache
def openssl(arguments, data):
    done = subprocess.run(["openssl", *arguments.split()], input=data, capture_output=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def rsa_public(key, message):
    answer = pow(_int(message), key.e, key.n)
    der = openssl("rsa -inform DER -RSAPublicKey_out -outform DER", key.der())
    return Call(Kind.RSA_PUBLIC, der, as_bytes(message), _room(key.n), answer)


def rsa_private(key, message):
    answer = pow(_int(message), key.d, key.n)
    return Call(Kind.RSA_PRIVATE, key.der(), as_bytes(message), _room(key.n), answer)


def dh(p, secret, peer=None, g=2):
    parts = [as_bytes(part) for part in (secret, p, g)]
    length = 16 + sum(map(len, parts))
    key = struct.pack("<2H3I", KPP_SECRET_TYPE_DH, length, *map(len, parts)) + b"".join(parts)
    kind, base = (Kind.DH_PUBLIC_KEY, g) if peer is None else (Kind.DH_SECRET, peer)
    answer = pow(_int(base), _int(secret), _int(p))
    return Call(kind, key, as_bytes(peer or b""), _room(_int(p)), answer)
