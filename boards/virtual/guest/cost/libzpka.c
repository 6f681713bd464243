/* SPDX-License-Identifier: MIT */
/* libzpka's own calls, with no padding. */
#include <zpka.h>

#include "cost.h"

static struct zpka_device *device;
static struct zpka_rsa_key rsa;
static struct zpka_modexp power;
static struct bytes output;

static void succeed(enum zpka_status status)
{
    check(status == ZPKA_OK, zpka_strerror(status));
}

static struct zpka_number number(const char *parameter)
{
    struct bytes value = key_number(parameter);

    return (struct zpka_number){OPENSSL_memdup(value.data, value.length), value.length};
}

static void sign(void)
{
    struct zpka_number input = {digest, sizeof(digest)};

    succeed(zpka_rsa_private(device, &rsa, input, output.data, NULL));
}

static void derive(void)
{
    succeed(zpka_modexp(device, &power, output.data, NULL));
}

operation *prepare(const char *name)
{
    succeed(zpka_open(NULL, &device));
    if (is(name, "sign")) {
        rsa = (struct zpka_rsa_key){
            .n = number(OSSL_PKEY_PARAM_RSA_N),
            .e = number(OSSL_PKEY_PARAM_RSA_E),
            .p = number(OSSL_PKEY_PARAM_RSA_FACTOR1),
            .q = number(OSSL_PKEY_PARAM_RSA_FACTOR2),
            .dp = number(OSSL_PKEY_PARAM_RSA_EXPONENT1),
            .dq = number(OSSL_PKEY_PARAM_RSA_EXPONENT2),
            .qinv = number(OSSL_PKEY_PARAM_RSA_COEFFICIENT1),
        };
        return sign;
    }
    if (is(name, "derive")) {
        power = (struct zpka_modexp){
            .base = number(OSSL_PKEY_PARAM_PUB_KEY),
            .exponent = number(OSSL_PKEY_PARAM_PRIV_KEY),
            .modulus = number(OSSL_PKEY_PARAM_FFC_P),
        };
        return derive;
    }
    return NULL;
}
