// SPDX-License-Identifier: MIT

#include <openssl/obj_mac.h>

#include "../methods/methods.h"
#include "generation.h"

static EC_KEY_METHOD *method;

static bool prepare(void)
{
    method = ec_method_new();
    return method;
}

static bool equip(void *key, OSSL_LIB_CTX *library)
{
    return EC_KEY_set_method(key, method) && ec_key_set_library(key, library);
}

static void *duplicate(const void *key, int selection)
{
    EC_KEY *copy = STOCK(&ec_keys, dup, DUP)(key, selection);

    if (!copy || equip(copy, ec_key_library(key)))
        return copy;
    EC_KEY_free(copy);
    return NULL;
}

static enum outcome generate(struct generation *generation, void **key)
{
    *key = generation_parameters(generation);
    if (!*key)
        return LEFT_TO_STOCK;
    return EC_KEY_generate_key(*key) ? GENERATED : GENERATION_FAILED;
}

/*
 * OpenSSL 3.0 multiplies every peer's point by the order, on the CPU. On a named curve without a
 * cofactor, being on the curve shows as much.
 */
static int validate(const void *key, int selection, int depth)
{
    const EC_GROUP *group = EC_KEY_get0_group(key);

    if (selection == OSSL_KEYMGMT_SELECT_PUBLIC_KEY && group &&
        EC_GROUP_get_curve_name(group) != NID_undef && BN_is_one(EC_GROUP_get0_cofactor(group)))
        depth = OSSL_KEYMGMT_VALIDATE_QUICK_CHECK;
    return STOCK(&ec_keys, validate, VALIDATE)(key, selection, depth);
}

KEY_ENTRY_POINTS(ec_keys, FUNCTION(OSSL_FUNC_KEYMGMT_DUP, duplicate),
                 FUNCTION(OSSL_FUNC_KEYMGMT_VALIDATE, validate));

struct key_type ec_keys = {
    .name = "EC",
    .prepare = prepare,
    .equip = equip,
    .generate = generate,
    .entry_points = ec_keys_entry_points,
};
