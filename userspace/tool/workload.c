/* SPDX-License-Identifier: MIT */
#include <openssl/crypto.h>
#include <stdlib.h>
#include <string.h>

#include "workload_source.h"

struct allocation {
    struct allocation *next;
    max_align_t data[];
};

void *allocate(struct workload *workload, size_t size)
{
    struct allocation *allocation;

    CHECK(allocation = calloc(1, sizeof *allocation + size));
    allocation->next = workload->allocations;
    workload->allocations = allocation;
    return allocation->data;
}

BIGNUM *temporary(BN_CTX *context)
{
    BIGNUM *value;

    CHECK(value = BN_CTX_get(context));
    return value;
}

struct zpka_number to_number(struct workload *workload, const BIGNUM *value, uint32_t bits)
{
    size_t length = (bits + 7) / 8;
    uint8_t *bytes = allocate(workload, length);

    CHECK(BN_bn2binpad(value, bytes, length) > 0);
    return (struct zpka_number){bytes, length};
}

BIGNUM *from_number(struct zpka_number number, BN_CTX *context)
{
    BIGNUM *value = temporary(context);

    CHECK(BN_bin2bn(number.bytes, number.length, value));
    return value;
}

struct workload *workload_create(const struct operation *operation)
{
    struct workload *workload;

    /* The system's configuration may load zpka's provider, and the device would check itself. */
    CHECK(OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, NULL));
    CHECK(workload = calloc(1, sizeof *workload));
    CHECK(workload->context = BN_CTX_new());
    workload->operation = *operation;
    return workload;
}

void workload_destroy(struct workload *workload)
{
    while (workload->allocations) {
        struct allocation *allocation = workload->allocations;

        workload->allocations = allocation->next;
        free(allocation);
    }
    free(workload->jobs);
    BN_CTX_free(workload->context);
    free(workload);
}

static struct job *make_job(struct workload *workload)
{
    struct job *job = allocate(workload, sizeof *job);

    BN_CTX_start(workload->context);
    if (is_on_curve(workload->operation.kind))
        make_curve_job(workload, job);
    else
        make_integer_job(workload, job);
    BN_CTX_end(workload->context);
    job->result = allocate(workload, job->expected.length);
    return job;
}

void workload_prepare(struct workload *workload, size_t count)
{
    size_t total = workload->prepared + count;

    CHECK(workload->jobs = reallocarray(workload->jobs, total, sizeof *workload->jobs));
    while (workload->prepared < total)
        workload->jobs[workload->prepared++] = make_job(workload);
}

void workload_submit(struct workload *workload, struct zpka_device *device)
{
    enum operation_kind kind = workload->operation.kind;
    struct job *job = workload->jobs[workload->submitted++];

    if (is_on_curve(kind))
        require(submit_ec(device, workload->operation.unit, &job->ec, job->result, job));
    else if (kind == RSA_PRIVATE && job->modexp.flags)
        require(zpka_submit_rsa_experiment(device, &job->rsa_key, job->modexp.base,
                                           job->modexp.flags, job->result, job));
    else if (kind == RSA_PRIVATE)
        require(zpka_submit_rsa_private(device, &job->rsa_key, job->modexp.base, job->result, job));
    else
        require(zpka_submit_modexp(device, &job->modexp, job->result, job));
}

uint32_t workload_collect(struct workload *workload, struct zpka_device *device)
{
    struct zpka_completion completion;

    require(zpka_collect(device, true, &completion));
    if (completion.status != ZPKA_OK)
        errx(EXIT_FAILED, "%s: %s", workload->operation.name, zpka_strerror(completion.status));
    ((struct job *)completion.context)->collected = true;
    return completion.cycles;
}

void workload_verify(const struct workload *workload)
{
    for (size_t i = 0; i < workload->submitted; i++) {
        const struct job *job = workload->jobs[i];

        if (job->collected && job->expected.length &&
            memcmp(job->result, job->expected.bytes, job->expected.length) != 0)
            errx(EXIT_FAILED, "%s: the device gave a wrong result", workload->operation.name);
    }
}
