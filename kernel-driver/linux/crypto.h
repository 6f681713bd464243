/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * The crypto API's rsa and dh. The algorithms outlive any device: each transform also holds its
 * key in the kernel's software, which takes the requests that a device does not.
 */
#ifndef PKA_CRYPTO_H
#define PKA_CRYPTO_H

#include <linux/scatterlist.h>

#include "driver.h"

/* Above the kernel's software, which has 100. */
#define PKA_CRYPTO_PRIORITY	300

/* From pka_crypto_run(): the request is untouched, and the software is to take it. */
#define PKA_CRYPTO_FALL_BACK	1

/**
 * struct pka_crypto_call - a request of the crypto API
 * @job: its operation and its key; the modulus has no leading zeros
 * @src: the input, or NULL if @job has it
 * @src_len: the input's length
 * @dst: room for the result, which fills it, padded on the left; it may be @src
 * @dst_len: its length; after -EOVERFLOW, the length that is needed
 * @is_in_range: if set, judges an input that is padded to the modulus's length
 */
struct pka_crypto_call {
	struct zpka_ioc_job job;
	struct scatterlist *src;
	unsigned int src_len;
	struct scatterlist *dst;
	unsigned int *dst_len;
	bool (*is_in_range)(const u8 *input, const u8 *modulus, u32 length);
};

static inline struct zpka_ioc_buffer pka_crypto_secret(const void *bytes, size_t length)
{
	return (struct zpka_ioc_buffer) { .data = (uintptr_t)bytes, .length = length };
}

/* Without its leading zeros. */
static inline struct zpka_ioc_buffer pka_crypto_public(const u8 *bytes, size_t length)
{
	const u8 *first = memchr_inv(bytes, 0, length) ?: bytes + length;

	return pka_crypto_secret(first, bytes + length - first);
}

/* Sleeps, as the software may. Returns 0, an error, or PKA_CRYPTO_FALL_BACK. */
int pka_crypto_run(struct pka_crypto_call *call);

/* The first device to be added registers the algorithms, if the module's parameter asks for it. */
void pka_crypto_add(struct pka_host *host);
void pka_crypto_remove(struct pka_host *host);

/* Returns a reference to the device that serves the crypto API, or NULL. */
struct pka_host *pka_crypto_get_device(void);

/* Unregisters the algorithms, when the module goes. */
void pka_crypto_exit(void);

extern struct akcipher_alg pka_rsa;
extern struct kpp_alg pka_dh;
extern const struct attribute_group *pka_crypto_groups[];

#endif
