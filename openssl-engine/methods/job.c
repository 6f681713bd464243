// SPDX-License-Identifier: MIT

#include "job.h"

#include <poll.h>

#include <openssl/async.h>

/*
 * Under ASYNC_block_pause() a pause returns at once, and looks like a program that resumes its job
 * too early. After this many of either, the job naps rather than spin.
 */
#define RESUMES_BEFORE_NAPPING 16
#define NAP_MILLISECONDS 1

/* Its address marks this module's entry in a wait context. */
static const char wait_key;

static enum zpka_status run_asleep(struct zpka_device *device, const struct job *job)
{
    if (job->modexp)
        return zpka_modexp(device, job->modexp, job->result, NULL);
    if (job->ec)
        return zpka_ec(device, job->ec, job->result, NULL);
    return zpka_rsa_private(device, job->rsa_key, job->rsa_input, job->result, NULL);
}

static enum zpka_status submit(struct zpka_device *queue, const struct job *job)
{
    if (job->modexp)
        return zpka_submit_modexp(queue, job->modexp, job->result, NULL);
    if (job->ec)
        return zpka_submit_ec(queue, job->ec, job->result, NULL);
    return zpka_submit_rsa_private(queue, job->rsa_key, job->rsa_input, job->result, NULL);
}

static void close_queue(ASYNC_WAIT_CTX *, const void *, OSSL_ASYNC_FD, void *queue)
{
    zpka_close(queue);
}

static void drop_queue(ASYNC_WAIT_CTX *waiter, struct zpka_device *queue)
{
    ASYNC_WAIT_CTX_clear_fd(waiter, &wait_key);
    zpka_close(queue);
}

/*
 * Each wait context has a queue of its own, so that its descriptor is readable just when its job
 * has ended. On a shared one a job could collect another's result, and leave that one asleep.
 */
static struct zpka_device *queue_of(ASYNC_WAIT_CTX *waiter, struct zpka_device *device)
{
    struct zpka_device *queue;
    void *kept;
    int known_fd, fd;

    if (ASYNC_WAIT_CTX_get_fd(waiter, &wait_key, &known_fd, &kept)) {
        /* A fork may have changed the descriptor. */
        if (zpka_get_poll_fd(kept, &fd) == ZPKA_OK && fd == known_fd)
            return kept;
        drop_queue(waiter, kept);
    }
    if (zpka_clone(device, &queue) != ZPKA_OK)
        return NULL;
    if (zpka_get_poll_fd(queue, &fd) == ZPKA_OK &&
        ASYNC_WAIT_CTX_set_wait_fd(waiter, &wait_key, fd, queue, close_queue))
        return queue;
    zpka_close(queue);
    return NULL;
}

static void nap(struct zpka_device *queue)
{
    struct pollfd ended = {.events = POLLIN};

    if (zpka_get_poll_fd(queue, &ended.fd) == ZPKA_OK)
        poll(&ended, 1, NAP_MILLISECONDS);
}

static enum zpka_status run_paused(struct zpka_device *queue, const struct job *job)
{
    struct zpka_completion completion;
    enum zpka_status status = submit(queue, job);

    if (status != ZPKA_OK)
        return status;
    /* A program may resume a job at any time. */
    for (unsigned resumes = 1;; resumes++) {
        bool cannot_pause = !ASYNC_pause_job();

        if (resumes > RESUMES_BEFORE_NAPPING)
            nap(queue);
        status = zpka_collect(queue, cannot_pause, &completion);
        if (status != ZPKA_ERR_NOT_READY)
            break;
    }
    return status == ZPKA_OK ? completion.status : status;
}

enum zpka_status job_run(struct zpka_device *device, const struct job *job)
{
    ASYNC_JOB *async = job->inside_blinding ? NULL : ASYNC_get_current_job();
    ASYNC_WAIT_CTX *waiter = async ? ASYNC_get_wait_ctx(async) : NULL;
    struct zpka_device *queue = waiter ? queue_of(waiter, device) : NULL;

    if (!queue)
        return run_asleep(device, job);

    enum zpka_status status = run_paused(queue, job);
    /* Closing cancels a job that is still pending, whose result would have nowhere to go. */
    if (status != ZPKA_OK && status != ZPKA_ERR_BAD_SIGNATURE)
        drop_queue(waiter, queue);
    return status;
}
