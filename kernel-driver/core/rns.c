// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "rns.h"
#include "unit.h"
#include "validate.h"

#define PRIME_WORDS	ZPKA_IOC_RNS_PRIME_WORDS

/* By Fermat, base^P is base modulo any prime P. So the answer is known for SBMM's prime too. */
static u32 any_prime[PRIME_WORDS] = {
	0xe1988ad9, 0x619699cf, 0xafbd67f9, 0x37730edf, 0xf8130c42,
};

static u32 base[PRIME_WORDS] = { 0x5d2c7e41, 0xa90f36b8, 0x3c61d8e7, 0x87b4f05a, 0x4e19a3c6 };

void pka_rns_identify(struct pka_device *pka, struct zpka_ioc_rns_info *rns)
{
	u32 value = pka_read(pka, PKA_REG(RNS));

	rns->rowers = PKA_GET(RNS__ROWERS, value);
	rns->channel_bits = PKA_GET(RNS__CHANNEL_BITS, value);
	rns->single_base = PKA_GET(RNS__SINGLE_BASE, value);
	rns->max_bits = PKA_GET(RNS__MAX_BITS, value);

	for (u32 index = 0; rns->single_base && index < PRIME_WORDS; index++) {
		pka_write(pka, PKA_REG(SELECTED), PKA_PUT(SELECTED__UNIT, index));
		rns->prime[index] = pka_read(pka, PKA_REG(RNS_PRIME));
	}
}

bool pka_rns_supports(const struct pka_job *job)
{
	/* The ladder has no room for a blinded scalar. */
	if (job->operation == ZPKA_IOC_ECDH)
		return !job->hardened;

	return job->operation <= ZPKA_IOC_MODEXP_PUBLIC;
}

static bool is_own_prime(const struct zpka_ioc_rns_info *rns, const struct pka_number *modulus)
{
	for (u32 index = 0; index < PRIME_WORDS; index++)
		if (pka_number_word(modulus, index) != rns->prime[index])
			return false;

	return true;
}

/* With RNS Montgomery it is the fabric that finds a factor of its base in the modulus. */
bool pka_rns_validate(const struct zpka_ioc_rns_info *rns, struct pka_job *job)
{
	static_assert((u32)ZPKA_IOC_EC_P == ZPKA_IOC_MODULUS);
	const struct pka_number *modulus = &job->operands[ZPKA_IOC_MODULUS];

	if (modulus->bits > rns->max_bits)
		return pka_refuse(job, ZPKA_IOC_TOO_LARGE, ZPKA_IOC_MODULUS);
	if (rns->single_base && !is_own_prime(rns, modulus))
		return pka_refuse(job, ZPKA_IOC_RNS_MODULUS, ZPKA_IOC_MODULUS);
	if (job->operation == ZPKA_IOC_ECDH && job->operands[ZPKA_IOC_EC_K].bits > rns->max_bits)
		return pka_refuse(job, ZPKA_IOC_TOO_LARGE, ZPKA_IOC_EC_N);

	return true;
}

/* A bit costs 13 products on a curve and 2 in a power or an inversion. The rest is conversion. */
u64 pka_rns_cycles(const struct zpka_ioc_rns_info *rns, const struct pka_job *job)
{
	u32 product = 6 * rns->rowers + 80;

	return (u64)rns->max_bits * (job->operation == ZPKA_IOC_ECDH ? 18 : 3) * product;
}

static struct pka_number selftest_prime(struct pka_device *pka)
{
	struct pka_number prime = {
		.words = pka->rns.single_base ? pka->rns.prime : any_prime,
		.count = PRIME_WORDS,
	};

	prime.bits = pka_number_exact_bits(&prime);
	return prime;
}

void pka_rns_start_selftest(struct pka_device *pka, unsigned int unit)
{
	struct pka_number prime = selftest_prime(pka);
	struct pka_job job = {
		.operation = ZPKA_IOC_MODEXP,
		.operands = {
			[ZPKA_IOC_MODULUS] = prime,
			[ZPKA_IOC_INPUT] = { base, PRIME_WORDS, prime.bits },
			[ZPKA_IOC_EXPONENT] = prime,
		},
	};

	pka_unit_start(pka, unit, &job);
}

bool pka_rns_selftest_passed(struct pka_device *pka, unsigned int unit)
{
	u32 words[PRIME_WORDS] = {};
	struct pka_number result = { words, PRIME_WORDS, selftest_prime(pka).bits };

	return pka_unit_receive(pka, unit, &result) == ZPKA_IOC_OK &&
	       !memcmp(words, base, sizeof(base));
}
