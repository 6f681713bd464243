# SPDX-License-Identifier: MIT
"""Public-key arithmetic on the zpka accelerator, through libzpka."""

from ._curves import (
    Curve,
    InfinityError,
    InvalidSignatureError,
    Point,
    Signature,
    x25519,
    x25519_generate_key,
    x25519_public_key,
)
from ._device import Info, Stats, info, stats
from ._library import Error, InputError
from ._power import pow, pow_many
from ._program import AssemblyError, OverrunError, Pending, Program, RejectedError
from ._rsa import RsaKey

__all__ = [
    "AssemblyError",
    "Curve",
    "Error",
    "InfinityError",
    "Info",
    "InputError",
    "InvalidSignatureError",
    "OverrunError",
    "Pending",
    "Point",
    "Program",
    "RejectedError",
    "RsaKey",
    "Signature",
    "Stats",
    "info",
    "pow",
    "pow_many",
    "stats",
    "x25519",
    "x25519_generate_key",
    "x25519_public_key",
]
