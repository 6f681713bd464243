// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Chooses which job runs next, and where.
 *
 * Clients take turns, and each one's jobs go in order. A job that finds no place keeps later ones
 * off its kind of unit, so single-lane jobs cannot starve one that needs a pair.
 */

#include "scheduler.h"

#define EVEN_LANES 0x55555555U

/* The even lanes that are in @lanes together with their neighbour. */
static u32 whole_pairs(u32 lanes)
{
	return lanes & (lanes >> 1) & EVEN_LANES;
}

/* The best places for the job among the units in @free. */
static u32 places(const struct pka_job *job, u32 free)
{
	u32 units = free & job->units;
	u32 pairs = whole_pairs(units);
	u32 lone = units & ~(pairs | pairs << 1);

	if (job->joined)
		return pairs;

	/* Break into a pair only when no lone lane is left. */
	return lone ? lone : units;
}

static bool is_stranded(const struct pka_device *pka, const struct pka_job *job)
{
	/* Another driver's suspend or resume may be waiting for a job of the kernel's. */
	if (pka->paused && pka_client_is_kernel(job->client))
		return true;

	return !places(job, ~pka->offline);
}

struct pka_job *pka_queue_next(struct pka_device *pka, u32 busy, unsigned int *unit)
{
	u32 free = pka_unit_mask(pka) & ~busy & ~pka->offline;
	struct pka_client *client;
	struct pka_job *job;

	if (pka->paused)
		return NULL;

	list_for_each_entry(client, &pka->clients, link) {
		list_for_each_entry(job, &client->queue, link) {
			u32 units = places(job, free);

			if (units) {
				*unit = __ffs(units);
				return job;
			}

			free &= ~job->units;
			if (!free)
				return NULL;
		}
	}

	return NULL;
}

void pka_queue_take(struct pka_job *job)
{
	list_del(&job->link);
	list_move_tail(&job->client->link, &job->client->pka->clients);
}

void pka_queue_dispatch(struct pka_device *pka)
{
	unsigned int unit = PKA_MAX_UNITS;
	struct pka_job *job;

	while ((job = pka_queue_next(pka, pka->busy, &unit))) {
		pka_queue_take(job);
		pka_scheduler_start(pka, unit, job);
	}

	if (unit != PKA_MAX_UNITS)
		pka_shortcut_beside(pka, unit);
}

void pka_queue_add(struct pka_client *client, struct pka_job *job)
{
	job->client = client;
	if (is_stranded(client->pka, job)) {
		pka_queue_end(job, ZPKA_IOC_OFFLINE);
		return;
	}

	list_add_tail(&job->link, &client->queue);
	pka_shortcut_to_mpl(client->pka, job);
	pka_queue_dispatch(client->pka);
}

void pka_queue_end_stranded(struct pka_device *pka)
{
	struct pka_client *client;
	struct pka_job *job, *next;

	list_for_each_entry(client, &pka->clients, link) {
		list_for_each_entry_safe(job, next, &client->queue, link) {
			if (is_stranded(pka, job)) {
				list_del(&job->link);
				pka_queue_end(job, ZPKA_IOC_OFFLINE);
			}
		}
	}
}

void pka_queue_end(struct pka_job *job, enum zpka_ioc_status status)
{
	struct pka_client *client = job->client;
	struct zpka_ioc_counters *counters = &client->pka->counters;

	if (status == ZPKA_IOC_OK) {
		counters->jobs++;
		counters->cycles += job->result.cycles;
	} else {
		counters->failures++;
		counters->timeouts += status == ZPKA_IOC_TIMEOUT;
	}

	job->result.status = status;
	job->ended = true;
	if (job->waiter) {
		wake_up_all(job->waiter);
	} else {
		list_add_tail(&job->link, &client->ended);
		wake_up_all(&client->changed);
	}
}
