// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The rules for operands. Each comes in at its declared length and leaves at the length that its
 * unit wants. Only moduli and public exponents are trimmed by their value.
 */

#include "rns.h"
#include "validate.h"

/* A unit takes no empty operand, so 0 is one bit long. */
static u32 trim(struct pka_number *number)
{
	number->bits = max(pka_number_exact_bits(number), 1U);
	return number->bits;
}

static bool keep_within(struct pka_job *job, u32 operand, u32 max_bits)
{
	u32 bits = clamp(job->operands[operand].bits, 1U, max_bits);

	return pka_resize(job, operand, bits, ZPKA_IOC_TOO_LARGE);
}

static bool is_optional(enum pka_family family, u32 operand)
{
	if (operand >= ZPKA_IOC_WIDE_OPERANDS)
		return true;
	if (family == PKA_CURVE)
		return operand >= ZPKA_IOC_EC_TABLE;
	if (family == PKA_USER)
		return operand > ZPKA_IOC_USER_PART;

	return operand == ZPKA_IOC_INPUT || (operand == ZPKA_IOC_EXPONENT && family == PKA_MODEXP);
}

static bool check_present(struct pka_job *job, const struct pka_program *program)
{
	for (u32 i = 0; i < program->count; i++) {
		u32 operand = program->order[i];

		if (!job->operands[operand].count && !is_optional(program->family, operand))
			return pka_refuse(job, ZPKA_IOC_MISSING, operand);
	}

	return true;
}

static bool check_modulus(struct pka_job *job, u32 max_bits)
{
	u32 min_bits = job->operation == ZPKA_IOC_RSA_PLAIN ? ZPKA_IOC_RSA_PLAIN_MIN_BITS : 2;
	struct pka_number *modulus = &job->operands[ZPKA_IOC_MODULUS];

	modulus->bits = pka_number_exact_bits(modulus);
	if (!modulus->bits)
		return pka_refuse(job, ZPKA_IOC_MODULUS_ZERO, ZPKA_IOC_MODULUS);
	if (modulus->bits > max_bits)
		return pka_refuse(job, ZPKA_IOC_TOO_LARGE, ZPKA_IOC_MODULUS);
	if (!pka_number_is_odd(modulus))
		return pka_refuse(job, ZPKA_IOC_MODULUS_EVEN, ZPKA_IOC_MODULUS);
	if (modulus->bits < min_bits)
		return pka_refuse(job, ZPKA_IOC_MODULUS_SMALL, ZPKA_IOC_MODULUS);

	job->answer.bits = modulus->bits;
	return true;
}

static bool check_modexp(struct pka_job *job, u32 max_bits)
{
	if (job->operation == ZPKA_IOC_MODEXP_PUBLIC || job->operation == ZPKA_IOC_MODEXP_R2L)
		trim(&job->operands[ZPKA_IOC_EXPONENT]);

	return keep_within(job, ZPKA_IOC_INPUT, max_bits) &&
	       keep_within(job, ZPKA_IOC_EXPONENT, max_bits);
}

static bool check_odd_above_one(struct pka_job *job, u32 operand, enum zpka_ioc_status otherwise)
{
	struct pka_number *number = &job->operands[operand];

	return (trim(number) > 1 && pka_number_is_odd(number)) ||
	       pka_refuse(job, otherwise, operand);
}

/* The fabric checks the rest: that n is p q, and that qInv and the exponents are right. */
static bool check_crt(struct pka_job *job, u32 max_bits)
{
	u32 n_bits, p_bits, q_bits;

	if (!check_odd_above_one(job, ZPKA_IOC_P, ZPKA_IOC_BAD_KEY) ||
	    !check_odd_above_one(job, ZPKA_IOC_Q, ZPKA_IOC_BAD_KEY))
		return false;

	n_bits = job->operands[ZPKA_IOC_MODULUS].bits;
	p_bits = job->operands[ZPKA_IOC_P].bits;
	q_bits = job->operands[ZPKA_IOC_Q].bits;
	if (p_bits + q_bits != n_bits && p_bits + q_bits != n_bits + 1)
		return pka_refuse(job, ZPKA_IOC_BAD_KEY, ZPKA_IOC_MODULUS);
	if (job->hardened && max(p_bits, q_bits) + PKA_MASK_BITS > max_bits)
		return pka_refuse(job, ZPKA_IOC_TOO_LARGE, ZPKA_IOC_MODULUS);

	return pka_resize(job, ZPKA_IOC_DP, p_bits, ZPKA_IOC_BAD_KEY) &&
	       pka_resize(job, ZPKA_IOC_DQ, q_bits, ZPKA_IOC_BAD_KEY) &&
	       pka_resize(job, ZPKA_IOC_QINV, p_bits, ZPKA_IOC_BAD_KEY);
}

