# SPDX-License-Identifier: MIT
# Builds and installs the part that ZPKA_PART names, with the project's own makefile.

require zpka.inc

EXTRA_OEMAKE = "PREFIX=${prefix} LIBDIR=${libdir} SYSCONFDIR=${sysconfdir} \
                UDEVDIR=${nonarch_base_libdir}/udev/rules.d"

do_compile() {
    oe_runmake release-${ZPKA_PART}
}

do_install() {
    oe_runmake install-${ZPKA_PART} DESTDIR=${D}
}
