/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * Caps the jobs that a device holds, and so their memory. A job is counted from before it is
 * allocated until after it is freed. A client always gets one job of each kind, so others that
 * hoard jobs can slow it but cannot shut it out.
 */
#ifndef PKA_QUOTA_H
#define PKA_QUOTA_H

#include "device.h"

/* Called with the lock held, unlike the rest. */
bool pka_quota_allows_submit(const struct pka_client *client);

/* Returns -EAGAIN at the cap. */
int pka_quota_take_submitted(struct pka_client *client);
void pka_quota_release_submitted(struct pka_client *client);

/* Sleeps at the cap. Fails after a fatal signal, or if the device goes. */
int pka_quota_await_run(struct pka_client *client);
void pka_quota_release_run(struct pka_client *client);

/* For a client that is closed. */
void pka_quota_release_all(struct pka_client *client);

#endif