static bool check_rsa(struct pka_job *job, u32 max_bits)
{
	const struct pka_number *modulus = &job->operands[ZPKA_IOC_MODULUS];
	struct pka_number *input = &job->operands[ZPKA_IOC_INPUT];

	if (!pka_number_is_below(input, modulus))
		return pka_refuse(job, ZPKA_IOC_INPUT_RANGE, ZPKA_IOC_INPUT);
	input->bits = modulus->bits;

	if (!check_odd_above_one(job, ZPKA_IOC_EXPONENT, ZPKA_IOC_BAD_EXPONENT) ||
	    !keep_within(job, ZPKA_IOC_EXPONENT, max_bits))
		return false;

	/* CRT runs a half on each lane; a long key without it needs both lanes' memory. */
	job->joined = job->operation != ZPKA_IOC_RSA_PLAIN || modulus->bits > PKA_LANE_BITS / 2;
	if (job->operation != ZPKA_IOC_RSA_PLAIN)
		return check_crt(job, max_bits);

	if (job->hardened && job->joined)
		return pka_refuse(job, ZPKA_IOC_TOO_LARGE, ZPKA_IOC_MODULUS);
	if (job->hardened && !keep_within(job, ZPKA_IOC_EXPONENT, ZPKA_IOC_HARDENED_MAX_E_BITS))
		return false;
	if (job->hardened &&
	    modulus->bits + job->operands[ZPKA_IOC_EXPONENT].bits + PKA_MASK_BITS > max_bits)
		return pka_refuse(job, ZPKA_IOC_TOO_LARGE, ZPKA_IOC_MODULUS);

	return pka_resize(job, ZPKA_IOC_D, modulus->bits, ZPKA_IOC_BAD_KEY);
}

static bool is_supported(const struct pka_device *pka, const struct pka_job *job, bool on_mpl)
{
	if (!job->units || pka->info.version_minor < pka_job_program(job)->since)
		return false;
	if (job->on_rns)
		return pka_rns_supports(job);
	if (on_mpl)
		return job->operation <= ZPKA_IOC_MODEXP_PUBLIC;

	return !job->hardened ||
	       (job->operation != ZPKA_IOC_RSA_L2R_CRT && job->operation != ZPKA_IOC_RSA_BFR_CRT);
}

static bool check_operands(struct pka_job *job, u32 max_bits)
{
	const struct pka_program *program = pka_program_of(job->operation, job->hardened);

	if (!check_present(job, program))
		return false;
	if (program->family == PKA_CURVE)
		return pka_validate_curve(job);
	if (program->family == PKA_USER)
		return pka_validate_user(job);
	if (!check_modulus(job, max_bits))
		return false;

	return program->family == PKA_RSA ? check_rsa(job, max_bits) : check_modexp(job, max_bits);
}

bool pka_job_validate(const struct pka_device *pka, struct pka_job *job, u32 unit)
{
	bool on_mpl = unit == ZPKA_IOC_UNIT_MPL || (unit == ZPKA_IOC_UNIT_ANY && !pka->info.lanes);
	u32 max_bits = on_mpl ? pka->info.mpl_max_bits : pka->info.coprocessor_max_bits;

	job->on_rns = unit == ZPKA_IOC_UNIT_RNS;
	job->any_unit = unit == ZPKA_IOC_UNIT_ANY;

	/* The ladder is how these units run any secret exponent. */
	if ((on_mpl || job->on_rns) && job->operation == ZPKA_IOC_MODEXP_MPL)
		job->operation = ZPKA_IOC_MODEXP;

	job->units = job->on_rns ? pka_rns_mask(pka) :
		     on_mpl ? pka_mpl_mask(pka) : pka_lane_mask(pka);
	if (!is_supported(pka, job, on_mpl)) {
		job->result.status = ZPKA_IOC_UNSUPPORTED;
		return false;
	}

	if (job->on_rns)
		return check_operands(job, pka->rns.max_bits) && pka_rns_validate(&pka->rns, job);

	return check_operands(job, max_bits);
}
