/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* What is particular to the RNS unit. It takes only the jobs that ask for it. */
#ifndef PKA_RNS_H
#define PKA_RNS_H

#include "device.h"

/* Reads the unit's description into zeros. Changes the `selected` register. */
void pka_rns_identify(struct pka_device *pka, struct zpka_ioc_rns_info *rns);

bool pka_rns_supports(const struct pka_job *job);

/* For a job that has passed the other units' rules. Returns false, with a result, to refuse it. */
bool pka_rns_validate(const struct zpka_ioc_rns_info *rns, struct pka_job *job);

/* More than the job can take. */
u64 pka_rns_cycles(const struct zpka_ioc_rns_info *rns, const struct pka_job *job);

/* The unit runs this in the place of pka_selftest, whose modulus may not suit it. */
void pka_rns_start_selftest(struct pka_device *pka, unsigned int unit);
bool pka_rns_selftest_passed(struct pka_device *pka, unsigned int unit);

#endif
