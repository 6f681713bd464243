# SPDX-License-Identifier: MIT
"""What the benchmark times: each interface's operations, and the software that it stands beside."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..cost import ENGINE, FULL_COUNT, PROVIDER, SOFTWARE

SIZES = [512, 768, 1024, 1279, 2048, 2050, 2560, 4096, 6144, 8192]
CURVES = {
    "secp160r1": 160,
    "P-224": 224,
    "P-256": 256,
    "secp256k1": 256,
    "brainpoolP256r1": 256,
    "P-384": 384,
    "brainpoolP512r1": 512,
    "P-521": 521,
}
UNTUNED_CURVES = ["P-224", "brainpoolP256r1", "P-521"]

NO_DEVICE = "ZPKA_DEVICE=/dev/absent"
RELOAD = "rmmod zpka && insmod /lib/modules/zpka.ko"


@dataclass(frozen=True)
class Case:
    operation: str
    key: str
    bits: int
    count: int
    warm_ups: int = 1
    # The hardware wins these by far, so software's taking one means that the interface is broken.
    needs_hardware: bool = False


@dataclass(frozen=True)
class Side:
    """A command that an operation and a key complete, and one to run before the first."""

    command: str
    setup: str = ""
    least_warm_ups: int = 0


@dataclass(frozen=True)
class Part:
    zpka: Side
    software: Side
    cases: list[Case]
    needs_coprocessor: bool = False

    def find(self, operation: str, key: str) -> Case | None:
        return next((c for c in self.cases if (c.operation, c.key) == (operation, key)), None)


def _secret(operation: str, kind: str, sizes: Iterable[int]) -> list[Case]:
    """A long one takes up to a minute to simulate, so it runs once, cold."""
    counts = {512: FULL_COUNT, 768: 8, 1024: 8, 1279: 2, 1536: 2, 2048: 2, 2050: 1, 2560: 1}
    return [
        Case(
            operation, f"{kind}{bits}", bits, counts.get(bits, 1), int(bits in counts), bits >= 2048
        )
        for bits in sizes
    ]


def _public(kind: str, sizes: Iterable[int]) -> list[Case]:
    """A short one runs often enough that a timer tick does not show."""
    counts = {"rsa512": 128, "rsa768": 64, "rsa1024": 32, "rsa1279": 32}
    return [Case("verify", f"{kind}{bits}", bits, counts.get(f"{kind}{bits}", 2)) for bits in sizes]


def _on_curves(curves: Iterable[str], *operations: str) -> list[Case]:
    return [
        Case(operation, curve, CURVES[curve], 1, needs_hardware=curve in ("P-256", "P-384"))
        for curve in curves
        for operation in operations
    ]


def _in_software(cases: list[Case]) -> list[Case]:
    return [replace(case, needs_hardware=False) for case in cases if case.bits <= 2048]


RSA_SIGN = _secret("sign", "rsa", SIZES)
RSA_VERIFY = _public("rsa", SIZES)
# libzpka has no software to leave the shorter ones to.
RSA_VERIFY_FROM_2048 = [case for case in RSA_VERIFY if case.bits >= 2048]
DH = _secret("derive", "dh", SIZES)
DSA = _secret("sign", "dsa", [1024, 2048]) + _public("dsa", [1024, 2048])
X25519 = [
    Case(operation, "X25519", 255, 4, needs_hardware=True) for operation in ("keygen", "derive")
]

PROVIDER_CURVES = _on_curves(CURVES, "keygen", "derive", "sign", "verify") + X25519
OTHER_CURVES = _on_curves(UNTUNED_CURVES, "derive", "sign", "verify")
ENGINE_CURVES = _on_curves(["secp160r1", "P-256", "P-384"], "derive", "sign", "verify")
ENGINE_CURVES += OTHER_CURVES

# The kernel refuses other sizes of RSA, and a shorter DH.
KERNEL = [case for case in RSA_SIGN + RSA_VERIFY if case.bits in (512, 1024, 2048, 4096)]
KERNEL += _secret("derive", "dh", [1536, *(bits for bits in SIZES if bits > 1536)])

HANDSHAKES = [
    Case(group, key, bits, 2, needs_hardware=True)
    for key, bits in (("rsa2048", 2048), ("P-256", 256))
    for group in ("X25519", "P-256")
] + [Case("ffdhe2048", "rsa2048", 2048, 2, needs_hardware=True)]
# OpenSSL 3.0 has neither P-224 nor Brainpool in TLS 1.3.
HANDSHAKES += [Case("P-521", "P-521", 521, 1, needs_hardware=True)]
HANDSHAKES += [
    replace(case, operation="X25519", count=min(case.count, 2), needs_hardware=True)
    for case in _secret("sign", "rsa", [768, 1279, 2050, 2560, 6144, 8192])
]

# Its first use of a key costs a quarter more, which would flatter the hardware.
OPENSSL = Side(f"{SOFTWARE} openssl-cost", least_warm_ups=1)
WITH_ENGINE = Side(f"{ENGINE} openssl-cost")
WITH_PROVIDER = Side(f"{PROVIDER} openssl-cost")
TOOL = Side(f"{SOFTWARE} tool-cost")
LIBZPKA = Side(f"{SOFTWARE} libzpka-cost")
PYTHON = Side(f"{SOFTWARE} python-cost zpka")
EVERYTHING = RSA_SIGN + RSA_VERIFY + DH + DSA

PARTS = {
    "tool": Part(TOOL, OPENSSL, DH, True),
    "libzpka": Part(LIBZPKA, OPENSSL, RSA_SIGN + RSA_VERIFY_FROM_2048 + DH, True),
    "engine": Part(WITH_ENGINE, OPENSSL, EVERYTHING),
    "provider": Part(WITH_PROVIDER, OPENSSL, EVERYTHING),
    "no-device": Part(
        Side(f"{NO_DEVICE} {WITH_PROVIDER.command}"), OPENSSL, _in_software(EVERYTHING + X25519)
    ),
    "libgcrypt": Part(
        Side(f"{SOFTWARE} libgcrypt-cost"),
        Side(f"{SOFTWARE} {NO_DEVICE} libgcrypt-cost"),
        EVERYTHING,
    ),
    "python": Part(PYTHON, Side(f"{SOFTWARE} python-cost builtins"), RSA_SIGN + RSA_VERIFY + DH),
    "kernel": Part(
        Side(f"{SOFTWARE} kernel-cost", f"{RELOAD} crypto=1"),
        Side(f"{SOFTWARE} kernel-cost", RELOAD),
        KERNEL,
    ),
    "tool-curves": Part(TOOL, OPENSSL, OTHER_CURVES, True),
    "libzpka-curves": Part(LIBZPKA, OPENSSL, OTHER_CURVES, True),
    "python-curves": Part(PYTHON, OPENSSL, OTHER_CURVES, True),
    "engine-curves": Part(WITH_ENGINE, OPENSSL, ENGINE_CURVES, True),
    "provider-curves": Part(WITH_PROVIDER, OPENSSL, PROVIDER_CURVES, True),
    "tls": Part(Side(f"{PROVIDER} tls-cost"), Side(f"{SOFTWARE} tls-cost"), HANDSHAKES, True),
}
