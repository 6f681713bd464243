// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The ranges of a curve operation's operands. The fabric checks that points are on the curve. */

#include "validate.h"

/* How much shorter than p the order may be. */
#define MAX_COFACTOR_BITS 8

static bool check_prime(struct pka_job *job, u32 operand, u32 min_bits, u32 max_bits)
{
	struct pka_number *prime = &job->operands[operand];

	prime->bits = pka_number_exact_bits(prime);
	if (prime->bits < min_bits || prime->bits > max_bits)
		return pka_refuse(job, ZPKA_IOC_CURVE_LIMITS, operand);

	return pka_number_is_odd(prime) || pka_refuse(job, ZPKA_IOC_BAD_CURVE, operand);
}

/* From 0 to p - 1. */
static bool check_element(struct pka_job *job, u32 operand, enum zpka_ioc_status otherwise)
{
	const struct pka_number *p = &job->operands[ZPKA_IOC_EC_P];
	struct pka_number *element = &job->operands[operand];

	element->bits = p->bits;
	return pka_number_is_below(element, p) || pka_refuse(job, otherwise, operand);
}

/* From 1 to n - 1. Only the verdict shows in the time. */
static bool check_scalar(struct pka_job *job, u32 operand, enum zpka_ioc_status otherwise)
{
	const struct pka_number *n = &job->operands[ZPKA_IOC_EC_N];
	struct pka_number *scalar = &job->operands[operand];
	bool below = pka_number_is_below(scalar, n);
	bool zero = pka_number_is_zero(scalar);

	scalar->bits = n->bits;
	return (below && !zero) || pka_refuse(job, otherwise, operand);
}

/* A part is four pairs, so it has a byte for each bit of a field. */
static bool check_table(struct pka_job *job)
{
	u32 part_bits = 8 * PKA_FIELD_BITS(job->operands[ZPKA_IOC_EC_P].bits);
	const struct pka_number *parts = &job->operands[ZPKA_IOC_EC_TABLE];

	for (u32 part = 0; part < ZPKA_IOC_TABLE_PARTS; part++)
		if (parts[part].bits != (parts[0].bits ? part_bits : 0))
			return pka_refuse(job, ZPKA_IOC_BAD_CURVE, ZPKA_IOC_EC_TABLE + part);

	return true;
}

/* The curve has about p points, so n is near p without a cofactor, and at most half with one. */
static bool has_cofactor(const struct pka_job *job)
{
	const struct pka_number *p = &job->operands[ZPKA_IOC_EC_P];
	u32 top = p->bits - 16;

	return 4 * pka_number_window(&job->operands[ZPKA_IOC_EC_N], top) <
	       3 * pka_number_window(p, top);
}

static bool check_generator(struct pka_job *job)
{
	return check_element(job, ZPKA_IOC_EC_X, ZPKA_IOC_BAD_CURVE) &&
	       check_element(job, ZPKA_IOC_EC_Y, ZPKA_IOC_BAD_CURVE);
}

/* Blinding adds multiples of n to the scalar, which is wrong for a point of another order. */
static bool check_any_point(struct pka_job *job)
{
	if (job->hardened && has_cofactor(job))
		return pka_refuse(job, ZPKA_IOC_COFACTOR, ZPKA_IOC_EC_N);

	return check_element(job, ZPKA_IOC_EC_X, ZPKA_IOC_COORDINATE_RANGE) &&
	       check_element(job, ZPKA_IOC_EC_Y, ZPKA_IOC_COORDINATE_RANGE);
}

/* ECDSA signs as many of the digest's leftmost bits as n has. */
static void cut_digest(struct pka_job *job)
{
	struct pka_number *digest = &job->operands[ZPKA_IOC_EC_DIGEST];
	u32 bits = job->operands[ZPKA_IOC_EC_N].bits;

	if (digest->bits > bits)
		pka_number_shift_down(digest, digest->bits - bits);
	digest->bits = bits;
}

static void expect_pair(struct pka_job *job, u32 bits)
{
	job->pair_bits = bits;
	job->answer.bits = PKA_FIELD_BITS(bits) + bits;
}

static bool check_operation(struct pka_job *job, u32 p_bits, u32 n_bits)
{
	switch (job->operation) {
	case ZPKA_IOC_EC_MULTIPLY:
		expect_pair(job, p_bits);
		return check_any_point(job) &&
		       pka_resize(job, ZPKA_IOC_EC_K, n_bits, ZPKA_IOC_SCALAR_RANGE);
	case ZPKA_IOC_EC_PUBLIC_KEY:
		expect_pair(job, p_bits);
		return check_generator(job) &&
		       check_scalar(job, ZPKA_IOC_EC_K, ZPKA_IOC_SCALAR_RANGE);
	case ZPKA_IOC_ECDH:
		/* y stays unread. */
		job->answer.bits = p_bits;
		return check_any_point(job) &&
		       check_scalar(job, ZPKA_IOC_EC_K, ZPKA_IOC_SCALAR_RANGE);
	case ZPKA_IOC_ECDSA_SIGN:
		expect_pair(job, n_bits);
		cut_digest(job);
		return check_generator(job) &&
		       check_scalar(job, ZPKA_IOC_EC_D, ZPKA_IOC_SCALAR_RANGE) &&
		       check_scalar(job, ZPKA_IOC_EC_K, ZPKA_IOC_SCALAR_RANGE);
	default:
		cut_digest(job);
		return check_generator(job) &&
		       check_element(job, ZPKA_IOC_EC_QX, ZPKA_IOC_COORDINATE_RANGE) &&
		       check_element(job, ZPKA_IOC_EC_QY, ZPKA_IOC_COORDINATE_RANGE) &&
		       check_scalar(job, ZPKA_IOC_EC_R, ZPKA_IOC_BAD_SIGNATURE) &&
		       check_scalar(job, ZPKA_IOC_EC_S, ZPKA_IOC_BAD_SIGNATURE);
	}
}

/* RFC 7748 takes a u-coordinate that is not reduced. */
static bool check_xdh(struct pka_job *job, u32 p_bits)
{
	job->answer.bits = p_bits;
	return pka_resize(job, ZPKA_IOC_EC_X, p_bits, ZPKA_IOC_COORDINATE_RANGE) &&
	       pka_resize(job, ZPKA_IOC_EC_K, p_bits, ZPKA_IOC_SCALAR_RANGE);
}

bool pka_validate_curve(struct pka_job *job)
{
	u32 p_bits;

	if (!check_prime(job, ZPKA_IOC_EC_P, ZPKA_IOC_CURVE_MIN_BITS, ZPKA_IOC_CURVE_MAX_BITS) ||
	    !check_element(job, ZPKA_IOC_EC_A, ZPKA_IOC_BAD_CURVE))
		return false;

	p_bits = job->operands[ZPKA_IOC_EC_P].bits;
	if (job->operation == ZPKA_IOC_XDH)
		return check_xdh(job, p_bits);

	return check_element(job, ZPKA_IOC_EC_B, ZPKA_IOC_BAD_CURVE) &&
	       check_prime(job, ZPKA_IOC_EC_N, p_bits - MAX_COFACTOR_BITS, p_bits + 1) &&
	       check_table(job) && check_operation(job, p_bits, job->operands[ZPKA_IOC_EC_N].bits);
}
