# SPDX-License-Identifier: MIT
"""TLS handshakes with a self-signed certificate, for the host and the virtual board."""

from typing import NamedTuple

REQUEST = b"GET / HTTP/1.0\r\n\r\n"
ANSWER = "HTTP/1.0 200 ok"

AUTHENTICATION = 1  # a signature or key transport, and the client's half of it
EXCHANGE = 2  # key generation and key agreement


class Handshake(NamedTuple):
    identity: str  # the kind of the certificate's key
    options: str
    evidence: str  # in the client's report
    jobs: int = AUTHENTICATION + EXCHANGE  # at each end


DH = "Temp Key: DH, 2048 bits"
P256 = "Temp Key: ECDH, prime256v1"
X25519 = "Temp Key: X25519"

HANDSHAKES = {
    "tls1.2-rsa": Handshake(
        "rsa", "-tls1_2 -cipher AES128-GCM-SHA256", "Cipher is AES128-GCM-SHA256", AUTHENTICATION
    ),
    "tls1.2-dhe": Handshake("rsa", "-tls1_2 -cipher DHE-RSA-AES128-GCM-SHA256", DH),
    "tls1.2-ecdhe": Handshake("ecdsa", "-tls1_2 -groups P-256", P256),
    "tls1.3-ffdhe2048": Handshake("rsa", "-tls1_3 -groups ffdhe2048", DH),
    "tls1.3-rsa-p256": Handshake("rsa", "-tls1_3 -groups P-256", P256),
    "tls1.3-rsa-x25519": Handshake("rsa", "-tls1_3 -groups X25519", X25519),
    "tls1.3-ecdsa-p256": Handshake("ecdsa", "-tls1_3 -groups P-256", P256),
    "tls1.3-ecdsa-x25519": Handshake("ecdsa", "-tls1_3 -groups X25519", X25519),
}

# OpenSSL never offers X25519 to an engine.
ENGINE_HANDSHAKES = ["tls1.2-rsa", "tls1.2-dhe", "tls1.3-ffdhe2048", "tls1.3-ecdsa-p256"]
