/* SPDX-License-Identifier: MIT */
/* OpenSSL's RSA, DH, DSA and EC with their arithmetic on the device. Nothing here needs ENGINE. */
#ifndef ZPKA_OPENSSL_METHODS_H
#define ZPKA_OPENSSL_METHODS_H

#include <stdbool.h>

#include <openssl/dh.h>
#include <openssl/dsa.h>
#include <openssl/ec.h>
#include <openssl/rsa.h>

/* The caller frees these. NULL means out of memory. */
RSA_METHOD *rsa_method_new(void);
DSA_METHOD *dsa_method_new(void);
DH_METHOD *dh_method_new(void);
EC_KEY_METHOD *ec_method_new(void);

/* The library whose generator gives a key its secrets; NULL, the default one, unless set. */
bool ec_key_set_library(EC_KEY *key, OSSL_LIB_CTX *library);
OSSL_LIB_CTX *ec_key_library(const EC_KEY *key);

/* The `bn_mod_exp` of a DH_METHOD, which serves key generation and derivation. */
typedef int dh_mod_exp_fn(const DH *dh, BIGNUM *result, const BIGNUM *base,
                          const BIGNUM *private_key, const BIGNUM *prime, BN_CTX *ctx,
                          BN_MONT_CTX *mont);
dh_mod_exp_fn dh_mod_exp;

#endif
