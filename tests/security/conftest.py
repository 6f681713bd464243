# SPDX-License-Identifier: MIT
import pytest

from .probe import ProbedDevice


@pytest.fixture
def device():
    device = ProbedDevice()
    yield device
    device.destroy()
