/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The kernel's side of a device. */
#ifndef PKA_DRIVER_H
#define PKA_DRIVER_H

#include <linux/interrupt.h>
#include <linux/kref.h>
#include <linux/miscdevice.h>
#include <linux/mutex.h>
#include <linux/workqueue.h>

#include "device.h"

/**
 * struct pka_host - a device, which outlives its unbinding while descriptors are open
 * @pka: the core's part
 * @refs: one for the binding, each descriptor and each call of the crypto API
 * @lock: taken by pka_lock()
 * @dev: for messages; valid until the device is gone
 * @regs: valid until the device is gone
 * @alarm: the deadline timer
 * @misc: the node in /dev
 * @id: the node's number
 * @descriptors: how many are open
 * @kernel_client: the crypto API's; it holds no job between calls, so it needs no closing
 * @crypto_link: among the devices that serve the crypto API
 */
struct pka_host {
	struct pka_device pka;
	struct kref refs;
	struct mutex lock; /* covers the core's part and the registers */
	struct device *dev;
	void __iomem *regs;
	struct delayed_work alarm;
	struct miscdevice misc;
	int id;
	atomic_t descriptors;
	struct pka_client kernel_client;
	struct list_head crypto_link;
};

static inline struct pka_host *pka_host_of(struct pka_device *pka)
{
	return container_of(pka, struct pka_host, pka);
}

static inline struct pka_host *pka_host_of_misc(struct miscdevice *misc)
{
	return container_of(misc, struct pka_host, misc);
}

/* Returns a host with one reference, or NULL. */
struct pka_host *pka_host_create(struct device *dev);
void pka_host_put(struct pka_host *host);

/* The threaded handler, for a host. */
irqreturn_t pka_host_interrupt(int irq, void *data);

extern const struct file_operations pka_file_operations;
extern const struct attribute_group *pka_sysfs_groups[];

#endif
