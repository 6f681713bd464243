# SPDX-License-Identifier: MIT
require ${@bb.utils.contains('PACKAGECONFIG', 'zpka', 'recipes-support/libgcrypt/libgcrypt-zpka.inc', '', d)}
