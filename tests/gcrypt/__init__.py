# SPDX-License-Identifier: MIT
"""Drives the patched libgcrypt on the virtual board."""
