# SPDX-License-Identifier: MIT
"""The jobs that the fault campaign strikes, and how it judges what they release.

The numbers are short, for speed, yet chance passes a check only once in 2^47 tries or more.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from math import gcd
from random import Random

from rtl.curve_jobs import LIMB, Curve, split_pair, table, xdh_operands
from support.keys import key_of_primes

from .jobs import PRIVATE, SIX, Job, NextJob, rsa

KEY = key_of_primes(48, 48)
CURVE = Curve(
    "48 bits",
    p=0xFAF008D6AF57,
    a=0x909F6A8A43EF,
    b=0xB9C4FB5908A3,
    gx=0x2161409A8A78,
    gy=0x8F8B022BC320,
    n=0xFAF008C6BADD,
)
A24 = 121665


class Verdict(Enum):
    HARMLESS = "no effect"
    CAUGHT = "refused"
    LATE = "late"
    ON_CURVE = "on curve"
    WRONG = "wrong"
    KEY = "key lost"


@dataclass(frozen=True)
class Target:
    name: str
    job: Job
    secrets: list[int]
    # Says what a released result is, if it is not the right one.
    judge: Callable[[int], Verdict]
    protected: bool = True

    @property
    def bits(self):
        """How far to read: past the result, and over every operand that lies behind it."""
        return sum(-(-bits // LIMB) * LIMB for _, bits in self.job.operands)

    def shows_a_secret(self, released):
        limbs = (f"{secret % (1 << LIMB):b}" for secret in self.secrets)
        return any(limb in f"{released:b}" for limb in limbs)


def rsa_target(algorithm, rng, message=None):
    if message is None:
        message = rng.randrange(KEY.n)

    def judge(result):
        gives_a_factor = gcd(pow(result, KEY.e, KEY.n) - message, KEY.n) in KEY.primes
        return Verdict.KEY if gives_a_factor else Verdict.WRONG

    job, secrets = rsa(algorithm, KEY, message, rng), [KEY.d, *KEY.crt_values().values()]
    return Target(f"RSA {algorithm}", job, secrets, judge, protected=algorithm in PRIVATE)


def kept_key_target(rng):
    earlier, target = rsa_target("default", rng).job, rsa_target("default", rng)
    job = NextJob(**vars(target.job), earlier=earlier)
    return replace(target, name="RSA default, kept key", job=job)


def is_square(value):
    return pow(value, CURVE.p // 2, CURVE.p) == 1


def y_squared(x):
    return (x**3 + CURVE.a * x + CURVE.b) % CURVE.p


def on_curve_if(condition):
    return Verdict.ON_CURVE if condition else Verdict.WRONG


def multiply_target(name, rng, blind):
    k, point = rng.randrange(CURVE.n), CURVE.multiply(rng.randrange(CURVE.n), CURVE.g)

    def judge(result):
        x, y = split_pair(result, CURVE.p)
        return on_curve_if(max(x, y) < CURVE.p and y * y % CURVE.p == y_squared(x))

    return Target(
        name, Job("EC_MULTIPLY", CURVE.multiply_operands(k, point, rng, blind)), [k], judge
    )


def sign_target(name, rng, blind):
    k, d, z = (rng.randrange(1, CURVE.n) for _ in range(3))

    def judge(result):
        """The best that a signature can say of its point: r is an x, and s belongs to that r."""
        r, s = split_pair(result, CURVE.n)
        fits = max(r, s) < CURVE.n and (s * k - z - r * d) % CURVE.n == 0
        return on_curve_if(fits and is_square(y_squared(r)))

    operands = CURVE.sign_operands(k, d, z, rng, blind) + table(CURVE)
    return Target(name, Job("ECDSA_SIGN", operands), [k, d], judge)


def verify_target(rng):
    """The signature is bad, so any success is wrong."""
    k, d, z = (rng.randrange(1, CURVE.n) for _ in range(3))
    key = CURVE.multiply(d, CURVE.g)
    operands = CURVE.verify_operands(*CURVE.signature(k, d, z), z ^ 1, key, rng) + table(CURVE)
    return Target("ECDSA verify", Job("ECDSA_VERIFY", operands), [], lambda _: Verdict.WRONG)


def xdh_target(rng):
    u, k = rng.randrange(CURVE.p), rng.randrange(CURVE.p)

    def off_twist(u):
        return is_square(u * (u * u + (4 * A24 + 2) * u + 1))

    def judge(result):
        return on_curve_if(result < CURVE.p and off_twist(result) == off_twist(u))

    return Target("XDH", Job("XDH", xdh_operands(CURVE.p, A24, u, k, rng)), [k], judge)


def all_targets():
    rng = Random("targets")
    targets = [
        *(rsa_target(algorithm, rng) for algorithm in PRIVATE),
        multiply_target("ECDH default", rng, blind=False),
        multiply_target("ECDH hardened", rng, blind=True),
        sign_target("ECDSA default", rng, blind=False),
        sign_target("ECDSA hardened", rng, blind=True),
        verify_target(rng),
        xdh_target(rng),
        *(rsa_target(algorithm, rng) for algorithm in SIX),
        kept_key_target(rng),
    ]
    return {target.name: target for target in targets}


TARGETS = all_targets()
