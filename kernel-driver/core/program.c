// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "program.h"
#include "registers.h"

#define OPERANDS(...) .order = { __VA_ARGS__ }, .count = sizeof((u8[]) { __VA_ARGS__ })

#define MODEXP(name, minor, ...) {							\
	.algorithm = ZPKA_PROGRAM__##name, .family = PKA_MODEXP, .since = (minor),	\
	OPERANDS(ZPKA_IOC_MODULUS, ZPKA_IOC_INPUT, ZPKA_IOC_EXPONENT, ##__VA_ARGS__),	\
}

#define RSA(name, minor, ...) {								\
	.algorithm = ZPKA_PROGRAM__##name, .family = PKA_RSA, .since = (minor),		\
	OPERANDS(ZPKA_IOC_MODULUS, ZPKA_IOC_INPUT, ZPKA_IOC_EXPONENT, __VA_ARGS__),	\
}

#define CRT(name, minor, ...)								\
	RSA(name, minor, ZPKA_IOC_P, ZPKA_IOC_Q, ZPKA_IOC_DP, ZPKA_IOC_DQ,		\
	    ZPKA_IOC_QINV, ##__VA_ARGS__)

#define WEIERSTRASS(name, ...) {							\
	.algorithm = ZPKA_PROGRAM__##name, .family = PKA_CURVE, .since = 1,		\
	OPERANDS(ZPKA_IOC_EC_P, ZPKA_IOC_EC_A, ZPKA_IOC_EC_B, ZPKA_IOC_EC_N,		\
		 ZPKA_IOC_EC_X, ZPKA_IOC_EC_Y, PKA_LAMBDA, __VA_ARGS__,			\
		 ZPKA_IOC_EC_TABLE, ZPKA_IOC_EC_TABLE + 1,				\
		 ZPKA_IOC_EC_TABLE + 2, ZPKA_IOC_EC_TABLE + 3),				\
}

#define PART(index) (ZPKA_IOC_USER_PART + (index))

static const struct pka_program programs[] = {
	[ZPKA_IOC_USER] = {
		.algorithm = ZPKA_PROGRAM__USER, .family = PKA_USER, .since = 1,
		OPERANDS(ZPKA_IOC_USER_CYCLES, ZPKA_IOC_USER_LIMBS, ZPKA_IOC_USER_RESULT,
			 PART(0), PART(1), PART(2), PART(3), PART(4), PART(5), PART(6), PART(7),
			 PART(8)),
	},
	[ZPKA_IOC_MODEXP] = MODEXP(MODEXP, 0),
	[ZPKA_IOC_MODEXP_PUBLIC] = MODEXP(MODEXP_PUBLIC, 0),
	[ZPKA_IOC_RSA_CRT] = CRT(RSA_CRT, 0, PKA_BLIND_P, PKA_BLIND_Q),
	[ZPKA_IOC_RSA_PLAIN] = RSA(RSA_PLAIN, 0, ZPKA_IOC_D, PKA_BLIND_N),
	[ZPKA_IOC_EC_MULTIPLY] = WEIERSTRASS(EC_MULTIPLY, ZPKA_IOC_EC_K, PKA_SCALAR_MASK),
	[ZPKA_IOC_EC_PUBLIC_KEY] = WEIERSTRASS(EC_MULTIPLY, ZPKA_IOC_EC_K, PKA_SCALAR_MASK),
	[ZPKA_IOC_ECDH] = WEIERSTRASS(EC_MULTIPLY, ZPKA_IOC_EC_K, PKA_SCALAR_MASK),
	[ZPKA_IOC_ECDSA_SIGN] = WEIERSTRASS(ECDSA_SIGN, ZPKA_IOC_EC_K, PKA_SCALAR_MASK,
					    ZPKA_IOC_EC_D, ZPKA_IOC_EC_DIGEST),
	[ZPKA_IOC_ECDSA_VERIFY] = WEIERSTRASS(ECDSA_VERIFY, ZPKA_IOC_EC_R, ZPKA_IOC_EC_S,
					      ZPKA_IOC_EC_DIGEST, ZPKA_IOC_EC_QX, ZPKA_IOC_EC_QY),
	[ZPKA_IOC_XDH] = {
		.algorithm = ZPKA_PROGRAM__XDH, .family = PKA_CURVE, .since = 1,
		OPERANDS(ZPKA_IOC_EC_P, ZPKA_IOC_EC_A, ZPKA_IOC_EC_X, ZPKA_IOC_EC_K, PKA_LAMBDA),
	},
	[ZPKA_IOC_MODEXP_R2L] = MODEXP(MODEXP_R2L, 1),
	[ZPKA_IOC_MODEXP_MPL] = MODEXP(MODEXP_MPL, 1),
	[ZPKA_IOC_MODEXP_BFR] = MODEXP(MODEXP_BFR, 1, PKA_SEED),
	[ZPKA_IOC_RSA_L2R_CRT] = CRT(RSA_L2R_CRT, 1),
	[ZPKA_IOC_RSA_BFR_CRT] = CRT(RSA_BFR_CRT, 1, PKA_SEED),
};

