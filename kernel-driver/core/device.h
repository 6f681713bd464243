/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* A device and its clients. Unless it says otherwise, a function is called with the lock held. */
#ifndef PKA_DEVICE_H
#define PKA_DEVICE_H

#include "job.h"
#include "registers.h"

#define PKA_MAX_UNITS 17
static_assert(BIT(PKA_MAX_UNITS) - 1 == ZPKA__DONE__UNITS_bm);

/* Twice what the slowest unit takes. */
#define PKA_WIPE_CYCLES 8400

/**
 * struct pka_slot - what a unit is running; a pair of lanes uses the even one's
 * @job: the job, or NULL
 * @deadline_ns: when to look at the unit if no interrupt has come
 * @cycles_seen: its cycle count at the last such look
 */
struct pka_slot {
	struct pka_job *job;
	u64 deadline_ns;
	u32 cycles_seen;
};

/**
 * struct pka_device - the core's part of a device; the host zeroes it
 * @info: the units and limits, fixed from pka_device_probe() on; its offline field is not used
 * @rns: the RNS unit, fixed likewise
 * @counters: the totals; its timer field is not used
 * @cycle_ns: the clock's period, rounded up
 * @gone: the registers must not be touched again
 * @paused: start no client's job
 * @selected: the `selected` register, to spare writes
 * @busy: a bit for each unit that holds a job
 * @offline: a bit for each unit that failed its self-test
 * @alarm_ns: when the host's alarm is due; 0 if it is not set
 * @jobs: how many are in memory, over all clients
 * @room: woken when a job goes while there are ZPKA_IOC_MAX_JOBS or more
 * @clients: all of them, the one served longest ago first
 * @idle: woken when @busy falls to 0
 * @slots: by unit
 */
struct pka_device {
	struct zpka_ioc_info info;
	struct zpka_ioc_rns_info rns;
	struct zpka_ioc_counters counters;
	u32 cycle_ns;
	bool gone;
	bool paused;
	u32 selected;
	u32 busy;
	u32 offline;
	u64 alarm_ns;
	u32 jobs;
	wait_queue_head_t room;
	struct list_head clients;
	wait_queue_head_t idle;
	struct pka_slot slots[PKA_MAX_UNITS];
};

/**
 * struct pka_client - an open descriptor, or all the callers inside the kernel
 * @pka: its device
 * @memory: where its buffers are
 * @link: among the device's clients
 * @queue: its jobs that wait for a unit, oldest first
 * @ended: its jobs that wait to be collected
 * @pending: the jobs that it has submitted and not collected
 * @run_jobs: its jobs in memory whose caller waits for them
 * @submitted_jobs: its other jobs in memory: @pending, and those being copied in or out
 * @changed: woken when @ended grows, @pending falls or the device goes
 */
struct pka_client {
	struct pka_device *pka;
	enum pka_memory memory;
	struct list_head link;
	struct list_head queue;
	struct list_head ended;
	u32 pending;
	u32 run_jobs;
	u32 submitted_jobs;
	wait_queue_head_t changed;
};

static inline u32 pka_lane_mask(const struct pka_device *pka)
{
	return BIT(pka->info.lanes) - 1;
}

static inline u32 pka_mpl_mask(const struct pka_device *pka)
{
	return pka->info.mpl_digit_bits ? BIT(pka->info.lanes) : 0;
}

static inline u32 pka_rns_mask(const struct pka_device *pka)
{
	return pka->rns.rowers ? BIT(pka->info.lanes + !!pka->info.mpl_digit_bits) : 0;
}

static inline bool pka_unit_is_rns(const struct pka_device *pka, unsigned int unit)
{
	return pka_rns_mask(pka) == BIT(unit);
}

static inline u32 pka_unit_mask(const struct pka_device *pka)
{
	return pka_lane_mask(pka) | pka_mpl_mask(pka) | pka_rns_mask(pka);
}

static inline bool pka_client_is_kernel(const struct pka_client *client)
{
	return client->memory == PKA_KERNEL_MEMORY;
}

static inline enum pka_sleep pka_client_sleep_mode(const struct pka_client *client)
{
	return pka_client_is_kernel(client) ? PKA_SLEEP_KILLABLE_UNFROZEN : PKA_SLEEP_KILLABLE;
}

/* Reads the units' description. With another bitstream the device is gone: -ENODEV. */
int pka_device_probe(struct pka_device *pka, unsigned long clock_hz);

/* Wipes and self-tests every unit, by interrupt, and lets jobs run. Returns -EIO if one fails. */
int pka_device_start(struct pka_device *pka);

/* Waits for the running jobs and holds the others back, but for the kernel's: those end offline. */
void pka_device_suspend(struct pka_device *pka);

/* As pka_device_start(), but with another bitstream the device is gone: -ENODEV. */
int pka_device_resume(struct pka_device *pka);

/* Wipes the units, ends every job and leaves the device gone. */
void pka_device_stop(struct pka_device *pka);

/* The host calls these without the lock. */

int pka_device_counters(struct pka_device *pka, struct zpka_ioc_counters *counters);
void pka_client_open(struct pka_client *client, struct pka_device *pka);
void pka_client_open_kernel(struct pka_client *client, struct pka_device *pka);
void pka_client_close(struct pka_client *client);
long pka_client_ioctl(struct pka_client *client, unsigned int request, void __user *argument);

/* ZPKA_IOC_RUN, for a request that is itself in the kernel's memory. Sets its result. */
int pka_client_run(struct pka_client *client, struct zpka_ioc_job *request);

#endif
