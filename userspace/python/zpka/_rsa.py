# SPDX-License-Identifier: MIT
"""The RSA private operation, with no padding."""

import builtins
import math
import operator
import os
from collections.abc import Callable, Iterable
from ctypes import byref

from ._device import Job, run, run_all, shared
from ._library import InputError, RsaKeyFields, Status, byte_length, fall_back, library, number
from ._power import pow

# Shorter keys have primes so small that the fabric's blinding may share a factor with them.
WHOLE_JOB_MIN_BITS = 512

Power = Callable[[int, int, int], int]


class RsaKey:
    """An RSA private key. With its two primes it uses the CRT, which is about four times faster."""

    def __init__(self, n: int, e: int, d: int, p: int | None = None, q: int | None = None) -> None:
        n, e, d = map(operator.index, (n, e, d))
        if n < 3 or n % 2 == 0:
            raise InputError("n must be odd and at least 3")
        if e < 3 or e % 2 == 0:
            raise InputError("e must be odd and at least 3")
        if not 0 < d < n:
            raise InputError("d must be between 0 and n")
        self._n, self._e, self._length = n, e, byte_length(n)
        self._fields = RsaKeyFields(n=number(n, self._length), e=number(e, byte_length(e)))
        if p is None and q is None:
            self._factors = [(n, d)]
            self._fields.d = number(d, self._length)
        elif p is None or q is None:
            raise InputError("give both p and q, or neither")
        else:
            self._set_primes(operator.index(p), operator.index(q), d)

    def _set_primes(self, p: int, q: int, d: int) -> None:
        if min(p, q) < 3 or p * q != self._n or math.gcd(p, q) != 1:
            raise InputError("n is not the product of two different primes p and q")
        dp, dq = d % (p - 1), d % (q - 1)
        if dp * self._e % (p - 1) != 1 or dq * self._e % (q - 1) != 1:
            raise InputError("d does not match e")
        self._factors = [(p, dp), (q, dq)]
        self._qinv = builtins.pow(q, -1, p)
        fields, p_length, q_length = self._fields, byte_length(p), byte_length(q)
        fields.p, fields.dp, fields.qinv = (number(x, p_length) for x in (p, dp, self._qinv))
        fields.q, fields.dq = (number(x, q_length) for x in (q, dq))

    @property
    def n(self) -> int:
        return self._n

    @property
    def e(self) -> int:
        return self._e

    def __repr__(self) -> str:
        return f"<zpka.RsaKey of {self._n.bit_length()} bits>"

    def private(self, value: int) -> int:
        """value^d mod n, blinded, and checked with e before it is returned."""
        work = self._plan(value)
        return run(work) if isinstance(work, Job) else work

    def private_many(self, values: Iterable[int]) -> list[int]:
        """`private` of each value, in order, with every lane of the accelerator at work."""
        return run_all(map(self._plan, values))

    def _plan(self, value: int) -> Job[int] | int:
        value = operator.index(value)
        if not 0 <= value < self._n:
            raise InputError("the value must be at least 0 and below n")

        def in_software(status: int) -> int:
            fall_back(status)
            # Hardened mode refuses some keys. Their powers are still safer in the fabric.
            device_works = status in (Status.UNSUPPORTED, Status.TOO_LONG)
            return self._from_powers(value, pow if device_works else builtins.pow)

        handle, bits = shared(), self._n.bit_length()
        if handle.status:
            if bits >= WHOLE_JOB_MIN_BITS:
                return in_software(handle.status)
        elif WHOLE_JOB_MIN_BITS <= bits <= handle.info.rsa_max_bits:
            arguments = (byref(self._fields), number(value, self._length))
            return Job("rsa_private", arguments, self._length, int.from_bytes, in_software)
        elif handle.info.rsa_max_bits and library.zpka_is_hardened(handle.pointer):
            return in_software(Status.UNSUPPORTED)
        return self._from_powers(value, pow)

    def _from_powers(self, value: int, power: Power) -> int:
        """What the fabric does in one job, for when it cannot."""
        parts = [self._blinded(value, d, factor, power) for factor, d in self._factors]
        result = parts[-1]
        if len(parts) == 2:
            (p, _), (q, _) = self._factors
            result += (parts[0] - result) * self._qinv % p * q
        if power(result, self._e, self._n) != value:
            raise InputError("the result failed its check: d does not match e, or a fault struck")
        return result

    def _blinded(self, value: int, d: int, modulus: int, power: Power) -> int:
        """With u = value·r^(e-1), value^d = (u·r)^(d-1)·u, which needs no inverse of r."""
        r = 0
        while math.gcd(r, modulus) != 1:
            r = int.from_bytes(os.urandom(byte_length(modulus) + 8)) % modulus
        u = value * power(r, self._e - 1, modulus) % modulus
        return power(u * r % modulus, d - 1, modulus) * u % modulus
