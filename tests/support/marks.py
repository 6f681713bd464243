# SPDX-License-Identifier: MIT
"""Splits a sweep between `make test` and `make test-long`."""

import pytest


def quick_or_long(values, quick):
    return [pytest.param(v, marks=() if v in quick else pytest.mark.long) for v in values]
