// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * A signature check between RSA private operations holds up a whole pair of lanes, and costs them
 * their key. These are its two ways past the queue, on units that would stand idle.
 */

#include "scheduler.h"

/* With longer exponents, the two units' budgets no longer err by the same factor. */
#define MAX_EXPONENT_BITS 32

static bool suits_mpl(const struct pka_device *pka, const struct pka_job *job)
{
	return job->any_unit && job->operation == ZPKA_IOC_MODEXP_PUBLIC &&
	       job->operands[ZPKA_IOC_EXPONENT].bits <= MAX_EXPONENT_BITS &&
	       job->operands[ZPKA_IOC_MODULUS].bits <= pka->info.mpl_max_bits &&
	       job->operands[ZPKA_IOC_INPUT].bits <= pka->info.mpl_max_bits;
}

/* The cycles for which a job holds a pair of lanes, if it is an RSA one. */
static u64 rsa_budget(const struct pka_device *pka, const struct pka_job *job)
{
	if (!job || !job->joined || job->operation == ZPKA_IOC_USER)
		return 0;

	return pka_job_budget(pka, job, 0);
}

/*
 * Whether RSA jobs fill every pair so long: the running ones, the client's own, and the next of
 * each other client. So another client's flood counts as one job, as it does in the turns.
 */
static bool lanes_are_booked(const struct pka_client *asking, u64 cycles)
{
	struct pka_device *pka = asking->pka;
	u64 filled = 0, full = cycles * (pka->info.lanes / 2);
	struct pka_client *client;
	struct pka_job *job;

	/* However long a job is, it fills only one pair. */
	for (unsigned int lane = 0; lane < pka->info.lanes; lane += 2)
		filled += min(rsa_budget(pka, pka->slots[lane].job), cycles);

	list_for_each_entry(client, &pka->clients, link) {
		list_for_each_entry(job, &client->queue, link) {
			filled += min(rsa_budget(pka, job), cycles);
			if (filled >= full)
				return true;
			if (client != asking)
				break;
		}
	}

	return false;
}

/* The client keeps its turn, which an earlier job may be waiting for. */
static void start_out_of_turn(struct pka_device *pka, unsigned int unit, struct pka_job *job)
{
	list_del(&job->link);
	pka_scheduler_start(pka, unit, job);
}

/* It takes nine times as long as a lane does. */
void pka_shortcut_to_mpl(struct pka_device *pka, struct pka_job *job)
{
	u32 idle = pka_mpl_mask(pka) & ~pka->busy & ~pka->offline;

	if (!idle || pka->info.lanes < 2 || pka->paused || !suits_mpl(pka, job) ||
	    !lanes_are_booked(job->client, pka_job_budget(pka, job, __ffs(idle))))
		return;

	start_out_of_turn(pka, __ffs(idle), job);
}

void pka_shortcut_last_to_mpl(struct pka_device *pka)
{
	struct pka_job *job, *last = NULL;
	struct pka_client *client;

	list_for_each_entry(client, &pka->clients, link) {
		list_for_each_entry(job, &client->queue, link) {
			if (suits_mpl(pka, job))
				last = job;
		}
	}

	if (last)
		pka_shortcut_to_mpl(pka, last);
}

void pka_shortcut_beside(struct pka_device *pka, unsigned int unit)
{
	const struct pka_job *started = pka->slots[unit].job;
	u32 idle = BIT(unit ^ 1) & started->units & ~pka->busy & ~pka->offline;
	struct pka_client *client;
	struct pka_job *job;
	u64 budget;

	if (!idle || started->operation != ZPKA_IOC_MODEXP_PUBLIC)
		return;

	budget = pka_job_budget(pka, started, unit);
	list_for_each_entry(client, &pka->clients, link) {
		list_for_each_entry(job, &client->queue, link) {
			if (job->operation == ZPKA_IOC_MODEXP_PUBLIC && job->units & idle &&
			    pka_job_budget(pka, job, unit) <= budget) {
				start_out_of_turn(pka, unit ^ 1, job);
				return;
			}
		}
	}
}
