/* SPDX-License-Identifier: MIT */
/* A new RSA key from random probable primes, meeting the conditions of FIPS 186-5, A.1.1. */
#ifndef ZPKA_PROVIDER_RSA_NUMBERS_H
#define ZPKA_PROVIDER_RSA_NUMBERS_H

#include <stdbool.h>

#include <openssl/rsa.h>

/* Fills an empty key. `bits` is even and at least 1024; `e` is odd and above 1. */
bool rsa_generate_numbers(RSA *key, int bits, const BIGNUM *e, BN_CTX *ctx, BN_GENCB *progress);

#endif
