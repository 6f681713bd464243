/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * What the core needs from its host: the kernel module, or libzpka's simulator, which imitates the
 * few kernel interfaces that the core uses.
 */
#ifndef PKA_HOST_H
#define PKA_HOST_H

#ifdef __KERNEL__
#include <linux/bitfield.h>
#include <linux/bitops.h>
#include <linux/errno.h>
#include <linux/list.h>
#include <linux/math.h>
#include <linux/minmax.h>
#include <linux/random.h>
#include <linux/slab.h>
#include <linux/string.h>
#include <linux/time64.h>
#include <linux/uaccess.h>
#include <linux/wait.h>

/* Marks a condition on secrets that the caller is told anyway, and so may pick a branch. */
#define pka_verdict(condition) (condition)
#else
#include "sim_kernel.h"
#endif

#include "zpka_ioctl.h"

struct pka_device;

/* One lock covers a device, its clients, its queued jobs and its registers. */
void pka_lock(struct pka_device *pka);
void pka_unlock(struct pka_device *pka);

/* The rest is called with the lock held. */

u32 pka_read(struct pka_device *pka, u32 offset);
void pka_write(struct pka_device *pka, u32 offset, u32 value);

enum pka_sleep {
	PKA_SLEEP_INTERRUPTIBLE,
	PKA_SLEEP_KILLABLE,
	/* For a caller that may hold locks, with which it must not be frozen. */
	PKA_SLEEP_KILLABLE_UNFROZEN,
	PKA_SLEEP_UNINTERRUPTIBLE,
};

/* Drops the lock and sleeps on @event; may wake early. Returns 0, or an error after a signal. */
int pka_sleep(struct pka_device *pka, wait_queue_head_t *event, enum pka_sleep how);

u64 pka_now_ns(struct pka_device *pka);

/* Has pka_scheduler_alarm() called once at @when_ns or later, in place of any earlier request. */
void pka_set_alarm(struct pka_device *pka, u64 when_ns);

void pka_warn(struct pka_device *pka, unsigned int unit, const char *trouble);

#endif
