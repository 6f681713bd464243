/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * A job's way from its client's queue, over a unit, to its end. queue.c chooses what runs where,
 * with the exceptions in shortcuts.c; scheduler.c follows the running jobs. Everything is called
 * with the lock held.
 */
#ifndef PKA_SCHEDULER_H
#define PKA_SCHEDULER_H

#include "device.h"

/* Queues a job, which may start, or end as offline, at once. */
void pka_queue_add(struct pka_client *client, struct pka_job *job);

/* The job that has its turn if only the units in @busy are, and its *@unit; or NULL. */
struct pka_job *pka_queue_next(struct pka_device *pka, u32 busy, unsigned int *unit);

/* Takes that job out of its queue, which ends its client's turn. */
void pka_queue_take(struct pka_job *job);

/* Starts every queued job that has its turn and a unit. */
void pka_queue_dispatch(struct pka_device *pka);

/* Ends the queued jobs that no unit is left to run. */
void pka_queue_end_stranded(struct pka_device *pka);

/* Counts a job that is in no queue and on no unit, and hands it to its submitter. */
void pka_queue_end(struct pka_job *job, enum zpka_ioc_status status);

/* Moves a queued check to the idle exponentiator, if the lanes have other work until it ends. */
void pka_shortcut_to_mpl(struct pka_device *pka, struct pka_job *job);

/* Tries that with the check that has the longest to wait, once the exponentiator is idle again. */
void pka_shortcut_last_to_mpl(struct pka_device *pka);

/* If a check has just started on @unit, starts one that is no longer beside it, out of turn. */
void pka_shortcut_beside(struct pka_device *pka, unsigned int unit);

void pka_scheduler_start(struct pka_device *pka, unsigned int unit, struct pka_job *job);

/* Takes a job off its unit, which is wiped and needs pka_queue_dispatch(). Returns the job. */
struct pka_job *pka_scheduler_vacate(struct pka_device *pka, unsigned int unit);

/* Starts the self-test on units that were just cleared. Those that fail it go offline. */
void pka_scheduler_test(struct pka_device *pka, unsigned long units);

/* For the host: empties and refills the units that are done. Returns false if none was. */
bool pka_scheduler_interrupt(struct pka_device *pka);

/* For the host: deals with the units that are past their deadline. */
void pka_scheduler_alarm(struct pka_device *pka);

#endif
