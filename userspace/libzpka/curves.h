/* SPDX-License-Identifier: MIT */
/* The named curves, and what little the library needs to know of any curve's numbers. */
#ifndef ZPKA_CURVES_H
#define ZPKA_CURVES_H

#include <zpka.h>

#include "zpka_ioctl.h"

struct named_curve {
    struct zpka_curve curve;
    struct zpka_number table[ZPKA_IOC_TABLE_PARTS]; /* of the generator's multiples */
    const char *names[7];                           /* the short one first; then NULL */
};

/* The named curve that equals this one, or NULL. */
const struct named_curve *recognise_curve(const struct zpka_curve *curve);

/* Its time shows their count, so it is not for secrets. */
struct zpka_number without_leading_zeros(struct zpka_number number);

#endif
