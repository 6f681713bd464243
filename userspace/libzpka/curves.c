/* SPDX-License-Identifier: MIT */
#include "curves.h"

#include <string.h>
#include <unistd.h>

#define BYTES(string) {(const uint8_t *)string, sizeof string - 1}

static const struct named_curve named_curves[] = {
#include "generated/curves.inc"
};

#define NAMED_CURVES (sizeof named_curves / sizeof named_curves[0])

struct zpka_number without_leading_zeros(struct zpka_number number)
{
    if (!number.bytes)
        return (struct zpka_number){0};
    while (number.length > 0 && number.bytes[0] == 0) {
        number.bytes++;
        number.length--;
    }
    return number;
}

static bool same_value(struct zpka_number one, struct zpka_number other)
{
    one = without_leading_zeros(one);
    other = without_leading_zeros(other);
    return one.length == other.length && (one.length == 0 || one.bytes == other.bytes ||
                                          memcmp(one.bytes, other.bytes, one.length) == 0);
}

static bool same_curve(const struct zpka_curve *one, const struct zpka_curve *other)
{
    return same_value(one->p, other->p) && same_value(one->a, other->a) &&
           same_value(one->b, other->b) && same_value(one->gx, other->gx) &&
           same_value(one->gy, other->gy) && same_value(one->n, other->n);
}

const struct named_curve *recognise_curve(const struct zpka_curve *curve)
{
    for (size_t i = 0; i < NAMED_CURVES; i++)
        if (same_curve(curve, &named_curves[i].curve))
            return &named_curves[i];
    return NULL;
}

const struct zpka_curve *zpka_named_curve(const char *name)
{
    for (size_t i = 0; name && i < NAMED_CURVES; i++)
        for (const char *const *known = named_curves[i].names; *known; known++)
            if (strcasecmp(name, *known) == 0)
                return &named_curves[i].curve;
    return NULL;
}

const char *zpka_curve_name(size_t index)
{
    return index < NAMED_CURVES ? named_curves[index].names[0] : NULL;
}

/* Whether a secret of n's length is from 1 to n - 1. Only the verdict shows in the time. */
static bool is_in_range(const uint8_t *scalar, struct zpka_number n)
{
    unsigned borrow = 0, any = 0;

    for (size_t i = n.length; i--;) {
        borrow = (scalar[i] - n.bytes[i] - borrow) >> 8 & 1;
        any |= scalar[i];
    }
    return borrow & (any != 0);
}

enum zpka_status zpka_random_scalar(const struct zpka_curve *curve, uint8_t *scalar)
{
    if (!curve || !scalar)
        return ZPKA_ERR_ARGUMENT;
    struct zpka_number n = without_leading_zeros(curve->n);
    uint8_t candidate[ZPKA_EC_MAX_LENGTH];
    bool drawn;

    /* n may be a byte shorter than the shortest p. */
    if (n.length < ZPKA_CURVE_MIN_BITS / 8 - 1 || n.length > sizeof candidate)
        return ZPKA_ERR_CURVE_LIMITS;
    do {
        drawn = getentropy(candidate, n.length) == 0;
        candidate[0] &= ~0u >> __builtin_clz(n.bytes[0]);
    } while (drawn && !is_in_range(candidate, n));
    if (drawn) {
        size_t padding = curve->n.length - n.length;

        memset(scalar, 0, padding);
        memcpy(scalar + padding, candidate, n.length);
    }
    explicit_bzero(candidate, sizeof candidate);
    return drawn ? ZPKA_OK : ZPKA_ERR_RESOURCES;
}
