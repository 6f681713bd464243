/* SPDX-License-Identifier: MIT */
/* The RNS unit's programs, with answers that hold modulo any prime, and so modulo SBMM's. */
#include "selftest.h"

static const uint8_t one[] = {1}, two[] = {2};

static enum zpka_status ask(struct zpka_device *device, struct question question, size_t length,
                            uint8_t answer)
{
    uint8_t padded[ZPKA_RNS_MAX_PRIME_LENGTH] = {0};

    padded[length - 1] = answer;
    question.answer = (struct zpka_number){padded, length};
    return ask_copies(device, 1, question);
}

static enum zpka_status test_fermat(struct zpka_device *device, struct zpka_number p,
                                    uint32_t flags)
{
    const struct zpka_modexp job = {NUMBER(two), p, p, ZPKA_UNIT_RNS, flags};

    return ask(device, (struct question){.modexp = &job}, p.length, 2);
}

/* On y^2 = x^3 + 57x + 42, twice (1, 10) has x = 7. The order only gives the scalar its length. */
static enum zpka_status test_ladder(struct zpka_device *device, struct zpka_number p)
{
    static const uint8_t a[] = {57}, b[] = {42}, y[] = {10};
    const struct zpka_curve curve = {p, NUMBER(a), NUMBER(b), .n = p};
    const struct zpka_ec job = {ZPKA_ECDH, &curve, NUMBER(two), .x = NUMBER(one), .y = NUMBER(y)};

    if (zpka_is_hardened(device))
        return ZPKA_OK; /* such a handle may not run it */
    return ask(device, (struct question){.rns_ec = &job}, p.length, 7);
}

enum zpka_status test_rns(struct zpka_device *device)
{
    struct zpka_rns_info rns;
    enum zpka_status status = zpka_get_rns_info(device, &rns);

    if (status != ZPKA_OK || !rns.rowers)
        return status;
    struct zpka_number p = rns.prime_length ? (struct zpka_number){rns.prime, rns.prime_length}
                                            : zpka_named_curve("secp160r1")->p;

    return test_fermat(device, p, 0)
               ?: test_fermat(device, p, ZPKA_PUBLIC_EXPONENT) ?: test_ladder(device, p);
}
