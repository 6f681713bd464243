/* SPDX-License-Identifier: MIT */
#include "selftest.h"

#include <string.h>

#include "zpka_ioctl.h"

static enum zpka_status submit(struct zpka_device *device, const struct question *question,
                               uint8_t *result)
{
    if (question->rsa)
        return zpka_submit_rsa_private(device, question->rsa, question->input, result, result);
    if (question->ec)
        return zpka_submit_ec(device, question->ec, result, result);
    if (question->rns_ec)
        return zpka_submit_rns_ec(device, question->rns_ec, result, result);
    return zpka_submit_modexp(device, question->modexp, result, result);
}

static enum zpka_status collect(struct zpka_device *device, const struct question *question)
{
    struct zpka_number answer = question->answer;
    struct zpka_completion done;
    enum zpka_status status = zpka_collect(device, true, &done);

    if (status == ZPKA_OK &&
        (done.status != question->status ||
         (answer.length && memcmp(done.context, answer.bytes, answer.length) != 0)))
        return ZPKA_ERR_HARDWARE;
    return status;
}

enum zpka_status ask_copies(struct zpka_device *device, uint32_t copies, struct question question)
{
    uint8_t results[ZPKA_IOC_MAX_PENDING][ZPKA_EC_MAX_RESULT] = {0};
    enum zpka_status status = ZPKA_OK;

    for (uint32_t i = 0; i < copies && i < ZPKA_IOC_MAX_PENDING && status == ZPKA_OK; i++)
        status = submit(device, &question, results[i]);
    /* Other clients' jobs can leave room for only one. */
    if (status == ZPKA_ERR_QUEUE_FULL)
        status = ZPKA_OK;
    while (status == ZPKA_OK)
        status = collect(device, &question);
    return status == ZPKA_ERR_NO_JOBS ? ZPKA_OK : status;
}

enum zpka_status zpka_selftest(struct zpka_device *device)
{
    struct zpka_device *own; /* keeps the caller's pending jobs apart */
    struct zpka_info info;
    enum zpka_status status = zpka_get_info(device, &info);

    if (status == ZPKA_OK)
        status = info.offline_units ? ZPKA_ERR_HARDWARE : zpka_clone(device, &own);
    if (status != ZPKA_OK)
        return status;
    status = test_integers(own, &info);
    if (status == ZPKA_OK && zpka_has_curves(own))
        status = test_curves(own, info.lanes);
    if (status == ZPKA_OK)
        status = test_rns(own);
    zpka_close(own);
    return status;
}
