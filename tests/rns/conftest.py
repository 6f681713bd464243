# SPDX-License-Identifier: MIT
"""A handle on each design: through libzpka and the driver's core, on the RTL."""

import fcntl
from functools import cache

import pytest

from pl.rns.bases import design_named
from pl.rns.compare import PUBLISHED, build
from support import ROOT
from support.libzpka import BUILDS
from support.marks import quick_or_long

from .unit import Rns

SHIPPED = ("montgomery-384", "sbmm-192")


@cache
def built(name, *settings):
    """Also lets the other suites' helpers take the design's name as a configuration."""
    design = design_named(name)
    (ROOT / "build/rns").mkdir(parents=True, exist_ok=True)
    with (ROOT / "build/rns/lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        BUILDS[name] = build(design, "host", *settings)
    return design


def designs(kind=""):
    return quick_or_long([name for name in PUBLISHED if name.startswith(kind)], SHIPPED)


@pytest.fixture(params=designs())
def rns(request):
    with Rns(built(request.param)) as unit:
        yield unit


@pytest.fixture(params=designs("montgomery"))
def montgomery(request):
    with Rns(built(request.param)) as unit:
        yield unit


@pytest.fixture(params=designs("sbmm"))
def sbmm(request):
    with Rns(built(request.param)) as unit:
        yield unit
