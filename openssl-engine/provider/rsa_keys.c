// SPDX-License-Identifier: MIT

#include <openssl/core_names.h>

#include "../methods/device.h"
#include "../methods/errors.h"
#include "../methods/methods.h"
#include "generation.h"
#include "rsa_numbers.h"

#define DEFAULT_BITS 2048
#define MIN_BITS 1024
#define MAX_EXPONENT_BITS 256

static RSA_METHOD *method;

static bool prepare(void)
{
    if (!method)
        method = rsa_method_new();
    return method;
}

static bool equip(void *key, OSSL_LIB_CTX *)
{
    return RSA_set_method(key, method);
}

/* Unusual requests and wrong ones are the stock provider's, which knows how to refuse them. */
static bool read_usual_request(const struct generation *generation, int *bits, BIGNUM **e)
{
    const OSSL_PARAM *bits_setting = generation_setting(generation, OSSL_PKEY_PARAM_RSA_BITS);
    const OSSL_PARAM *primes_setting = generation_setting(generation, OSSL_PKEY_PARAM_RSA_PRIMES);
    const OSSL_PARAM *e_setting = generation_setting(generation, OSSL_PKEY_PARAM_RSA_E);
    int primes = 2;

    *bits = DEFAULT_BITS;
    return (!bits_setting || OSSL_PARAM_get_int(bits_setting, bits)) &&
           (!primes_setting || OSSL_PARAM_get_int(primes_setting, &primes)) &&
           (e_setting ? OSSL_PARAM_get_BN(e_setting, e) : BN_set_word(*e, RSA_F4)) && primes == 2 &&
           *bits >= MIN_BITS && *bits <= OPENSSL_RSA_MAX_MODULUS_BITS && *bits % 2 == 0 &&
           BN_is_odd(*e) && !BN_is_one(*e) && !BN_is_negative(*e) &&
           BN_num_bits(*e) <= MAX_EXPONENT_BITS;
}

static enum zpka_status device_takes(int prime_bits)
{
    struct zpka_info info;
    enum zpka_status status = device_describe(&info);

    return status == ZPKA_OK && (uint32_t)prime_bits > info.modexp_max_bits ? ZPKA_ERR_TOO_LONG
                                                                            : status;
}

static int report_progress(int stage, int count, BN_GENCB *callback)
{
    const struct generation *generation = BN_GENCB_get_arg(callback);
    const OSSL_PARAM params[] = {
        OSSL_PARAM_int(OSSL_GEN_PARAM_POTENTIAL, &stage),
        OSSL_PARAM_int(OSSL_GEN_PARAM_ITERATION, &count),
        OSSL_PARAM_END,
    };

    return !generation->progress || generation->progress(params, generation->progress_data);
}

/* A PSS key's restrictions have the same names in generation and import. */
static bool restrict_key(const struct generation *generation, RSA *key)
{
    return generation->type != &rsa_pss_keys || !generation->settings ||
           STOCK(generation->type, import, IMPORT)(key, OSSL_KEYMGMT_SELECT_OTHER_PARAMETERS,
                                                   generation->settings);
}

static enum outcome generate_usual(const struct generation *generation, void **key, int bits,
                                   const BIGNUM *e)
{
    enum zpka_status status = device_takes(bits / 2);

    if (status != ZPKA_OK)
        return may_fall_back(status) ? LEFT_TO_STOCK : GENERATION_FAILED;

    BN_CTX *ctx = BN_CTX_secure_new_ex(stock_library(generation->provctx));
    BN_GENCB *progress = BN_GENCB_new();
    *key = key_new(generation->type, generation->provctx);
    if (progress)
        BN_GENCB_set(progress, report_progress, (void *)generation);
    bool ok = ctx && progress && *key && restrict_key(generation, *key) &&
              rsa_generate_numbers(*key, bits, e, ctx, progress);
    BN_GENCB_free(progress);
    BN_CTX_free(ctx);
    return ok ? GENERATED : GENERATION_FAILED;
}

static enum outcome generate(struct generation *generation, void **key)
{
    BIGNUM *e = BN_new();
    int bits;
    enum outcome outcome = e && read_usual_request(generation, &bits, &e)
                               ? generate_usual(generation, key, bits, e)
                               : LEFT_TO_STOCK;

    BN_free(e);
    return outcome;
}

KEY_ENTRY_POINTS(rsa_keys);
KEY_ENTRY_POINTS(rsa_pss_keys);

struct key_type rsa_keys = {
    .name = "RSA",
    .prepare = prepare,
    .equip = equip,
    .only_when_empty = true,
    .generate = generate,
    .entry_points = rsa_keys_entry_points,
};

struct key_type rsa_pss_keys = {
    .name = "RSA-PSS",
    .prepare = prepare,
    .equip = equip,
    .only_when_empty = true,
    .generate = generate,
    .entry_points = rsa_pss_keys_entry_points,
};
