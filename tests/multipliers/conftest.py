# SPDX-License-Identifier: MIT
"""Devices with a full-width core. Tests choose theirs with `on`."""

import pytest

from engine.harness import Engine
from support.libzpka import Device

from .builds import host_build


@pytest.fixture
def device(config, bits):
    with Device(host_build(config, bits)) as opened:
        yield opened


@pytest.fixture
def engine(config, bits, tmp_path):
    return Engine(host_build(config, bits), tmp_path)
