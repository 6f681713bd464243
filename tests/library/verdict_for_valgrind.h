/* SPDX-License-Identifier: MIT */
/* Included before each source of the library, it lets the driver branch on a refusal. */
#include <stdbool.h>
#include <valgrind/memcheck.h>

static inline bool pka_verdict(bool condition)
{
    VALGRIND_MAKE_MEM_DEFINED(&condition, sizeof condition);
    return condition;
}

#define pka_verdict pka_verdict
