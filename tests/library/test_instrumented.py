# SPDX-License-Identifier: MIT
"""The library, the driver's core and the tool under sanitizers and Valgrind."""

import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest

from library.tool_fuzz import fuzz_arguments, fuzz_lines
from support import ROOT
from support.curves import byte_length, named_curve, x25519
from support.families import to_bytes
from support.keys import rsa_key
from support.libzpka import BUILDS, HEADER
from support.tool import run

HERE = Path(__file__).parent
ADDRESS = "-fsanitize=address,undefined -fno-sanitize-recover=all"
THREAD = "-fsanitize=thread"
VALGRIND = f"-include {HERE / 'verdict_for_valgrind.h'}"
LEAK_FOUND = 99


def known_answers():
    """The macros that every_operation.c needs."""
    rng, key, curve = Random(0), rsa_key(256), named_curve("secp160r1")
    d, nonce, digest = rng.randrange(curve.n), rng.randrange(curve.n), rng.randbytes(32)
    public = curve.multiply(d, curve.g)
    x25519_key, x25519_peer = rng.randbytes(32), rng.randbytes(32)

    def strings(names, values, like):
        pairs = zip(names.split(), values, strict=True)
        return {name: value.to_bytes(byte_length(like)) for name, value in pairs}

    values = {
        **{name.upper(): to_bytes(value) for name, value in key.fields().items()},
        **strings("D MESSAGE RSA_SIGNATURE", (key.d, 5, pow(5, key.d, key.n)), key.n),
        **strings("KEY NONCE R S", (d, nonce, *curve.sign(d, digest, nonce)), curve.n),
        **strings("X Y SHARED_X SHARED_Y", (*public, *curve.multiply(nonce, public)), curve.p),
        "DIGEST": digest,
        "X25519_KEY": x25519_key,
        "X25519_PEER": x25519_peer,
        "X25519_SHARED": x25519(x25519_key, x25519_peer),
    }
    return [f'-DCURVE="{curve.name}"', *(f'-D{name}="{v.hex()}"' for name, v in values.items())]


class Build:
    """The host build once more, by its own rules, with more flags."""

    def __init__(self, folder, flags, target="lib/libzpka.so"):
        self.folder, self.flags = folder, flags
        command = ["make", f"HOST={folder}", f"CC=cc {flags}", folder / target]
        subprocess.run(command, cwd=ROOT, check=True)

    def using(self, config):
        shutil.copy(BUILDS[config] / "lib/libzpka_model.so", self.folder / "lib")
        return self

    def compile(self, source, *more):
        program, library = self.folder / source.removesuffix(".c"), self.folder / "lib"
        flags = [*self.flags.split(), "-g", "-Wall", "-Wextra", "-Werror", f"-I{HEADER.parent}"]
        linking = [f"-L{library}", f"-Wl,-rpath,{library}", "-lzpka"]
        subprocess.run(["cc", *flags, *more, HERE / source, "-o", program, *linking], check=True)
        return program


def assert_clean(done):
    assert (done.returncode, done.stderr) == (0, "")


@pytest.fixture(scope="module")
def sanitized(tmp_path_factory):
    return Build(tmp_path_factory.mktemp("address"), ADDRESS, "bin/zpka")


def test_every_operation_under_asan_and_ubsan(sanitized):
    assert_clean(run(sanitized.using("default").compile("every_operation.c", *known_answers())))


@pytest.mark.long
def test_benchmarks_under_asan_and_ubsan(sanitized):
    tool = sanitized.using("default").folder / "bin/zpka"
    assert_clean(run(tool, "bench", "rsa64", "ecdh-p192", "ecdsa-p192-verify", "x25519"))


def test_handles_under_asan_and_ubsan(sanitized):
    program = sanitized.using("compact").compile("lifecycle.c")
    for scenario in (
        "clones_among_threads",
        "reused_descriptors",
        "signal_storm",
        "exit_in_mid_request",
    ):
        assert_clean(run(program, scenario))


@pytest.mark.parametrize("fuzz", [fuzz_lines, fuzz_arguments])
@pytest.mark.parametrize("runs", [100, pytest.param(5000, marks=pytest.mark.long)])
def test_the_tools_parser_under_asan_and_ubsan(sanitized, fuzz, runs):
    fuzz(sanitized.using("compact").folder / "bin/zpka", Random(runs), runs)


def test_threads_under_tsan(tmp_path):
    program = Build(tmp_path, THREAD).using("compact").compile("lifecycle.c")
    for scenario in ("clones_among_threads", "forks_among_threads", "cancelled_thread"):
        # The child of a fork cannot join its parent's threads.
        assert_clean(run(program, scenario, env={"TSAN_OPTIONS": "report_thread_leaks=0"}))


@pytest.fixture(scope="module")
def under_valgrind(tmp_path_factory):
    build = Build(tmp_path_factory.mktemp("valgrind"), VALGRIND)
    real = BUILDS["default"] / "lib/libzpka_model.so"
    includes = [f"-I{ROOT / folder}" for folder in ("pl/sim", "build/pl/include")]
    model = build.compile(
        "replayed_model.c", "-shared", "-fPIC", f'-DREAL_MODEL="{real}"', *includes
    )
    model.rename(build.folder / "lib/libzpka_model.so")
    program = build.compile("every_operation.c", *known_answers())

    def replay(*arguments):
        env = {"RECORDING": str(build.folder / "recording")}
        assert_clean(run(program, *arguments, env=env))
        return run("valgrind", "-q", f"--error-exitcode={LEAK_FOUND}", program, *arguments, env=env)

    return replay


def test_no_branch_or_address_depends_on_a_secret(under_valgrind):
    assert_clean(under_valgrind())


def test_valgrind_sees_a_leak(under_valgrind):
    done = under_valgrind("leak")
    assert done.returncode == LEAK_FOUND
    assert "pka_number_exact_bits" in done.stderr
