# SPDX-License-Identifier: MIT
"""Shell commands that take the accelerator from a virtual board, and give it back."""

UNBIND = "echo 43c00000.crypto >/sys/bus/platform/drivers/zpka/unbind"
REBIND = "echo 43c00000.crypto >/sys/bus/platform/drivers/zpka/bind"
