/* SPDX-License-Identifier: MIT */
/* A handle's state, which outlives forks and closed descriptors. */
#ifndef ZPKA_HANDLE_H
#define ZPKA_HANDLE_H

#include "channel.h"

enum channel_role {
    SHARED, /* for requests that leave nothing behind, so a child of fork may use it too */
    QUEUE,  /* for submitted jobs, which only their own process may collect */
    ROLES,
};

/* Gives an open channel, replacing one that was closed or inherited. Checks `device` for NULL. */
enum zpka_status handle_channel(struct zpka_device *device, enum channel_role role,
                                struct channel *channel);

/* Where a submitted job's outcome goes. */
struct pending_job {
    bool used;
    uint8_t *result;
    size_t length;
    void *context;
    uint32_t operation; /* an enum zpka_ioc_operation */
};

/* Files a job under a tag for the driver to hand back. False if there is no room. */
bool handle_add_job(struct zpka_device *device, struct pending_job job, uint64_t *tag);

/* Takes it out again. It is not `used` if there is none. */
struct pending_job handle_take_job(struct zpka_device *device, uint64_t tag);

#endif
