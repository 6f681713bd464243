/* SPDX-License-Identifier: MIT */
/* Running jobs: one at a time, or queued. */
#include <string.h>

#include "handle.h"
#include "process.h"
#include "program.h"
#include "request.h"
#include "verdict.h"

/* What an earlier driver can do is asked for in the way that it knows. */
static enum zpka_status send_job(const struct zpka_device *device, const struct channel *channel,
                                 bool wait, struct zpka_ioc_wide_job *wide)
{
    uint32_t operation = wide->job.operation;
    enum zpka_status status;

    if (zpka_is_hardened(device) && operation > ZPKA_IOC_MODEXP_PUBLIC)
        wide->flags |= ZPKA_IOC_HARDENED;
    if (operation <= ZPKA_IOC_RSA_PLAIN && !wide->flags)
        status = channel_request(channel, wait ? ZPKA_IOC_RUN : ZPKA_IOC_SUBMIT, &wide->job);
    else
        status = channel_request(channel, wait ? ZPKA_IOC_RUN_WIDE : ZPKA_IOC_SUBMIT_WIDE, wide);
    if (status == ZPKA_ERR_NOT_ZPKA)
        return ZPKA_ERR_UNSUPPORTED;
    return status == ZPKA_OK ? status_of_result(&wide->job.result, operation) : status;
}

static enum zpka_status run(struct zpka_device *device, struct request *request, uint8_t *result,
                            uint32_t *cycles)
{
    const struct zpka_ioc_job *job = &request->wide.job;
    struct channel channel;
    enum zpka_status status = handle_channel(device, SHARED, &channel);

    if (status == ZPKA_OK)
        status = send_job(device, &channel, true, &request->wide);
    if (status != ZPKA_OK)
        return status;
    finish_result(job->operation, result);
    count_hardware_job(job->result.cycles);
    if (cycles)
        *cycles = job->result.cycles;
    return ZPKA_OK;
}

static enum zpka_status submit(struct zpka_device *device, struct request *request, uint8_t *result,
                               void *context)
{
    struct zpka_ioc_job *job = &request->wide.job;
    struct pending_job pending = {true, result, job->output.length, context, job->operation};
    struct channel channel;
    uint64_t tag;
    enum zpka_status status = handle_channel(device, QUEUE, &channel);

    if (status != ZPKA_OK)
        return status;
    if (!handle_add_job(device, pending, &tag))
        return ZPKA_ERR_QUEUE_FULL;
    job->tag = tag;
    job->output = (struct zpka_ioc_buffer){0};
    status = send_job(device, &channel, false, &request->wide);
    if (status != ZPKA_OK)
        handle_take_job(device, tag);
    return status;
}

enum zpka_status zpka_modexp(struct zpka_device *device, const struct zpka_modexp *job,
                             uint8_t *result, uint32_t *cycles)
{
    struct request request;

    return describe_modexp(job, result, &request) ?: run(device, &request, result, cycles);
}

enum zpka_status zpka_rsa_private(struct zpka_device *device, const struct zpka_rsa_key *key,
                                  struct zpka_number input, uint8_t *result, uint32_t *cycles)
{
    struct request request;

    return describe_rsa(key, input, result, &request) ?: run(device, &request, result, cycles);
}

enum zpka_status zpka_rsa_experiment(struct zpka_device *device, const struct zpka_rsa_key *key,
                                     struct zpka_number input, uint32_t flags, uint8_t *result,
                                     uint32_t *cycles)
{
    struct request request;

    return describe_experiment(key, input, flags, result, &request)
               ?: run(device, &request, result, cycles);
}

enum zpka_status zpka_ec(struct zpka_device *device, const struct zpka_ec *job, uint8_t *result,
                         uint32_t *cycles)
{
    struct request request;
    enum zpka_status status =
        describe_ec(job, result, &request) ?: run(device, &request, result, cycles);

    explicit_bzero(request.scalar, sizeof request.scalar);
    return status;
}

enum zpka_status zpka_rns_ec(struct zpka_device *device, const struct zpka_ec *job, uint8_t *result,
                             uint32_t *cycles)
{
    struct request request;

    return describe_rns_ec(job, result, &request) ?: run(device, &request, result, cycles);
}

