# SPDX-License-Identifier: MIT
"""Modular exponentiation that behaves as the built-in pow does."""

import builtins
from collections.abc import Iterable
from ctypes import byref
from typing import Any, overload

from ._device import Job, run, run_all, shared
from ._library import PUBLIC_EXPONENT, STRICT, Modexp, byte_length, fall_back, number

# An exponent this short can be found by search, so it is no secret. RSA's e is one.
PUBLIC_EXPONENT_BITS = 32
# A secret's length is rounded up to this, so that a few leading zeros do not show.
SECRET_GRAIN_BITS = 64

# From these sizes on, the fabric beats the built-in on the virtual board; its tests check this.
MIN_EXP_BITS = 5
MIN_MOD_BITS = 64
MIN_PRODUCT_OF_BITS = 8192
MIN_MPL_DIGIT_BITS = 32


def beats_builtin(base: int, exp_bits: int, mod_bits: int) -> bool:
    if exp_bits < MIN_EXP_BITS or mod_bits < MIN_MOD_BITS:
        return False
    # The built-in gets through the first squarings of a short base at little cost.
    if exp_bits <= PUBLIC_EXPONENT_BITS and base.bit_length() < mod_bits // 2:
        return False
    return exp_bits * mod_bits >= MIN_PRODUCT_OF_BITS


def round_up(value: int, grain: int) -> int:
    return value + -value % grain


def secret_bits(exp_bits: int, mod_bits: int) -> int:
    """An exponent that is nearly as long as the modulus counts as that long."""
    if 0 <= mod_bits - exp_bits < SECRET_GRAIN_BITS:
        return mod_bits
    return round_up(exp_bits, SECRET_GRAIN_BITS)


def plan(base: Any, exp: Any, mod: Any, declared: int | None) -> Job[int] | Any:
    """The job for a power, or the result if that falls to the built-in."""
    if not (isinstance(base, int) and isinstance(exp, int) and isinstance(mod, int)):
        return builtins.pow(base, exp, mod)
    exp_bits, mod_bits = exp.bit_length(), mod.bit_length()
    if declared is not None:
        if exp_bits > declared:
            raise ValueError(f"the exponent does not fit in exp_bits={declared}")
        exp_bits = declared
    if mod_bits < 2 or not (STRICT or beats_builtin(base, exp_bits, mod_bits)):
        return builtins.pow(base, exp, mod)
    return offer(base, exp, mod, declared)


def offer(base: int, exp: int, mod: int, declared: int | None) -> Job[int] | int:
    def in_software(status: int) -> int:
        fall_back(status)
        return builtins.pow(base, exp, mod)

    handle = shared()
    if handle.status:
        return in_software(handle.status)
    info = handle.info
    if not (STRICT or info.lanes or info.mpl_digit_bits >= MIN_MPL_DIGIT_BITS):
        return builtins.pow(base, exp, mod)

    if exp < 0:
        base, exp = builtins.pow(base, -1, abs(mod)), -exp
    elif base < 0 or base.bit_length() > info.modexp_max_bits:
        base %= abs(mod)
    is_public = declared is None and exp.bit_length() <= PUBLIC_EXPONENT_BITS
    exp_bits = declared or secret_bits(exp.bit_length(), mod.bit_length())
    length = byte_length(mod)
    request = Modexp(
        number(base, round_up(byte_length(base) or 1, length)),
        number(exp, (exp_bits + 7) // 8 or 1),
        number(abs(mod), length),
        flags=PUBLIC_EXPONENT if is_public else 0,
    )

    def finish(result: bytes) -> int:
        return int.from_bytes(result) % mod if mod < 0 else int.from_bytes(result)

    return Job("modexp", (byref(request),), length, finish, in_software)


@overload
def pow(base: int, exp: int, mod: int, *, exp_bits: int | None = None) -> int: ...
@overload
def pow(base: Any, exp: Any, mod: None = None) -> Any: ...


def pow(base: Any, exp: Any, mod: Any = None, *, exp_bits: int | None = None) -> Any:
    """Returns or raises what the built-in pow does, using the accelerator where that is faster.

    An exponent of over 32 bits counts as secret: the accelerator's time shows only its length,
    rounded up to 64 bits. `exp_bits` declares that length instead, for an exponent of any size.
    """
    work = plan(base, exp, mod, exp_bits)
    return run(work) if isinstance(work, Job) else work


def pow_many(powers: Iterable[tuple[int, int, int]], *, exp_bits: int | None = None) -> list[int]:
    """`pow` of each (base, exp, mod), in order, with every lane of the accelerator at work."""
    return run_all(plan(base, exp, mod, exp_bits) for base, exp, mod in powers)
