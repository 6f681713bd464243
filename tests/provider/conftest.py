# SPDX-License-Identifier: MIT
import pytest

from engine.fixtures import *  # noqa: F403
from engine.harness import RELEASES, Engine, Provider
from support.libzpka import BUILDS


@pytest.fixture
def module_named(tmp_path):
    """module_named("engine"), or module_named("3.5") for the provider in that release."""

    def make(name, config="default"):
        if name == "engine":
            return Engine(BUILDS[config], tmp_path)
        return Provider(BUILDS[config], tmp_path, release=name)

    return make


@pytest.fixture(params=RELEASES)
def provider(request, module_named):
    return module_named(request.param)


@pytest.fixture(params=["engine", *RELEASES])
def module(request, module_named):
    return module_named(request.param)


@pytest.fixture
def one_provider(module_named):
    """For what no release of OpenSSL has a hand in."""
    return module_named("3.5")
