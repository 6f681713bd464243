/* SPDX-License-Identifier: MIT */
/* What a device says about itself. */
#include "handle.h"
#include "zpka_ioctl.h"

static enum zpka_status ask(struct zpka_device *device, unsigned long request, void *answer)
{
    struct channel channel;
    enum zpka_status status = handle_channel(device, SHARED, &channel);

    return status == ZPKA_OK ? channel_request(&channel, request, answer) : status;
}

enum zpka_status zpka_get_info(struct zpka_device *device, struct zpka_info *info)
{
    struct zpka_ioc_info answer;
    enum zpka_status status = info ? ask(device, ZPKA_IOC_INFO, &answer) : ZPKA_ERR_ARGUMENT;

    if (status != ZPKA_OK)
        return status;
    *info = (struct zpka_info){
        .version_major = answer.version_major,
        .version_minor = answer.version_minor,
        .queue_depth = ZPKA_IOC_MAX_PENDING,
        .offline_units = __builtin_popcount(answer.offline),
    };
    if (answer.mpl_digit_bits) {
        info->mpl_digit_bits = answer.mpl_digit_bits;
        info->mpl_max_bits = info->modexp_max_bits = answer.mpl_max_bits;
    }
    if (answer.lanes) {
        info->lanes = answer.lanes;
        info->cells = answer.cells;
        info->coprocessor_max_bits = answer.coprocessor_max_bits;
        info->modexp_max_bits = info->rsa_max_bits = answer.coprocessor_max_bits;
    }
    return ZPKA_OK;
}

enum zpka_status zpka_get_rns_info(struct zpka_device *device, struct zpka_rns_info *info)
{
    struct zpka_ioc_rns_info answer = {0};
    enum zpka_status status = info ? ask(device, ZPKA_IOC_RNS_INFO, &answer) : ZPKA_ERR_ARGUMENT;

    /* A driver that does not know the request offers no such unit. */
    if (status != ZPKA_OK && status != ZPKA_ERR_NOT_ZPKA)
        return status;
    *info = (struct zpka_rns_info){
        .rowers = answer.rowers,
        .channel_bits = answer.channel_bits,
        .max_bits = answer.max_bits,
    };
    for (int place = sizeof answer.prime; place--;) {
        uint8_t byte = answer.prime[place / 4] >> 8 * (place % 4);

        if (byte || info->prime_length)
            info->prime[info->prime_length++] = byte;
    }
    return ZPKA_OK;
}

bool zpka_has_curves(struct zpka_device *device)
{
    struct zpka_info info;

    return zpka_get_info(device, &info) == ZPKA_OK && info.lanes && info.version_minor >= 1;
}

enum zpka_status zpka_get_counters(struct zpka_device *device, struct zpka_counters *counters)
{
    struct zpka_ioc_counters answer;
    enum zpka_status status =
        counters ? ask(device, ZPKA_IOC_COUNTERS, &answer) : ZPKA_ERR_ARGUMENT;

    if (status != ZPKA_OK)
        return status;
    *counters = (struct zpka_counters){
        .jobs = answer.jobs,
        .failures = answer.failures,
        .resets = answer.resets,
        .busy_cycles = answer.cycles,
        .timer = answer.timer,
    };
    return ZPKA_OK;
}
