/* SPDX-License-Identifier: MIT */
/* One exponentiation on BIGNUMs, on the device or else in OpenSSL's software. */
#ifndef ZPKA_OPENSSL_POWER_H
#define ZPKA_OPENSSL_POWER_H

#include <openssl/bn.h>
#include <zpka.h>

/* base^exponent mod modulus. The base always counts as a secret. */
struct power {
    const BIGNUM *base, *exponent, *modulus;
    bool public_exponent;
    size_t secret_length; /* else: the bytes to pad the exponent to; see number_from_bignum */
    bool inside_rsa;      /* a step of a private operation, which OpenSSL has blinded */
    BN_CTX *ctx;          /* these two serve software */
    BN_MONT_CTX *mont;    /* may be NULL */
};

/* Raises and counts nothing; pass a failure to power_may_fall_back. */
enum zpka_status power_on_device(BIGNUM *result, const struct power *power);

bool power_in_software(BIGNUM *result, const struct power *power);

/* The first, or else the second where power_may_fall_back allows it. */
bool power_anywhere(BIGNUM *result, const struct power *power);

#endif
