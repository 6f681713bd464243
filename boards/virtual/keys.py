# SPDX-License-Identifier: MIT
"""Throwaway keys for measuring. The host makes them, since the emulated CPU would take minutes."""

import re
import subprocess
from pathlib import Path

from ..toolchain.cache import locked
from .board import Board
from .machine import BUILD, BoardError

FOLDER = BUILD / "virtual/keys"

# As in guest/cost/main.c.
DIGEST = b"any 32 bytes stand for a digest."

# Software's time follows the exponent's length in words. OpenSSL's default of up to 225 bits would
# change it by a seventh from key to key.
DH_SECRET = "-pkeyopt priv_len:224"
FFDHE_SIZES = (2048, 3072, 4096, 6144, 8192)


def _openssl(words: str, *more: str | Path, stdin: bytes = b"") -> bytes:
    done = subprocess.run(["openssl", *words.split(), *more], input=stdin, capture_output=True)
    if done.returncode:
        raise BoardError(f"`openssl {words}` failed:\n{done.stderr.decode(errors='replace')}")
    return done.stdout


def _dh_parameters(bits: int) -> bytes:
    """Any prime times the same as a safe one, which would take minutes to find."""
    prime = int(_openssl(f"prime -generate -bits {bits}"))
    layout = f"asn1 = SEQUENCE:group\n[group]\np = INTEGER:{prime}\ng = INTEGER:2\n"
    der = _openssl("asn1parse -genconf /dev/stdin -noout -out /dev/stdout", stdin=layout.encode())
    return _openssl("dhparam -inform DER", stdin=der)


def _generate(name: str) -> bytes:
    from_parameters = "genpkey -paramfile /dev/stdin"
    sized = re.fullmatch(r"(rsa|dsa|dh)(\d+)", name)
    if not sized:
        kind = name if name == "X25519" else f"EC -pkeyopt group:{name}"
        return _openssl(f"genpkey -algorithm {kind}")
    kind, bits = sized[1], int(sized[2])
    if kind == "rsa":
        return _openssl(f"genpkey -algorithm RSA -pkeyopt bits:{bits}")
    if kind == "dsa":
        return _openssl(from_parameters, stdin=_openssl(f"dsaparam {bits}"))
    if bits not in FFDHE_SIZES:
        return _openssl(f"{from_parameters} {DH_SECRET}", stdin=_dh_parameters(bits))
    secret = DH_SECRET if bits == min(FFDHE_SIZES) else ""
    return _openssl(f"genpkey -algorithm DH -pkeyopt group:ffdhe{bits} {secret}")


def key_file(name: str) -> Path:
    """`name` is rsaBITS, dsaBITS, dhBITS or a curve. A key is kept, since 8192 bits are slow."""
    path = FOLDER / f"{name}.pem"
    with locked("keys"):
        if not path.exists():
            FOLDER.mkdir(parents=True, exist_ok=True)
            path.write_bytes(_generate(name))
    return path


def put_key(board: Board, name: str) -> None:
    """Writes NAME.pem and, for a key that signs, NAME.sig and NAME.crt to the board's /root."""
    path = key_file(name)
    board.put(path.name, path.read_bytes(), mode=0o600)
    if not name.startswith(("dh", "X25519")):
        sign = "pkeyutl -sign -pkeyopt digest:sha256 -inkey"
        board.put(f"{name}.sig", _openssl(sign, path, stdin=DIGEST))
        board.put(f"{name}.crt", _openssl("req -x509 -subj /CN=localhost -key", path))
