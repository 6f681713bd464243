# SPDX-License-Identifier: MIT
"""The six algorithms compared, the fault campaign and the leakage check, all on the RTL."""
