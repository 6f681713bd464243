/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* What the rules for operands share. Each check returns false, with a result, to refuse the job. */
#ifndef PKA_VALIDATE_H
#define PKA_VALIDATE_H

#include "job.h"

static inline bool pka_refuse(struct pka_job *job, enum zpka_ioc_status status, u32 operand)
{
	job->result.status = status;
	job->result.operand = operand;
	return false;
}

/* Pads a secret to @bits, or cuts it if only zeros go. */
static inline bool pka_resize(struct pka_job *job, u32 operand, u32 bits,
			      enum zpka_ioc_status otherwise)
{
	job->operands[operand].bits = bits;
	return pka_number_fits(&job->operands[operand]) || pka_refuse(job, otherwise, operand);
}

/* For a curve operation that has all its operands. */
bool pka_validate_curve(struct pka_job *job);

bool pka_validate_user(struct pka_job *job);

#endif
