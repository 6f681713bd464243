# SPDX-License-Identifier: MIT
SUMMARY = "OpenSSL provider for the zpka public-key accelerator"
DESCRIPTION = "Runs OpenSSL's public-key operations on the accelerator. To switch it on for every \
               program, include zpka.cnf at the end of openssl.cnf."

require zpka-make.inc

DEPENDS += "libzpka openssl"

ZPKA_PART = "provider"

FILES:${PN} += "${libdir}/ossl-modules"
