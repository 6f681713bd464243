/* SPDX-License-Identifier: MIT */
/* The RNS unit's programs, with answers that hold modulo any prime, and so modulo SBMM's. */
#include <string.h>

#include "selftest.h"

static const uint8_t one[] = {1}, two[] = {2};

static enum zpka_status expect(const uint8_t *result, size_t length, uint8_t answer)
{
    uint8_t expected[ZPKA_RNS_MAX_PRIME_LENGTH] = {0};

    expected[length - 1] = answer;
    return memcmp(result, expected, length) == 0 ? ZPKA_OK : ZPKA_ERR_HARDWARE;
}

static enum zpka_status test_fermat(struct zpka_device *device, struct zpka_number p,
                                    uint32_t flags)
{
    const struct zpka_modexp job = {NUMBER(two), p, p, ZPKA_UNIT_RNS, flags};
    uint8_t result[ZPKA_RNS_MAX_PRIME_LENGTH];

    return zpka_modexp(device, &job, result, NULL) ?: expect(result, p.length, 2);
}

/* On y^2 = x^3 + 57x + 42, twice (1, 10) has x = 7. The order only gives the scalar its length. */
static enum zpka_status test_ladder(struct zpka_device *device, struct zpka_number p)
{
    static const uint8_t a[] = {57}, b[] = {42}, y[] = {10};
    const struct zpka_curve curve = {p, NUMBER(a), NUMBER(b), .n = p};
    const struct zpka_ec job = {ZPKA_ECDH, &curve, NUMBER(two), .x = NUMBER(one), .y = NUMBER(y)};
    uint8_t result[ZPKA_RNS_MAX_PRIME_LENGTH];
    enum zpka_status status = zpka_rns_ec(device, &job, result, NULL);

    /* A hardened handle may not run it. */
    return status == ZPKA_ERR_UNSUPPORTED ? ZPKA_OK : status ?: expect(result, p.length, 7);
}

enum zpka_status test_rns(struct zpka_device *device)
{
    struct zpka_rns_info rns;
    enum zpka_status status = zpka_get_rns_info(device, &rns);

    if (status != ZPKA_OK || !rns.rowers)
        return status;
    struct zpka_number p = rns.prime_length ? (struct zpka_number){rns.prime, rns.prime_length}
                                            : zpka_named_curve("secp160r1")->p;

    status = test_fermat(device, p, 0)
                 ?: test_fermat(device, p, ZPKA_PUBLIC_EXPONENT) ?: test_ladder(device, p);
    return status == ZPKA_ERR_CHECK_FAILED || status == ZPKA_ERR_NOT_ON_CURVE ? ZPKA_ERR_HARDWARE
                                                                              : status;
}
