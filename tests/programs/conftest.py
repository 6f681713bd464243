# SPDX-License-Identifier: MIT
"""The Python package from its sources, on the simulated RTL of the default host build."""

import ctypes
import importlib
from random import Random

import pytest

from support import ROOT
from support.libzpka import BUILDS, Device


@pytest.fixture(scope="session")
def package():
    # By its name alone, the package might get another configuration's library.
    library = ctypes.CDLL(str(BUILDS["default"] / "lib/libzpka.so"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ctypes, "CDLL", lambda _: library)
        patch.setattr("sys.dont_write_bytecode", True)
        patch.syspath_prepend(ROOT / "userspace/python")
        return importlib.import_module("zpka")


@pytest.fixture
def zpka(package, monkeypatch):
    monkeypatch.setenv("ZPKA_DEVICE", "sim")
    return package


@pytest.fixture
def device():
    """Another client of the same simulated device."""
    with Device() as opened:
        yield opened


@pytest.fixture
def start():
    """start(program): submits it, and cancels it at the test's end, since tests share the lanes."""
    started = []

    def submit(program):
        started.append(program.submit())
        return started[-1]

    yield submit
    for pending in started:
        pending.cancel()


@pytest.fixture
def cycles_of(zpka):
    """cycles_of(program, **inputs): the outputs of a run, and its cycles."""

    def measure(program, **inputs):
        before = zpka.stats().cycles
        return program.run(**inputs), zpka.stats().cycles - before

    return measure


@pytest.fixture
def rng(request):
    return Random(request.node.name)
