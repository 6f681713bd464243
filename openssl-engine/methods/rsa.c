// SPDX-License-Identifier: MIT
/*
 * RSA. A private operation takes the first of these routes that is open:
 *
 *   WHOLE     one job, blinded and checked in the fabric
 *   PARTS     OpenSSL blinds, recombines and checks; the device exponentiates
 *   SOFTWARE  the same without the device
 *
 * No key's flags are changed, so all that passes through OpenSSL's code gets OpenSSL's blinding.
 * Only a signature on the first route goes round it. A decryption does not: a plaintext that sat
 * unblinded in a BIGNUM would show its leading zeros in the time, which is a padding oracle.
 */

#include <openssl/crypto.h>

#include "device.h"
#include "errors.h"
#include "methods.h"
#include "numbers.h"
#include "power.h"
#include "rsa_job.h"
#include "rsa_twin.h"

enum route {
    WHOLE,
    PARTS,
    SOFTWARE,
    DONE,
    FAILED,
};

struct operation {
    RSA *key;
    enum route route;
};

/* OpenSSL tells `bn_mod_exp` nothing of the key. NULL outside a private operation, and
 * so whenever an async job pauses. */
static _Thread_local struct operation *current;

static bool is_secret(const BIGNUM *value)
{
    return BN_get_flags(value, BN_FLG_CONSTTIME);
}

static enum route route_after(enum zpka_status status)
{
    if (status == ZPKA_OK)
        return DONE;
    return may_fall_back(status) ? SOFTWARE : FAILED;
}

static enum route first_route(const RSA *key)
{
    struct zpka_info info;

    if (!is_present(RSA_get0_e(key))) {
        raise_refusal("the key has no public exponent to blind and check with");
        return FAILED;
    }
    if (!is_present(RSA_get0_d(key)) && !has_crt_values(key)) {
        raise_refusal("the key has no private exponent");
        return FAILED;
    }

    enum zpka_status status = device_describe(&info);
    if (status != ZPKA_OK)
        return route_after(status);
    return info.rsa_max_bits ? WHOLE : PARTS;
}

static enum route offer_bignum(const RSA *key, const BIGNUM *input, BIGNUM *result)
{
    size_t length = exact_length(RSA_get0_n(key));
    struct zpka_number number = {0};
    uint8_t *bytes = result_new(length);
    enum route route = FAILED;

    if (bytes && number_from_bignum(&number, input, length))
        route = route_after(rsa_job_run(key, number, bytes, true));
    if (route == DONE && !result_to_bignum(result, bytes, length))
        route = FAILED;

    number_free(number);
    result_free(bytes, length);
    return route;
}

static bool exponentiate(BIGNUM *result, const BIGNUM *base, const BIGNUM *exponent,
                         const BIGNUM *modulus, BN_CTX *ctx, BN_MONT_CTX *mont)
{
    const struct power power = {
        .base = base,
        .exponent = exponent,
        .modulus = modulus,
        .public_exponent = !is_secret(exponent),
        .secret_length = exact_length(modulus),
        .inside_rsa = current != NULL,
        .ctx = ctx,
        .mont = mont,
    };
    if (current && current->route == SOFTWARE)
        return power_in_software(result, &power);
    return power_anywhere(result, &power);
}

static bool refuse_result(BIGNUM *result)
{
    BN_clear(result);
    raise_refusal(zpka_strerror(ZPKA_ERR_CHECK_FAILED));
    return false;
}

/* OpenSSL checks a CRT result only, so a key without CRT values gets its check here. */
static bool checked_power_of_d(BIGNUM *result, const BIGNUM *input, const RSA *key, BN_CTX *ctx)
{
    const BIGNUM *n = RSA_get0_n(key);

    BN_CTX_start(ctx);
    BIGNUM *recovered = BN_CTX_get(ctx);
    bool ok = recovered && exponentiate(result, input, RSA_get0_d(key), n, ctx, NULL) &&
              exponentiate(recovered, result, RSA_get0_e(key), n, ctx, NULL) &&
              (BN_cmp(recovered, input) == 0 || refuse_result(result));
    BN_CTX_end(ctx);
    return ok;
}

static bool crt_in_software(BIGNUM *result, const BIGNUM *input, RSA *key, BN_CTX *ctx)
{
    RSA *twin = rsa_twin(key);

    if (!twin || !RSA_meth_get_mod_exp(RSA_PKCS1_OpenSSL())(result, input, twin, ctx))
        return false;
    return !BN_is_one(result) || BN_is_one(input) || refuse_result(result);
}

