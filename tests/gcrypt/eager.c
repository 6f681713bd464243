/* SPDX-License-Identifier: MIT */
/* Preloaded, this has libgcrypt offer powers of any size, as strict mode does, yet fall back. */
#include <zpka.h>

bool zpka_strict(void)
{
    return true;
}
