# SPDX-License-Identifier: MIT
SUMMARY = "Command-line tool for the zpka public-key accelerator"
DESCRIPTION = "Describes, tests and measures the accelerator, and exponentiates on it."

require zpka-make.inc

DEPENDS += "libzpka openssl"

ZPKA_PART = "tool"

FILES:${PN} += "${datadir}/zpka"
