/* SPDX-License-Identifier: MIT */
/* libzpka's own calls, with no padding. */
#include <zpka.h>

#include "cost.h"

static struct zpka_device *device;
static struct zpka_rsa_key rsa;
static struct zpka_modexp power;
static struct zpka_ec on_curve;
static struct bytes output, nonce;

static void succeed(enum zpka_status status)
{
    check(status == ZPKA_OK, zpka_strerror(status));
}

static struct zpka_number keep(struct bytes value)
{
    return (struct zpka_number){OPENSSL_memdup(value.data, value.length), value.length};
}

static struct zpka_number number(const char *parameter)
{
    return keep(key_number(parameter));
}

static void sign(void)
{
    struct zpka_number input = {digest, sizeof(digest)};

    succeed(zpka_rsa_private(device, &rsa, input, output.data, NULL));
}

static void exponentiate(void)
{
    succeed(zpka_modexp(device, &power, output.data, NULL));
}

static void use_curve(void)
{
    if (on_curve.operation == ZPKA_ECDSA_SIGN)
        succeed(zpka_random_scalar(on_curve.curve, nonce.data));
    succeed(zpka_ec(device, &on_curve, output.data, NULL));
}

static operation *prepare_curve(const char *name)
{
    const struct zpka_curve *curve = zpka_named_curve(key_name);
    struct bytes r, s;

    check(curve, "finding the curve");
    read_ecdsa_signature(&r, &s);
    on_curve = (struct zpka_ec){
        .operation = is(name, "sign")     ? ZPKA_ECDSA_SIGN
                     : is(name, "verify") ? ZPKA_ECDSA_VERIFY
                     : is(name, "derive") ? ZPKA_ECDH
                                          : 0,
        .curve = curve,
        .scalar = number(OSSL_PKEY_PARAM_PRIV_KEY),
        .x = number(OSSL_PKEY_PARAM_EC_PUB_X),
        .y = number(OSSL_PKEY_PARAM_EC_PUB_Y),
        .digest = {digest, sizeof(digest)},
        .nonce = {nonce.data, curve->n.length},
        .r = keep(r),
        .s = keep(s),
    };
    return on_curve.operation ? use_curve : NULL;
}

operation *prepare(const char *name)
{
    succeed(zpka_open(NULL, &device));
    if (EVP_PKEY_is_a(key, "EC"))
        return prepare_curve(name);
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
        return exponentiate;
    }
    if (is(name, "verify")) {
        power = (struct zpka_modexp){
            .base = keep(read_signature()),
            .exponent = number(OSSL_PKEY_PARAM_RSA_E),
            .modulus = number(OSSL_PKEY_PARAM_RSA_N),
            .flags = ZPKA_PUBLIC_EXPONENT,
        };
        return exponentiate;
    }
    return NULL;
}
