/* SPDX-License-Identifier: MIT */
/* The RSA private operation as one job, which the fabric blinds and checks. */
#ifndef ZPKA_OPENSSL_RSA_JOB_H
#define ZPKA_OPENSSL_RSA_JOB_H

#include <openssl/rsa.h>
#include <zpka.h>

/* Zero counts as absent: PKCS#1 files have no other way to leave a value out. */
bool is_present(const BIGNUM *value);
bool has_crt_values(const RSA *key);

/* `result` gets RSA_size(key) bytes. The key needs n, e, and d or its CRT values. */
enum zpka_status rsa_job_run(const RSA *key, struct zpka_number input, uint8_t *result,
                             bool inside_blinding);

#endif
