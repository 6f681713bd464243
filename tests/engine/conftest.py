# SPDX-License-Identifier: MIT
import pytest

from engine.fixtures import *  # noqa: F403
from engine.fixtures import compile_c
from engine.harness import Engine
from support.libzpka import BUILDS


@pytest.fixture
def default(tmp_path):
    return Engine(BUILDS["default"], tmp_path)


@pytest.fixture
def compact(tmp_path):
    return Engine(BUILDS["compact"], tmp_path)


@pytest.fixture(params=BUILDS)
def either(request, tmp_path):
    return Engine(BUILDS[request.param], tmp_path)


@pytest.fixture(params=[*BUILDS, "no-device"])
def every_route(request, tmp_path):
    """An RSA private operation runs whole, in parts, or in software."""
    if request.param in BUILDS:
        return Engine(BUILDS[request.param], tmp_path)
    return Engine(BUILDS["default"], tmp_path).without_device()


@pytest.fixture(scope="session")
def client(files):
    return compile_c("tests/engine/client.c", files / "client", "-fsanitize=address", "-pthread")
