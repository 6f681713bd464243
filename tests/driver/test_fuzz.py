# SPDX-License-Identifier: MIT
"""Spoilt requests against the core, under ASan and UBSan. fuzz/main.c has the checks."""

import errno
import os
import shutil
import subprocess
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from support import ROOT
from support.curves import A25519, P25519, named_curve, x25519
from support.keys import key_of_primes, rsa_key

from .rig import CORE_SOURCES, compile_core
from .test_core_user import GIVE_NEXT_LIMB
from .uapi import HARDENED, Operation, Status, Unit, enumeration, job_line, random_modexp, rsa

HERE = Path(__file__).parent


def curve_job(operation, answer, flags=0, **operands):
    names = (name.removeprefix("EC_").lower() for name in enumeration("curve_operand"))
    values = [operands.get(name, b"") for name in names]
    return job_line(Operation[operation], Unit.ANY, flags, answer, values)


def curve_jobs(rng):
    curve = named_curve("brainpoolP160r1")
    domain = dict(zip("p a b x y n".split(), curve.parameters(), strict=True))
    k, d, digest = rng.randrange(1, curve.n), rng.randrange(1, curve.n), rng.randbytes(32)
    (x, y), (qx, qy) = curve.multiply(k, curve.g), curve.multiply(d, curve.g)
    r, s = curve.sign(d, digest, k)
    scalar = 1 << 254 | 8
    shared = int.from_bytes(x25519(scalar.to_bytes(32, "little"), b"\x09"), "little")
    return [
        curve_job("EC_MULTIPLY", x << 160 | y, **domain, k=k),
        curve_job("EC_PUBLIC_KEY", x << 160 | y, **domain, k=k),
        curve_job("ECDH", x, HARDENED, **domain, k=k),
        curve_job("ECDSA_SIGN", r << 160 | s, **domain, k=k, d=d, digest=digest),
        curve_job("ECDSA_VERIFY", b"", **domain, r=r, s=s, digest=digest, qx=qx, qy=qy),
        curve_job("XDH", shared, p=P25519, a=(A25519 - 2) // 4, x=9, k=scalar),
    ]


def seeds():
    """Valid requests of every operation."""
    rng = Random("fuzz")
    crt, plain = rsa(key_of_primes(70, 61, e=3)), rsa(replace(rsa_key(256), has_crt=False))
    jobs = [
        *(random_modexp(rng, bits, unit=unit) for bits in (2, 33, 64) for unit in Unit),
        *(random_modexp(rng, 200, operation=op) for op in Operation if "MODEXP" in op.name),
        *(replace(crt, operation=op) for op in Operation if "CRT" in op.name),
        *(replace(job, flags=HARDENED) for job in (crt, plain)),
        rsa(rsa_key(64)),
        plain,
    ]
    own_code = job_line(Operation.USER, Unit.ANY, 0, 7, [10_000, 0, 8, GIVE_NEXT_LIMB, 7])
    lines = [*(job.line() for job in jobs), *curve_jobs(rng), own_code]
    assert {int(line.split()[0]) for line in lines} == set(Operation)
    return "".join(lines)


@pytest.fixture(scope="module")
def fuzzer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzz")
    sources = [*HERE.glob("fuzz/*.c"), HERE / "jobs.c", *CORE_SOURCES]
    compile_core(folder / "fuzz", "-fsanitize=address", f"-I{HERE / 'fuzz'}", *sources)
    shutil.copy(ROOT / "build/pl/default/libzpka_model.so", folder)
    return folder / "fuzz"


@pytest.mark.parametrize(
    ("seed", "rounds", "cycles"),
    [
        (0, 100_000, 2_000_000),
        *(pytest.param(seed, 2_000_000, 40_000_000, marks=pytest.mark.long) for seed in (1, 2)),
    ],
)
def test_spoilt_requests(fuzzer, seed, rounds, cycles):
    command = [fuzzer, *map(str, (seed, rounds, cycles))]
    # The fuzzer counts the core's allocations itself.
    environment = os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}
    done = subprocess.run(command, input=seeds(), env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    print(done.stdout)

    seen = defaultdict(set)
    for kind, number, _ in map(str.split, done.stdout.splitlines()):
        seen[kind].add(
            errno.errorcode.get(int(number)) if kind == "errno" else Status(int(number)).name
        )
    assert seen["errno"] == {None, "EINVAL", "EFAULT", "ENOMEM", "EINTR", "ENOENT", "ENOTTY"}
    from_a_unit = {"CHECK_FAILED", "BAD_POINT", "DEGENERATE", "OVERRUN", "USER_FAILED"}
    from_a_unit.add("RNS_MODULUS")
    assert seen["status"] == set(Status.__members__) - from_a_unit - {"TIMEOUT", "DEVICE_FAULT"}
    assert "OK" in seen["end"]
