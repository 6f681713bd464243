# SPDX-License-Identifier: MIT
"""Generates a design of the RNS unit: its bases, prime, tables, microcode and example curve."""
