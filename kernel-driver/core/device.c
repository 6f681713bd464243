// SPDX-License-Identifier: GPL-2.0 OR MIT
/* A device's life: identify, self-test, suspend, resume, stop. */

#include "rns.h"
#include "scheduler.h"
#include "unit.h"

static bool is_usable(const struct zpka_ioc_info *info, const struct zpka_ioc_rns_info *rns)
{
	if (info->lanes % 2 || info->lanes + !!info->mpl_digit_bits + !!rns->rowers > PKA_MAX_UNITS)
		return false;

	return info->lanes ? info->coprocessor_max_bits : info->mpl_digit_bits || rns->rowers;
}

static int identify(struct pka_device *pka, struct zpka_ioc_info *info,
		    struct zpka_ioc_rns_info *rns)
{
	u32 version, coprocessor, mpl;

	if (pka_read(pka, PKA_REG(ID)) != ZPKA__ID__MAGIC_reset)
		return -ENODEV;

	version = pka_read(pka, PKA_REG(VERSION));
	info->version_major = PKA_GET(VERSION__MAJOR, version);
	info->version_minor = PKA_GET(VERSION__MINOR, version);
	if (info->version_major != ZPKA__VERSION__MAJOR_reset)
		return -ENODEV;

	coprocessor = pka_read(pka, PKA_REG(COPROCESSOR));
	info->lanes = PKA_GET(COPROCESSOR__LANES, coprocessor);
	info->cells = PKA_GET(COPROCESSOR__CELLS, coprocessor);
	info->coprocessor_max_bits = PKA_GET(COPROCESSOR__MAX_BITS, coprocessor);

	mpl = pka_read(pka, PKA_REG(MPL));
	info->mpl_digit_bits = PKA_GET(MPL__DIGIT_BITS, mpl);
	info->mpl_max_bits = PKA_GET(MPL__MAX_BITS, mpl);

	pka_rns_identify(pka, rns);
	return is_usable(info, rns) ? 0 : -ENODEV;
}

int pka_device_probe(struct pka_device *pka, unsigned long clock_hz)
{
	int error;

	INIT_LIST_HEAD(&pka->clients);
	init_waitqueue_head(&pka->idle);
	init_waitqueue_head(&pka->room);
	pka->info.clock_hz = clock_hz;
	pka->cycle_ns = DIV_ROUND_UP(NSEC_PER_SEC, clock_hz);
	pka->paused = true;

	error = identify(pka, &pka->info, &pka->rns);
	if (error) {
		pka->gone = true;
		return error;
	}

	/* An earlier kernel may have left the line high. */
	pka_write(pka, PKA_REG(IRQ_ENABLE), 0);
	return 0;
}

/* Deadlines bound this wait. */
static void wait_until_idle(struct pka_device *pka)
{
	while (pka->busy && !pka->gone)
		pka_sleep(pka, &pka->idle, PKA_SLEEP_UNINTERRUPTIBLE);
}

int pka_device_start(struct pka_device *pka)
{
	unsigned long units = pka_unit_mask(pka);
	unsigned int unit;

	pka->selected = PKA_MAX_UNITS;
	pka->offline = 0;
	for_each_set_bit(unit, &units, PKA_MAX_UNITS)
		pka_unit_clear(pka, unit);

	pka_write(pka, PKA_REG(IRQ_ENABLE), units);
	pka_scheduler_test(pka, units);
	wait_until_idle(pka);

	pka->paused = false;
	pka_queue_dispatch(pka);
	return pka->offline || pka->gone ? -EIO : 0;
}

void pka_device_suspend(struct pka_device *pka)
{
	pka->paused = true;
	pka_queue_end_stranded(pka);
	wait_until_idle(pka);
	if (!pka->gone)
		pka_write(pka, PKA_REG(IRQ_ENABLE), 0);
}

int pka_device_resume(struct pka_device *pka)
{
	struct zpka_ioc_info info = { .clock_hz = pka->info.clock_hz };
	struct zpka_ioc_rns_info rns = {};

	if (identify(pka, &info, &rns) || memcmp(&info, &pka->info, sizeof(info)) ||
	    memcmp(&rns, &pka->rns, sizeof(rns))) {
		pka->gone = true;
		pka_device_stop(pka);
		return -ENODEV;
	}

	return pka_device_start(pka);
}

void pka_device_stop(struct pka_device *pka)
{
	struct pka_client *client;

	if (!pka->gone)
		pka_write(pka, PKA_REG(IRQ_ENABLE), 0);

	for (unsigned int unit = 0; unit < PKA_MAX_UNITS; unit++) {
		struct pka_job *job = pka->slots[unit].job;

		if (job && pka_scheduler_vacate(pka, unit)->client)
			pka_queue_end(job, ZPKA_IOC_OFFLINE);
	}

	pka->gone = true;
	pka->offline = pka_unit_mask(pka);
	pka_queue_end_stranded(pka);
	wake_up_all(&pka->room);
	list_for_each_entry(client, &pka->clients, link)
		wake_up_all(&client->changed);
}

int pka_device_counters(struct pka_device *pka, struct zpka_ioc_counters *counters)
{
	int error = -ENODEV;

	pka_lock(pka);
	if (!pka->gone) {
		*counters = pka->counters;
		counters->timer = pka_read(pka, PKA_REG(TIMER));
		error = 0;
	}
	pka_unlock(pka);

	return error;
}