enum zpka_status zpka_submit_modexp(struct zpka_device *device, const struct zpka_modexp *job,
                                    uint8_t *result, void *context)
{
    struct request request;

    return describe_modexp(job, result, &request) ?: submit(device, &request, result, context);
}

enum zpka_status zpka_submit_rsa_private(struct zpka_device *device, const struct zpka_rsa_key *key,
                                         struct zpka_number input, uint8_t *result, void *context)
{
    struct request request;

    return describe_rsa(key, input, result, &request) ?: submit(device, &request, result, context);
}

enum zpka_status zpka_submit_rsa_experiment(struct zpka_device *device,
                                            const struct zpka_rsa_key *key,
                                            struct zpka_number input, uint32_t flags,
                                            uint8_t *result, void *context)
{
    struct request request;

    return describe_experiment(key, input, flags, result, &request)
               ?: submit(device, &request, result, context);
}

enum zpka_status zpka_submit_ec(struct zpka_device *device, const struct zpka_ec *job,
                                uint8_t *result, void *context)
{
    struct request request;
    enum zpka_status status =
        describe_ec(job, result, &request) ?: submit(device, &request, result, context);

    explicit_bzero(request.scalar, sizeof request.scalar);
    return status;
}

enum zpka_status zpka_submit_rns_ec(struct zpka_device *device, const struct zpka_ec *job,
                                    uint8_t *result, void *context)
{
    struct request request;

    return describe_rns_ec(job, result, &request) ?: submit(device, &request, result, context);
}

enum zpka_status zpka_run(struct zpka_device *device, const struct zpka_run *job,
                          struct zpka_outputs *outputs, uint32_t *cycles)
{
    struct run_request whole;
    enum zpka_status status = describe_run(device, job, outputs, &whole)
                                  ?: run(device, &whole.request, outputs->storage, cycles);

    explicit_bzero(whole.image, sizeof whole.image);
    return status;
}

enum zpka_status zpka_submit_run(struct zpka_device *device, const struct zpka_run *job,
                                 struct zpka_outputs *outputs, void *context)
{
    struct run_request whole;
    enum zpka_status status = describe_run(device, job, outputs, &whole);

    if (status == ZPKA_OK)
        status = submit(device, &whole.request, outputs->storage, context);
    explicit_bzero(whole.image, sizeof whole.image);
    return status;
}

enum zpka_status zpka_collect(struct zpka_device *device, bool wait,
                              struct zpka_completion *completion)
{
    /* Which job comes next is unknown, so the driver pads the result to the greatest length. */
    uint8_t padded[ZPKA_IOC_MAX_LENGTH];
    struct zpka_ioc_collect request = {
        .flags = wait ? ZPKA_IOC_COLLECT_WAIT : 0,
        .output = {.data = (uintptr_t)padded, .length = sizeof padded},
    };
    struct channel channel;

    blame_nothing();
    enum zpka_status status =
        completion ? handle_channel(device, QUEUE, &channel) : ZPKA_ERR_ARGUMENT;

    if (status == ZPKA_OK)
        status = channel_request(&channel, ZPKA_IOC_COLLECT, &request);
    if (status != ZPKA_OK)
        return status;
    struct pending_job job = handle_take_job(device, request.result.tag);

    if (job.used) {
        completion->context = job.context;
        completion->status = status_of_result(&request.result, job.operation);
        completion->cycles = request.result.cycles;
        if (completion->status == ZPKA_OK) {
            if (job.length)
                memcpy(job.result, padded + sizeof padded - job.length, job.length);
            finish_result(job.operation, job.result);
            count_hardware_job(completion->cycles);
        }
    }
    explicit_bzero(padded, sizeof padded);
    return job.used ? ZPKA_OK : ZPKA_ERR_NO_JOBS;
}

enum zpka_status zpka_get_poll_fd(struct zpka_device *device, int *fd)
{
    struct channel channel;
    enum zpka_status status = fd ? handle_channel(device, QUEUE, &channel) : ZPKA_ERR_ARGUMENT;

    return status == ZPKA_OK ? channel_poll_fd(&channel, fd) : status;
}
