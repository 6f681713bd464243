/* SPDX-License-Identifier: MIT */
/* Random full-length jobs for the benchmark, made and checked with OpenSSL. */
#ifndef WORKLOAD_H
#define WORKLOAD_H

#include <zpka.h>

enum operation_kind {
    RSA_PRIVATE,
    RSA_VERIFY,
    MODEXP,
    FFDH,
    ECDH,
    ECDSA_SIGN,
    ECDSA_VERIFY,
    X25519,
};

static inline bool is_on_curve(enum operation_kind kind)
{
    return kind >= ECDH;
}

struct operation {
    const char *name;
    enum operation_kind kind;
    uint32_t bits;
    enum zpka_unit unit;
    uint32_t algorithm; /* as a job's flags */
    const struct zpka_curve *curve;
    bool cold; /* each job has a private key of its own */
};

struct workload;

/* These exit with the reason when they fail. */
struct workload *workload_create(const struct operation *operation);
void workload_destroy(struct workload *workload);

/* Makes `count` more jobs now, so that making them is not measured. */
void workload_prepare(struct workload *workload, size_t count);

/* Submits the next prepared job. */
void workload_submit(struct workload *workload, struct zpka_device *device);

/* Waits for a job and returns its cycles. */
uint32_t workload_collect(struct workload *workload, struct zpka_device *device);

/* Checks the result of every job that was collected. */
void workload_verify(const struct workload *workload);

#endif