/* The `rsa_mod_exp` hook: input^d, for an input that OpenSSL has blinded. */
static int private_power(BIGNUM *result, const BIGNUM *input, RSA *key, BN_CTX *ctx)
{
    struct operation *outer = current;
    struct operation operation = {key, outer ? outer->route : first_route(key)};

    if (operation.route == WHOLE)
        operation.route = offer_bignum(key, input, result);
    if (operation.route == DONE || operation.route == FAILED)
        return operation.route == DONE;
    if (operation.route == SOFTWARE && has_crt_values(key) && !RSA_get_multi_prime_extra_count(key))
        return crt_in_software(result, input, key, ctx);

    current = &operation;
    int ok = has_crt_values(key)
                 ? RSA_meth_get_mod_exp(RSA_PKCS1_OpenSSL())(result, input, key, ctx)
                 : checked_power_of_d(result, input, key, ctx);
    current = outer;
    return ok;
}

/* The `bn_mod_exp` hook. */
static int any_power(BIGNUM *result, const BIGNUM *base, const BIGNUM *exponent,
                     const BIGNUM *modulus, BN_CTX *ctx, BN_MONT_CTX *mont)
{
    RSA *key = current ? current->key : NULL;

    /* OpenSSL turns to d for want of CRT values, or unchecked, after its CRT check has failed. */
    if (key && modulus == RSA_get0_n(key) && exponent != RSA_get0_e(key))
        return has_crt_values(key) ? refuse_result(result) : private_power(result, base, key, ctx);

    /* A new blinding factor, marked by its modulus. It stays on the CPU, as its inverse does. */
    if (is_secret(modulus) && !is_secret(exponent))
        return BN_mod_exp_mont(result, base, exponent, modulus, ctx, mont);

    return exponentiate(result, base, exponent, modulus, ctx, mont);
}

typedef int padded_operation_fn(int length, const unsigned char *from, unsigned char *to, RSA *key,
                                int padding);

static int through_openssl(padded_operation_fn *function, struct operation operation, int length,
                           const unsigned char *from, unsigned char *to, int padding)
{
    if (operation.route == FAILED)
        return -1;
    current = &operation;
    int written = function(length, from, to, operation.key, padding);
    current = NULL;
    return written;
}

static enum route offer_signature(const RSA *key, int length, const unsigned char *from,
                                  unsigned char *to, int padding)
{
    int size = RSA_size(key);
    uint8_t *block = OPENSSL_malloc((size_t)size);
    enum route route = FAILED;

    if (block &&
        (padding == RSA_NO_PADDING ? RSA_padding_add_none(block, size, from, length)
                                   : RSA_padding_add_PKCS1_type_1(block, size, from, length)) > 0)
        route = route_after(rsa_job_run(key, (struct zpka_number){block, (size_t)size}, to, false));
    OPENSSL_clear_free(block, (size_t)size);
    return route;
}

/* The `rsa_priv_enc` hook. A second blinding would be most of what a signature costs the CPU. */
static int sign(int length, const unsigned char *from, unsigned char *to, RSA *key, int padding)
{
    struct operation operation = {key, first_route(key)};

    /* PSS arrives padded. X9.31 has a last step that only OpenSSL's function does. */
    if (operation.route == WHOLE && (padding == RSA_PKCS1_PADDING || padding == RSA_NO_PADDING))
        operation.route = offer_signature(key, length, from, to, padding);
    if (operation.route == DONE)
        return RSA_size(key);
    return through_openssl(RSA_meth_get_priv_enc(RSA_PKCS1_OpenSSL()), operation, length, from, to,
                           padding);
}

/* The `rsa_priv_dec` hook. */
static int decrypt(int length, const unsigned char *from, unsigned char *to, RSA *key, int padding)
{
    return through_openssl(RSA_meth_get_priv_dec(RSA_PKCS1_OpenSSL()),
                           (struct operation){key, first_route(key)}, length, from, to, padding);
}

RSA_METHOD *rsa_method_new(void)
{
    RSA_METHOD *method = RSA_meth_dup(RSA_PKCS1_OpenSSL());

    if (method && RSA_meth_set1_name(method, "zpka RSA") && RSA_meth_set_priv_enc(method, sign) &&
        RSA_meth_set_priv_dec(method, decrypt) && RSA_meth_set_mod_exp(method, private_power) &&
        RSA_meth_set_bn_mod_exp(method, any_power))
        return method;
    RSA_meth_free(method);
    return NULL;
}
