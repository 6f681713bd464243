/* SPDX-License-Identifier: MIT */
/*
 * The one device handle that all keys and threads share. Each call opens it if need be; while the
 * device is missing that is tried once a second, and the calls give the reason.
 */
#ifndef ZPKA_OPENSSL_DEVICE_H
#define ZPKA_OPENSSL_DEVICE_H

#include <zpka.h>

#include "job.h"

/* Call this early, before a server drops its privileges. */
void device_open(void);

/* The handle closes once the jobs that are running have ended. */
void device_close(void);

/* Hardens the device for the rest of the process, unless `setting` is 0, no, off or false. */
void device_harden(const char *setting);

enum zpka_status device_describe(struct zpka_info *info);

/* ZPKA_OK, or why not. */
enum zpka_status device_has_curves(void);

enum zpka_status device_run(const struct job *job);

#endif
