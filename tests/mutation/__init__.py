# SPDX-License-Identifier: MIT
"""Plants faults in the RTL and the programs, and counts how many the tests catch."""
