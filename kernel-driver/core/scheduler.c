// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Follows the running jobs to their end, and recovers the units that do not get there. */

#include "rns.h"
#include "scheduler.h"
#include "selftest.h"
#include "unit.h"

static u32 units_held(const struct pka_job *job, unsigned int unit)
{
	return (job->joined ? 3U : 1U) << unit;
}

static void watch(struct pka_device *pka, u64 deadline_ns)
{
	/* An early alarm costs less than moving it for every job. */
	if (pka->alarm_ns && pka->alarm_ns <= deadline_ns)
		return;

	pka->alarm_ns = deadline_ns;
	pka_set_alarm(pka, deadline_ns);
}

static void set_deadline(struct pka_device *pka, unsigned int unit)
{
	struct pka_slot *slot = &pka->slots[unit];
	u64 cycles_left = pka_job_budget(pka, slot->job, unit) - slot->cycles_seen;

	/* A unit counts nothing until the last job's wipe is over, and would look stuck. */
	if (!slot->cycles_seen)
		cycles_left = max_t(u64, cycles_left, PKA_WIPE_CYCLES);

	slot->deadline_ns = pka_now_ns(pka) + cycles_left * pka->cycle_ns;
	watch(pka, slot->deadline_ns);
}

void pka_scheduler_start(struct pka_device *pka, unsigned int unit, struct pka_job *job)
{
	pka->slots[unit] = (struct pka_slot) { .job = job };
	pka->busy |= units_held(job, unit);
	if (job == &pka_selftest && pka_unit_is_rns(pka, unit))
		pka_rns_start_selftest(pka, unit);
	else
		pka_unit_start(pka, unit, job);
	set_deadline(pka, unit);
}

struct pka_job *pka_scheduler_vacate(struct pka_device *pka, unsigned int unit)
{
	struct pka_job *job = pka->slots[unit].job;

	if (!pka->gone)
		pka_unit_clear(pka, unit);

	pka->slots[unit].job = NULL;
	pka->busy &= ~units_held(job, unit);
	if (!pka->busy)
		wake_up_all(&pka->idle);

	return job;
}

static void take_offline(struct pka_device *pka, unsigned int unit)
{
	pka_warn(pka, unit, "failed its self-test and is offline");
	pka->offline |= BIT(unit);
	pka_write(pka, PKA_REG(IRQ_ENABLE), pka_unit_mask(pka) & ~pka->offline);
	pka_queue_end_stranded(pka);
}

void pka_scheduler_test(struct pka_device *pka, unsigned long units)
{
	unsigned int unit;

	for_each_set_bit(unit, &units, PKA_MAX_UNITS) {
		/* One that ignored `clear` would ignore the job, and still show its old outcome. */
		if (pka_unit_is_free(pka, unit))
			pka_scheduler_start(pka, unit, &pka_selftest);
		else
			take_offline(pka, unit);
	}
}

static void finish_selftest(struct pka_device *pka, unsigned int unit, enum zpka_ioc_status status)
{
	bool passed = status == ZPKA_IOC_OK && pka_selftest_passed(pka, unit);

	pka_scheduler_vacate(pka, unit);
	if (!passed)
		take_offline(pka, unit);
}

/* The job that would get this unit next anyway, if it can use the key that is there. */
static struct pka_job *find_heir(struct pka_device *pka, unsigned int unit)
{
	struct pka_job *job = pka->slots[unit].job;
	struct pka_job *next;
	unsigned int place;

	if (pka->info.version_minor < pka_crt_again.since)
		return NULL;

	next = pka_queue_next(pka, pka->busy & ~units_held(job, unit), &place);
	return next && place == unit && pka_job_has_key_of(job, next) ? next : NULL;
}

static void hand_over(struct pka_device *pka, unsigned int unit, struct pka_job *heir)
{
	pka_queue_take(heir);
	pka->slots[unit] = (struct pka_slot) { .job = heir };
	pka_unit_start_again(pka, unit, heir);
	set_deadline(pka, unit);
}

static void finish_job(struct pka_device *pka, unsigned int unit, enum zpka_ioc_status status)
{
	struct pka_job *job = pka->slots[unit].job;
	/* Before the answer takes the key's place. */
	struct pka_job *heir = find_heir(pka, unit);

	job->result.unit = unit;
	job->result.cycles = pka_unit_cycles(pka, unit);
	if (status == ZPKA_IOC_OK)
		status = pka_unit_receive(pka, unit, pka_job_answer(job));

	if (heir && status == ZPKA_IOC_OK)
		hand_over(pka, unit, heir);
	else
		pka_scheduler_vacate(pka, unit);

	if (status == ZPKA_IOC_TIMEOUT || status == ZPKA_IOC_DEVICE_FAULT) {
		pka_warn(pka, unit, status == ZPKA_IOC_TIMEOUT ? "timed out" : "refused a job");
		pka->counters.resets++;
		pka_scheduler_test(pka, units_held(job, unit));
	}

	pka_queue_end(job, status);
}

static void finish(struct pka_device *pka, unsigned int unit, enum zpka_ioc_status status)
{
	if (pka->slots[unit].job == &pka_selftest)
		finish_selftest(pka, unit, status);
	else
		finish_job(pka, unit, status);

	pka_queue_dispatch(pka);
	if (BIT(unit) & pka_mpl_mask(pka))
		pka_shortcut_last_to_mpl(pka);
}

/* The unit's status decides, so a late or doubled interrupt cannot end the next job. */
static bool finish_if_done(struct pka_device *pka, unsigned int unit)
{
	enum zpka_ioc_status status;

	if (!pka->slots[unit].job || !pka_unit_is_done(pka, unit, &status))
		return false;

	finish(pka, unit, status);
	return true;
}

bool pka_scheduler_interrupt(struct pka_device *pka)
{
	bool handled = false;
	unsigned long done;
	unsigned int unit;

	if (pka->gone)
		return false;

	done = pka_read(pka, PKA_REG(DONE));
	for_each_set_bit(unit, &done, PKA_MAX_UNITS)
		handled |= finish_if_done(pka, unit);

	return handled;
}

static void check_overdue(struct pka_device *pka, unsigned int unit)
{
	struct pka_slot *slot = &pka->slots[unit];
	u32 cycles;

	/* Its interrupt may have been lost. */
	if (finish_if_done(pka, unit))
		return;

	/* A fabric that is slower than its clock says, as a simulated one is, gets its cycles. */
	cycles = pka_unit_cycles(pka, unit);
	if (cycles > slot->cycles_seen && cycles < pka_job_budget(pka, slot->job, unit)) {
		slot->cycles_seen = cycles;
		set_deadline(pka, unit);
	} else if (slot->job->operation == ZPKA_IOC_USER && cycles >= slot->job->allowed_cycles) {
		/* The unit still counts, so the job's own code is at fault. */
		finish(pka, unit, ZPKA_IOC_OVERRUN);
	} else {
		finish(pka, unit, ZPKA_IOC_TIMEOUT);
	}
}

void pka_scheduler_alarm(struct pka_device *pka)
{
	pka->alarm_ns = 0;
	for (unsigned int unit = 0; unit < PKA_MAX_UNITS; unit++) {
		const struct pka_slot *slot = &pka->slots[unit];

		if (!slot->job)
			continue;

		if (slot->deadline_ns <= pka_now_ns(pka))
			check_overdue(pka, unit);
		else
			watch(pka, slot->deadline_ns);
	}
}
