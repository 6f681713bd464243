/* SPDX-License-Identifier: MIT */
/* The search for a secret prime. OpenSSL's own has no hook for its exponentiations. */
#ifndef ZPKA_PROVIDER_PRIMES_H
#define ZPKA_PROVIDER_PRIMES_H

#include <stdbool.h>

#include <openssl/bn.h>

/* A random probable prime of 512 bits or more, with its top two and its bottom two bits set. */
bool find_prime(BIGNUM *prime, int bits, BN_CTX *ctx, BN_GENCB *progress);

#endif
