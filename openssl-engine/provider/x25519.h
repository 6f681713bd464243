/* SPDX-License-Identifier: MIT */
/* X25519 has no method to replace, so its key exchange stands in front of the stock one. */
#ifndef ZPKA_PROVIDER_X25519_H
#define ZPKA_PROVIDER_X25519_H

#include <openssl/core.h>

const OSSL_DISPATCH *x25519_exchange_bind(const OSSL_DISPATCH *stock);

#endif
