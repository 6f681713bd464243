/* SPDX-License-Identifier: MIT */
/*
 * Where a workload's jobs come from. The keys are thrown away and guard nothing, so nothing here is
 * wiped or constant-time.
 */
#ifndef WORKLOAD_SOURCE_H
#define WORKLOAD_SOURCE_H

#include <err.h>
#include <openssl/bn.h>

#include "tool.h"
#include "workload.h"

#define CHECK(call) ((call) ? (void)0 : errx(EXIT_FAILED, "%s failed", #call))

struct job {
    union {
        struct zpka_modexp modexp; /* a private RSA job uses only the base */
        struct zpka_ec ec;
    };
    struct zpka_rsa_key rsa_key;
    uint8_t *result;
    struct zpka_number expected;
    bool collected;
};

struct workload {
    struct operation operation;
    BN_CTX *context;
    struct zpka_rsa_key rsa_key;
    struct zpka_number ec_key;
    struct job **jobs;
    size_t prepared, submitted;
    struct allocation *allocations;
};

/* Each fills in a job and its expected result, inside a frame of the workload's context. */
void make_integer_job(struct workload *workload, struct job *job);
void make_curve_job(struct workload *workload, struct job *job);

/* Zeroed memory that lasts as long as the workload. */
void *allocate(struct workload *workload, size_t size);

BIGNUM *temporary(BN_CTX *context);
BIGNUM *from_number(struct zpka_number number, BN_CTX *context);
struct zpka_number to_number(struct workload *workload, const BIGNUM *value, uint32_t bits);

#endif
