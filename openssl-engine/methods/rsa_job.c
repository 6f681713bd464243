// SPDX-License-Identifier: MIT

#include "rsa_job.h"

#include "device.h"
#include "numbers.h"

bool is_present(const BIGNUM *value)
{
    return value && !BN_is_zero(value);
}

bool has_crt_values(const RSA *key)
{
    return is_present(RSA_get0_p(key)) && is_present(RSA_get0_q(key)) &&
           is_present(RSA_get0_dmp1(key)) && is_present(RSA_get0_dmq1(key)) &&
           is_present(RSA_get0_iqmp(key));
}

/* Each secret takes the length of its modulus. */
static bool copy_secrets(struct zpka_rsa_key *copy, const RSA *key)
{
    if (!has_crt_values(key) || RSA_get_multi_prime_extra_count(key) > 0)
        return !RSA_get0_d(key) || number_from_bignum(&copy->d, RSA_get0_d(key), copy->n.length);

    size_t p_length = exact_length(RSA_get0_p(key));
    size_t q_length = exact_length(RSA_get0_q(key));
    return number_from_bignum(&copy->p, RSA_get0_p(key), p_length) &&
           number_from_bignum(&copy->q, RSA_get0_q(key), q_length) &&
           number_from_bignum(&copy->dp, RSA_get0_dmp1(key), p_length) &&
           number_from_bignum(&copy->dq, RSA_get0_dmq1(key), q_length) &&
           number_from_bignum(&copy->qinv, RSA_get0_iqmp(key), p_length);
}

enum zpka_status rsa_job_run(const RSA *key, struct zpka_number input, uint8_t *result,
                             bool inside_blinding)
{
    const BIGNUM *n = RSA_get0_n(key), *e = RSA_get0_e(key);
    struct zpka_rsa_key copy = {0};
    enum zpka_status status = ZPKA_ERR_RESOURCES;

    if (number_from_bignum(&copy.n, n, exact_length(n)) &&
        number_from_bignum(&copy.e, e, exact_length(e)) && copy_secrets(&copy, key))
        status = device_run(&(struct job){.rsa_key = &copy,
                                          .rsa_input = input,
                                          .result = result,
                                          .inside_blinding = inside_blinding});

    const struct zpka_number fields[] = {copy.n, copy.e,  copy.d,  copy.p,
                                         copy.q, copy.dp, copy.dq, copy.qinv};
    for (size_t i = 0; i < sizeof(fields) / sizeof(fields[0]); i++)
        number_free(fields[i]);
    return status;
}
