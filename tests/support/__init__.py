# SPDX-License-Identifier: MIT
"""Seeded inputs and ways to reach the product, shared by the test suites."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
