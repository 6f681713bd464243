// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * A known answer, from Python's pow(). It is short, to keep probe quick, yet passes through every
 * cell of a lane and round the ring. RSA jobs check themselves.
 */

#include "rns.h"
#include "selftest.h"
#include "unit.h"

#define BITS	256
#define WORDS	(BITS / 32)

static u32 modulus[WORDS] = {
	0xedf32285, 0x4b3924d7, 0xec3b7602, 0x0bb9b857,
	0xf89fe6e6, 0x89515605, 0x796813c9, 0xc9585a4b,
};

static u32 base[WORDS] = {
	0xc748259b, 0xf9e04fbd, 0xbbe9d546, 0x66b0a2bc,
	0x2ae15974, 0xd6a89378, 0xbdcf24a4, 0x65429701,
};

static u32 exponent[] = { 0xb5c3 };

static const u32 answer[WORDS] = {
	0x77d5a8c6, 0xfe54fc35, 0xb7c9f766, 0x73162765,
	0x794a03a6, 0x8ef9e4e9, 0x9eec4b06, 0xb4198cf7,
};

struct pka_job pka_selftest = {
	.operation = ZPKA_IOC_MODEXP,
	.operands = {
		[ZPKA_IOC_MODULUS] = { modulus, WORDS, BITS },
		[ZPKA_IOC_INPUT] = { base, WORDS, BITS },
		[ZPKA_IOC_EXPONENT] = { exponent, 1, 16 },
	},
};

bool pka_selftest_passed(struct pka_device *pka, unsigned int unit)
{
	u32 words[WORDS];
	struct pka_number result = { words, WORDS, BITS };

	if (pka_unit_is_rns(pka, unit))
		return pka_rns_selftest_passed(pka, unit);

	return pka_unit_receive(pka, unit, &result) == ZPKA_IOC_OK &&
	       !memcmp(words, answer, sizeof(answer));
}
