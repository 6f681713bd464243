// SPDX-License-Identifier: MIT

#include <limits.h>

#include "errors.h"
#include "methods.h"
#include "power.h"

/* g^k for a signature. OpenSSL has added q or 2q to the nonce, to make it a bit longer than q. */
static int raise_to_nonce(DSA *dsa, BIGNUM *result, const BIGNUM *g, const BIGNUM *k,
                          const BIGNUM *p, BN_CTX *ctx, BN_MONT_CTX *mont)
{
    const struct power power = {
        .base = g,
        .exponent = k,
        .modulus = p,
        .secret_length = (size_t)BN_num_bits(DSA_get0_q(dsa)) / CHAR_BIT + 1,
        .ctx = ctx,
        .mont = mont,
    };
    return power_anywhere(result, &power);
}

static enum zpka_status public_power(BIGNUM *result, const BIGNUM *base, const BIGNUM *exponent,
                                     const BIGNUM *p)
{
    const struct power power = {
        .base = base,
        .exponent = exponent,
        .modulus = p,
        .public_exponent = true,
    };
    return result ? power_on_device(result, &power) : ZPKA_ERR_RESOURCES;
}

/* g^u1 · y^u2 for a verification. */
static int multiply_powers(DSA *, BIGNUM *result, const BIGNUM *g, const BIGNUM *u1,
                           const BIGNUM *y, const BIGNUM *u2, const BIGNUM *p, BN_CTX *ctx,
                           BN_MONT_CTX *mont)
{
    BN_CTX_start(ctx);
    BIGNUM *first = BN_CTX_get(ctx);
    BIGNUM *second = BN_CTX_get(ctx);

    enum zpka_status status = public_power(first, g, u1, p);
    if (status == ZPKA_OK)
        status = public_power(second, y, u2, p);

    int ok = status == ZPKA_OK ? BN_mod_mul(result, first, second, p, ctx)
                               : power_may_fall_back(status) &&
                                     BN_mod_exp2_mont(result, g, u1, y, u2, p, ctx, mont);
    BN_CTX_end(ctx);
    return ok;
}

DSA_METHOD *dsa_method_new(void)
{
    DSA_METHOD *method = DSA_meth_dup(DSA_OpenSSL());

    if (method && DSA_meth_set1_name(method, "zpka DSA") &&
        DSA_meth_set_bn_mod_exp(method, raise_to_nonce) &&
        DSA_meth_set_mod_exp(method, multiply_powers))
        return method;
    DSA_meth_free(method);
    return NULL;
}
