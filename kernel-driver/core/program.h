/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* What each operation sends to a unit. */
#ifndef PKA_PROGRAM_H
#define PKA_PROGRAM_H

#include "host.h"

/* The random operands that the driver adds to the caller's. */
enum {
	PKA_BLIND_N = ZPKA_IOC_WIDE_OPERANDS,
	PKA_BLIND_P,
	PKA_BLIND_Q,
	PKA_LAMBDA,
	PKA_SCALAR_MASK,
	PKA_MASK_N,
	PKA_MASK_P,
	PKA_MASK_Q,
	PKA_SEED,
	PKA_OPERANDS,
};

/* The longest operand that a lane stores. A full-width core takes only shorter numbers. */
#define PKA_LANE_BITS 8192

/* How much longer a mask is than the exponent that it blinds. */
#define PKA_MASK_BITS 68

/* Operations that share their rules. */
enum pka_family {
	PKA_MODEXP,
	PKA_RSA,
	PKA_CURVE,
	PKA_USER,
};

/**
 * struct pka_program - how a unit takes an operation
 * @algorithm: its number in the `open` register
 * @family: an &enum pka_family
 * @since: the minor version of the first bitstream that has it
 * @count: the number of operands
 * @order: the operands, as they are sent
 */
struct pka_program {
	u8 algorithm;
	u8 family;
	u8 since;
	u8 count;
	u8 order[PKA_OPERANDS];
};

/**
 * struct pka_random - how a random operand is drawn
 * @like: a bit for each operand whose length counts towards its own
 * @more_bits: what is added to the sum of those
 * @odd: whether bit 0 is set. An odd value that is shorter than a prime is no multiple of it.
 * @hardening: whether it is a single bit unless the job is hardened
 */
struct pka_random {
	u32 like;
	signed char more_bits;
	bool odd;
	bool hardening;
};

/* By operand, from ZPKA_IOC_WIDE_OPERANDS on. */
extern const struct pka_random pka_randoms[PKA_OPERANDS];

/* What the RNS unit gets of ZPKA_IOC_ECDH's operands. */
extern const struct pka_program pka_rns_ladder;

/* What follows `again`: the operands of RSA_CRT that are not its key. */
extern const struct pka_program pka_crt_again;

/* With a longer n or e, a key may not fit in the half of the buffer that is kept. */
#define PKA_KEPT_KEY_BITS 4096

/* NULL if there is no such operation. */
const struct pka_program *pka_program_of(u32 operation, bool hardened);

/* A bit for each operand that the program takes. */
u32 pka_program_operands(const struct pka_program *program);

static inline bool pka_operation_is_wide(u32 operation)
{
	return operation > ZPKA_IOC_RSA_PLAIN;
}

#endif
