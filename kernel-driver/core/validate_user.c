// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The rules for a job that brings its own code. The driver does not judge that code: the fabric
 * keeps it to its own lane and buffer, and the deadline bounds its time.
 */

#include "validate.h"

#define LIMB_BITS	34
#define LIST_LIMBS	64
#define LANE_LIMBS	1024

static u32 setting(const struct pka_job *job, u32 operand)
{
	return pka_number_word(&job->operands[operand], 0);
}

/* Leaves the operand no bits, so that the unit does not get it. */
static bool check_setting(struct pka_job *job, u32 operand, u32 most)
{
	if (!pka_resize(job, operand, 32, ZPKA_IOC_TOO_LARGE))
		return false;

	job->operands[operand].bits = 0;
	return setting(job, operand) <= most || pka_refuse(job, ZPKA_IOC_TOO_LARGE, operand);
}

bool pka_validate_user(struct pka_job *job)
{
	u32 limbs = LIST_LIMBS;

	if (!check_setting(job, ZPKA_IOC_USER_CYCLES, ZPKA_IOC_USER_MAX_CYCLES) ||
	    !check_setting(job, ZPKA_IOC_USER_LIMBS, ZPKA_IOC_USER_MAX_LIMBS) ||
	    !check_setting(job, ZPKA_IOC_USER_RESULT, ZPKA_IOC_MAX_LENGTH))
		return false;

	for (u32 part = 0; part < ZPKA_IOC_USER_PARTS; part++) {
		u32 operand = ZPKA_IOC_USER_PART + part, bits = job->operands[operand].bits;

		limbs += DIV_ROUND_UP(bits, LIMB_BITS);
		if (bits > PKA_LANE_BITS || limbs > ZPKA_IOC_USER_MAX_LIMBS)
			return pka_refuse(job, ZPKA_IOC_TOO_LARGE, operand);
	}

	job->joined = max(limbs, setting(job, ZPKA_IOC_USER_LIMBS)) > LANE_LIMBS;
	job->answer.bits = 8 * setting(job, ZPKA_IOC_USER_RESULT);
	job->allowed_cycles = setting(job, ZPKA_IOC_USER_CYCLES);
	return true;
}
