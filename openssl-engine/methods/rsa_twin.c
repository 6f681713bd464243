// SPDX-License-Identifier: MIT

#include "rsa_twin.h"

#include <pthread.h>
#include <stdbool.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static int slot = -1;

static void free_twin(void *, void *twin, CRYPTO_EX_DATA *, int, long, void *)
{
    RSA_free(twin);
}

static int share_no_twin(CRYPTO_EX_DATA *, const CRYPTO_EX_DATA *, void **twin, int, long, void *)
{
    *twin = NULL;
    return 1;
}

static RSA *new_twin(const RSA *key)
{
    BIGNUM *values[] = {
        BN_dup(RSA_get0_n(key)),    BN_dup(RSA_get0_e(key)),    BN_new(),
        BN_dup(RSA_get0_p(key)),    BN_dup(RSA_get0_q(key)),    BN_dup(RSA_get0_dmp1(key)),
        BN_dup(RSA_get0_dmq1(key)), BN_dup(RSA_get0_iqmp(key)),
    };
    const size_t count = sizeof values / sizeof *values;
    RSA *twin = RSA_new();
    bool complete = twin && RSA_set_method(twin, RSA_PKCS1_OpenSSL());

    for (size_t i = 0; i < count; i++)
        complete = complete && values[i];
    if (!complete) {
        for (size_t i = 0; i < count; i++)
            BN_clear_free(values[i]);
        RSA_free(twin);
        return NULL;
    }
    RSA_set0_key(twin, values[0], values[1], values[2]);
    RSA_set0_factors(twin, values[3], values[4]);
    RSA_set0_crt_params(twin, values[5], values[6], values[7]);
    return twin;
}

RSA *rsa_twin(RSA *key)
{
    pthread_mutex_lock(&mutex);
    if (slot < 0)
        slot = RSA_get_ex_new_index(0, NULL, NULL, share_no_twin, free_twin);

    RSA *twin = slot < 0 ? NULL : RSA_get_ex_data(key, slot);

    if (!twin && slot >= 0 && (twin = new_twin(key)) && !RSA_set_ex_data(key, slot, twin)) {
        RSA_free(twin);
        twin = NULL;
    }
    pthread_mutex_unlock(&mutex);
    return twin;
}
