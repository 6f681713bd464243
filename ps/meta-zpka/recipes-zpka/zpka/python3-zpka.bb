# SPDX-License-Identifier: MIT
SUMMARY = "Python package for the zpka public-key accelerator"
DESCRIPTION = "Runs pow, RSA and elliptic curves on the accelerator, through libzpka."

require zpka.inc

inherit python_flit_core

PEP517_SOURCE_PATH = "${S}/userspace/python"

# The sources have a makefile, which is not for this recipe to clean with.
CLEANBROKEN = "1"

RDEPENDS:${PN} += "libzpka python3-core python3-ctypes"
