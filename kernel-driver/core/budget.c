// SPDX-License-Identifier: GPL-2.0 OR MIT
/* How long a job may take. The estimates follow the datapaths, and err on the long side. */

#include "rns.h"

#define MARGIN 2

/* `least_pass` is the time that a pass round the ring takes, however short the frame. */
static u32 product_cycles(const struct zpka_ioc_info *info, u32 bits, u32 least_pass)
{
	u32 frame = DIV_ROUND_UP(bits + 84, 17);

	/* On a full-width core, each product may wait for the other lane's longest, and a wipe. */
	if (!info->cells)
		return 8 * (info->coprocessor_max_bits + 200);

	return DIV_ROUND_UP(bits + 53, 24 * info->cells) * max(frame, least_pass);
}

static u64 lane_cycles(const struct zpka_ioc_info *info, u32 modulus_bits, u32 base_bits,
		       u32 exponent_bits)
{
	u32 frame = DIV_ROUND_UP(modulus_bits + 84, 17);
	u32 product = product_cycles(info, modulus_bits, 6 * info->cells + 20);
	u32 products = 2 * exponent_bits + 4 * DIV_ROUND_UP(base_bits, modulus_bits) + 60;
	u32 setup = 400 * (frame + 30);

	return (u64)products * product + setup;
}

static u64 mpl_cycles(u32 digit_bits, u32 modulus_bits, u32 base_bits, u32 exponent_bits)
{
	u32 digits = DIV_ROUND_UP(modulus_bits, digit_bits) + 2;
	/* A row takes the pipeline's depth, however few its digits. */
	u32 row = max(digits, digit_bits + 16);
	u32 product = (digits + 1) * row;
	/* R^2 and the base's remainder may take a pass over the digits for each bit. */
	u32 passes = 2 * digits * digit_bits + base_bits;

	return (u64)(exponent_bits + 20) * product + (u64)passes * row;
}

/* Verifying without a table, and blinding, multiply twice. Each inversion is an exponentiation. */
static u64 curve_cycles(const struct zpka_ioc_info *info, u32 bits)
{
	/* Three products share the ring. */
	u32 ladder_step = 24 * product_cycles(info, bits, 2 * info->cells + 8);

	return 2ULL * (bits + 32) * ladder_step + 2 * lane_cycles(info, bits, bits, bits);
}

/* Verifying tries each r + j n below p, so more often the larger the cofactor. */
static u64 search_cycles(u32 prime_bits, u32 order_bits)
{
	u32 tries = 2 << (prime_bits - min(prime_bits, order_bits));

	return 50ULL * tries * (DIV_ROUND_UP(prime_bits, 17) + 16);
}

static u64 estimate(const struct zpka_ioc_info *info, const struct pka_job *job, unsigned int unit)
{
	u32 modulus = job->operands[ZPKA_IOC_MODULUS].bits;
	u32 input = job->operands[ZPKA_IOC_INPUT].bits;
	u32 exponent = job->operands[ZPKA_IOC_EXPONENT].bits;
	u32 prime = job->operands[ZPKA_IOC_EC_P].bits;
	/* A blinding pair is made of powers with the seed's length. */
	u32 seeding = 3 * job->operands[PKA_SEED].bits;
	u32 secret, masked;

	if (unit == info->lanes)
		return mpl_cycles(info->mpl_digit_bits, modulus, input, exponent);

	if (job->operation == ZPKA_IOC_ECDSA_VERIFY)
		return curve_cycles(info, prime) +
		       search_cycles(prime, job->operands[ZPKA_IOC_EC_N].bits);

	if (pka_job_program(job)->family == PKA_CURVE)
		return curve_cycles(info, prime);

	if (pka_job_program(job)->family == PKA_MODEXP)
		return lane_cycles(info, modulus, input, exponent + seeding);

	if (job->operation != ZPKA_IOC_RSA_PLAIN)
		secret = max(job->operands[ZPKA_IOC_P].bits, job->operands[ZPKA_IOC_Q].bits);
	else
		secret = modulus;

	masked = secret + (job->hardened ? exponent + PKA_MASK_BITS : 0);

	/* The blinded private operation, and then its check. */
	return lane_cycles(info, secret, input, exponent + masked + seeding) +
	       lane_cycles(info, modulus, input, exponent);
}

u64 pka_job_budget(const struct pka_device *pka, const struct pka_job *job, unsigned int unit)
{
	if (job->operation == ZPKA_IOC_USER)
		return job->allowed_cycles;

	if (pka_unit_is_rns(pka, unit))
		return MARGIN * pka_rns_cycles(&pka->rns, job);

	return MARGIN * estimate(&pka->info, job, unit);
}
