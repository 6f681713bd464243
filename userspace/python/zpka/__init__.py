# SPDX-License-Identifier: MIT
"""Public-key arithmetic on the zpka accelerator, through libzpka."""

from ._device import Info, Stats, info, stats
from ._library import Error, InputError
from ._power import pow, pow_many
from ._rsa import RsaKey

__all__ = ["Error", "Info", "InputError", "RsaKey", "Stats", "info", "pow", "pow_many", "stats"]
