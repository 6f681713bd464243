/* SPDX-License-Identifier: MIT */
/* OpenSSL's own CRT code, for when the device cannot serve. */
#ifndef ZPKA_RSA_TWIN_H
#define ZPKA_RSA_TWIN_H

#include <openssl/rsa.h>

/*
 * A copy of a two-prime CRT key with OpenSSL's method, which lasts as long as the key. OpenSSL
 * takes its fastest and constant-time path only for such a key. NULL if there is no memory.
 *
 * Its d is 0. So where OpenSSL's check fails, and it turns to d unchecked, the result is 1.
 */
RSA *rsa_twin(RSA *key);

#endif
