# SPDX-License-Identifier: MIT
# Only a libgcrypt with zpka in its PACKAGECONFIG reads this. `make petalinux` fills files/.

# nooelint: oelint.vars.noncoreoverride
FILESEXTRAPATHS:prepend := "${THISDIR}/files:"

# nooelint: oelint.vars.noncoreoverride
SRC_URI:append:class-target = " file://offer-powers-to-zpka.patch file://mpi-zpka.c;subdir=${BP}/mpi"

PACKAGECONFIG[zpka] = ",,libzpka"
