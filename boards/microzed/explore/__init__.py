# SPDX-License-Identifier: MIT
"""Sets the options' area against their time. explore.mk takes the measurements."""
