// SPDX-License-Identifier: MIT

#include <openssl/core_names.h>
#include <openssl/obj_mac.h>

#include "../methods/methods.h"
#include "generation.h"

static DH_METHOD *method;

static bool prepare(void)
{
    if (!method)
        method = dh_method_new();
    return method;
}

static bool equip(void *key, OSSL_LIB_CTX *)
{
    return DH_set_method(key, method);
}

/* Such a group is validated first, by rules that only the stock generation can choose. */
static bool has_own_subgroup(const DH *key)
{
    return DH_get0_q(key) && DH_get_nid(key) == NID_undef;
}

static enum outcome generate(struct generation *generation, void **key)
{
    const OSSL_PARAM *length_setting = generation_setting(generation, OSSL_PKEY_PARAM_DH_PRIV_LEN);
    int length = 0;

    if (generation->template)
        *key = key_copy(generation->type, generation->provctx, generation->template,
                        OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS);
    else if (generation_setting(generation, OSSL_PKEY_PARAM_GROUP_NAME))
        *key = generation_parameters(generation);
    if (!*key || has_own_subgroup(*key))
        return LEFT_TO_STOCK;

    /* The stock provider too takes the length from the settings alone. */
    if (length_setting && !OSSL_PARAM_get_int(length_setting, &length))
        return GENERATION_FAILED;
    return DH_set_length(*key, length > 0 ? length : 0) && DH_generate_key(*key) > 0
               ? GENERATED
               : GENERATION_FAILED;
}

/* Modulo a safe prime, y^q = 1 just if y is a square. */
static bool is_square(const DH *key)
{
    BN_CTX *ctx = BN_CTX_new();
    bool square = ctx && BN_kronecker(DH_get0_pub_key(key), DH_get0_p(key), ctx) == 1;

    BN_CTX_free(ctx);
    return square;
}

/* OpenSSL 3.0 raises every peer's key to q on the CPU, at six times the cost of a derivation. */
static int validate(const void *key, int selection, int depth)
{
    OSSL_FUNC_keymgmt_validate_fn *stock = STOCK(&dh_keys, validate, VALIDATE);
    bool is_slow = OPENSSL_version_major() == 3 && OPENSSL_version_minor() == 0;
    int group = DH_get_nid(key);
    bool has_safe_prime = (group >= NID_ffdhe2048 && group <= NID_ffdhe8192) ||
                          (group >= NID_modp_1536 && group <= NID_modp_8192);

    if (is_slow && has_safe_prime && selection == OSSL_KEYMGMT_SELECT_PUBLIC_KEY &&
        depth == OSSL_KEYMGMT_VALIDATE_FULL_CHECK &&
        stock(key, selection, OSSL_KEYMGMT_VALIDATE_QUICK_CHECK) && is_square(key))
        return 1;
    return stock(key, selection, depth);
}

/* Only our decoders call this, with parameters that have never been used. */
static void *load(const void *reference, size_t size)
{
    void *key = STOCK(&dh_keys, load, LOAD)(reference, size);

    if (key)
        equip(key, NULL);
    return key;
}

#define DH_FUNCTIONS                                                                               \
    FUNCTION(OSSL_FUNC_KEYMGMT_VALIDATE, validate), FUNCTION(OSSL_FUNC_KEYMGMT_LOAD, load)

KEY_ENTRY_POINTS(dh_keys, DH_FUNCTIONS);
KEY_ENTRY_POINTS(dhx_keys, DH_FUNCTIONS);

struct key_type dh_keys = {
    .name = "DH",
    .prepare = prepare,
    .equip = equip,
    .only_when_empty = true,
    .generate = generate,
    .entry_points = dh_keys_entry_points,
};

struct key_type dhx_keys = {
    .name = "DHX",
    .prepare = prepare,
    .equip = equip,
    .only_when_empty = true,
    .generate = generate,
    .entry_points = dhx_keys_entry_points,
};
