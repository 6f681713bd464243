/* SPDX-License-Identifier: MIT */
/* What the provider offers: a choice of the stock algorithms, with some functions replaced. */
#ifndef ZPKA_PROVIDER_ALGORITHMS_H
#define ZPKA_PROVIDER_ALGORITHMS_H

#include <openssl/core.h>

/* The tables last as long as the process. NULL if there is nothing for the operation. */
const OSSL_ALGORITHM *algorithms_for(void *provctx, int operation);

#endif
