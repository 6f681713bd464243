/* SPDX-License-Identifier: MIT */
/* The stock provider, OpenSSL's `default`, whose code and context this provider borrows. */
#ifndef ZPKA_PROVIDER_STOCK_H
#define ZPKA_PROVIDER_STOCK_H

#include <stdbool.h>

#include <openssl/core_dispatch.h>
#include <openssl/params.h>

/*
 * Why the stock provider's keys cannot be trusted to be the RSA, DH, DSA and EC_KEY structures
 * that this module's libcrypto knows, or NULL if they can. The rest of this file needs NULL.
 */
const char *stock_obstacle(const OSSL_DISPATCH *core);

/*
 * The stock provider's context in the library that is loading us, or NULL. It serves as ours too,
 * so stock functions need no wrapper, and use the program's own digests and random generator.
 */
void *stock_attach(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *core);
void stock_detach(void *provctx);
OSSL_LIB_CTX *stock_library(void *provctx);

const OSSL_ALGORITHM *stock_algorithms(void *provctx, int operation);
OSSL_FUNC_provider_get_capabilities_fn stock_capabilities;

/* The entry for a function, or the table's end, whose function is NULL. */
const OSSL_DISPATCH *find_function(const OSSL_DISPATCH *table, int id);

#define FUNCTION(id, function) {id, (void (*)(void))(function)}

#endif
