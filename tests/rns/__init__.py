# SPDX-License-Identifier: MIT
"""The RNS unit, from its generator up to the tool."""
