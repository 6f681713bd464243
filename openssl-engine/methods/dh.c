// SPDX-License-Identifier: MIT

#include <stdio.h>

#include "errors.h"
#include "methods.h"
#include "power.h"

int dh_mod_exp(const DH *, BIGNUM *result, const BIGNUM *base, const BIGNUM *private_key,
               const BIGNUM *prime, BN_CTX *ctx, BN_MONT_CTX *mont)
{
    /* A key is far shorter than its group's order, and OpenSSL tells no bound: whole words. */
    const struct power power = {
        .base = base,
        .exponent = private_key,
        .modulus = prime,
        .secret_length = sizeof(uint64_t),
        .ctx = ctx,
        .mont = mont,
    };
    enum zpka_status status = power_on_device(result, &power);
    if (status == ZPKA_OK)
        return 1;
    if (power_may_fall_back(status))
        return power_in_software(result, &power);

    /* Reading a key file comes here too, and OpenSSL then drops the error for "unsupported". */
    if (status != ZPKA_ERR_CHECK_FAILED)
        fprintf(stderr, "zpka: ZPKA_STRICT forbids DH in software: %s\n", zpka_strerror(status));
    return 0;
}

DH_METHOD *dh_method_new(void)
{
    DH_METHOD *method = DH_meth_dup(DH_OpenSSL());

    if (method && DH_meth_set1_name(method, "zpka DH") &&
        DH_meth_set_bn_mod_exp(method, dh_mod_exp))
        return method;
    DH_meth_free(method);
    return NULL;
}
