# SPDX-License-Identifier: MIT
SUMMARY = "On-board validation of the zpka public-key accelerator"
DESCRIPTION = "zpka-validate checks the accelerator's arithmetic, and measures its speed."

require zpka-make.inc

ZPKA_PART = "validation"

do_compile[noexec] = "1"

FILES:${PN} += "${datadir}/zpka"

RDEPENDS:${PN} = "libzpka openssl-bin python3-modules python3-pytest python3-zpka \
                  zpka-engine zpka-provider zpka-tool"

# The tests load libzpka through a link named libzpka.so.
# nooelint: oelint.vars.insaneskip
INSANE_SKIP:${PN} = "dev-so"
