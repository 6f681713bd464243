/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The bus protocol of a job. Every access counts against throughput, so none is made twice. */
#ifndef PKA_UNIT_H
#define PKA_UNIT_H

#include "job.h"

/* Loads a valid job into a free unit, or an even lane and the next, and starts it. */
void pka_unit_start(struct pka_device *pka, unsigned int unit, const struct pka_job *job);

/* Starts a job on the lanes whose job has just succeeded with the same key. */
void pka_unit_start_again(struct pka_device *pka, unsigned int unit, const struct pka_job *job);

/* Returns whether a unit that holds a job is done, and if so sets *@status. */
bool pka_unit_is_done(struct pka_device *pka, unsigned int unit, enum zpka_ioc_status *status);

bool pka_unit_is_free(struct pka_device *pka, unsigned int unit);
u32 pka_unit_cycles(struct pka_device *pka, unsigned int unit);

/* Reads the result of a job whose status was OK. It is good only if the status returned is too. */
enum zpka_ioc_status pka_unit_receive(struct pka_device *pka, unsigned int unit,
				      struct pka_number *result);

/* Stops and wipes the unit, with the lane that is joined to it. */
void pka_unit_clear(struct pka_device *pka, unsigned int unit);

#endif