static const struct pka_program hardened_crt =
	CRT(RSA_HARDENED, 1, PKA_BLIND_P, PKA_BLIND_Q, PKA_MASK_P, PKA_MASK_Q, PKA_SEED);

static const struct pka_program hardened_plain =
	RSA(RSA_HARDENED, 1, ZPKA_IOC_D, PKA_BLIND_N, PKA_MASK_N, PKA_SEED);

const struct pka_program pka_rns_ladder = {
	.algorithm = ZPKA_PROGRAM__RNS_LADDER, .family = PKA_CURVE, .since = 1,
	OPERANDS(ZPKA_IOC_EC_P, ZPKA_IOC_EC_A, ZPKA_IOC_EC_B, ZPKA_IOC_EC_X, ZPKA_IOC_EC_Y,
		 PKA_LAMBDA, ZPKA_IOC_EC_K),
};

const struct pka_program pka_crt_again = {
	.algorithm = ZPKA_PROGRAM__RSA_CRT, .family = PKA_RSA, .since = 2,
	OPERANDS(ZPKA_IOC_INPUT, PKA_BLIND_P, PKA_BLIND_Q),
};

const struct pka_random pka_randoms[PKA_OPERANDS] = {
	[PKA_BLIND_N] = { BIT(ZPKA_IOC_MODULUS), -1, .odd = true },
	[PKA_BLIND_P] = { BIT(ZPKA_IOC_P), -1, .odd = true },
	[PKA_BLIND_Q] = { BIT(ZPKA_IOC_Q), -1, .odd = true },
	[PKA_LAMBDA] = { BIT(ZPKA_IOC_EC_P), -1, .odd = true },
	[PKA_SCALAR_MASK] = { BIT(ZPKA_IOC_EC_N), 24, .hardening = true },
	[PKA_MASK_N] = { BIT(ZPKA_IOC_MODULUS) | BIT(ZPKA_IOC_EXPONENT),
			 .more_bits = PKA_MASK_BITS },
	[PKA_MASK_P] = { BIT(ZPKA_IOC_P), .more_bits = PKA_MASK_BITS },
	[PKA_MASK_Q] = { BIT(ZPKA_IOC_Q), .more_bits = PKA_MASK_BITS },
	[PKA_SEED] = { .more_bits = 64 },
};

const struct pka_program *pka_program_of(u32 operation, bool hardened)
{
	if (hardened && operation == ZPKA_IOC_RSA_CRT)
		return &hardened_crt;
	if (hardened && operation == ZPKA_IOC_RSA_PLAIN)
		return &hardened_plain;

	return operation < ARRAY_SIZE(programs) ? &programs[operation] : NULL;
}

u32 pka_program_operands(const struct pka_program *program)
{
	u32 operands = 0;

	for (u32 i = 0; i < program->count; i++)
		operands |= BIT(program->order[i]);

	return operands;
}
