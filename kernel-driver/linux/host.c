// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Gives the core its lock, bus, sleep and clock, and calls it on the interrupt and the alarm. */

#include <linux/device.h>
#include <linux/io.h>
#include <linux/sched/signal.h>
#include <linux/timekeeping.h>

#include "driver.h"
#include "scheduler.h"

void pka_lock(struct pka_device *pka)
{
	mutex_lock(&pka_host_of(pka)->lock);
}

void pka_unlock(struct pka_device *pka)
{
	/* Complete the relaxed writes before the other processor can take the link. */
	wmb();
	mutex_unlock(&pka_host_of(pka)->lock);
}

/* There is no DMA, so accesses need no order but their own; a barrier each would be slow. */
u32 pka_read(struct pka_device *pka, u32 offset)
{
	return readl_relaxed(pka_host_of(pka)->regs + offset);
}

void pka_write(struct pka_device *pka, u32 offset, u32 value)
{
	writel_relaxed(value, pka_host_of(pka)->regs + offset);
}

int pka_sleep(struct pka_device *pka, wait_queue_head_t *event, enum pka_sleep how)
{
	static const unsigned int states[] = {
		[PKA_SLEEP_INTERRUPTIBLE] = TASK_INTERRUPTIBLE,
		[PKA_SLEEP_KILLABLE] = TASK_KILLABLE | TASK_FREEZABLE,
		[PKA_SLEEP_KILLABLE_UNFROZEN] = TASK_KILLABLE,
		[PKA_SLEEP_UNINTERRUPTIBLE] = TASK_UNINTERRUPTIBLE,
	};
	DEFINE_WAIT(wait);

	if (signal_pending_state(states[how], current))
		return -ERESTARTSYS;

	prepare_to_wait(event, &wait, states[how]);
	pka_unlock(pka);
	schedule();
	finish_wait(event, &wait);
	pka_lock(pka);
	return 0;
}

u64 pka_now_ns(struct pka_device *pka)
{
	return ktime_get_ns();
}

void pka_set_alarm(struct pka_device *pka, u64 when_ns)
{
	s64 delay_ns = max_t(s64, when_ns - ktime_get_ns(), 0);

	mod_delayed_work(system_highpri_wq, &pka_host_of(pka)->alarm,
			 nsecs_to_jiffies(delay_ns) + 1);
}

void pka_warn(struct pka_device *pka, unsigned int unit, const char *trouble)
{
	dev_warn_ratelimited(pka_host_of(pka)->dev, "unit %u %s\n", unit, trouble);
}

irqreturn_t pka_host_interrupt(int irq, void *data)
{
	struct pka_host *host = data;
	bool handled;

	pka_lock(&host->pka);
	handled = pka_scheduler_interrupt(&host->pka);
	pka_unlock(&host->pka);

	return IRQ_RETVAL(handled);
}

static void ring_alarm(struct work_struct *work)
{
	struct pka_host *host = container_of(to_delayed_work(work), struct pka_host, alarm);

	pka_lock(&host->pka);
	pka_scheduler_alarm(&host->pka);
	pka_unlock(&host->pka);
}

struct pka_host *pka_host_create(struct device *dev)
{
	struct pka_host *host = kzalloc(sizeof(*host), GFP_KERNEL);

	if (!host)
		return NULL;

	host->dev = dev;
	kref_init(&host->refs);
	mutex_init(&host->lock);
	INIT_LIST_HEAD(&host->crypto_link);
	INIT_DELAYED_WORK(&host->alarm, ring_alarm);
	return host;
}

static void release_host(struct kref *refs)
{
	struct pka_host *host = container_of(refs, struct pka_host, refs);

	cancel_delayed_work_sync(&host->alarm);
	mutex_destroy(&host->lock);
	kfree(host);
}

void pka_host_put(struct pka_host *host)
{
	kref_put(&host->refs, release_host);
}
