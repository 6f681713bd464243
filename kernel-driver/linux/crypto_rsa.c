// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Raw RSA. The kernel's templates do the padding. */

#include <crypto/internal/akcipher.h>
#include <crypto/internal/rsa.h>
#include <linux/module.h>

#include "crypto.h"

/**
 * struct rsa_context - a transform
 * @software: the kernel's own, with the same key; it decides which keys are acceptable
 * @der: a copy of the key, or NULL
 * @key: its parts, within @der
 */
struct rsa_context {
	struct crypto_akcipher *software;
	u8 *der;
	struct rsa_key key;
};

/* The software's rule, 1 < input < n - 1, in constant time. It needs no subtraction: n is odd. */
static bool is_in_range(const u8 *input, const u8 *n, u32 length)
{
	u32 last = input[length - 1] | 1;
	u32 above_one = last - 1;
	u32 borrow = (last - n[length - 1]) >> 31;

	for (u32 index = length - 1; index--;) {
		above_one |= input[index];
		borrow = (input[index] - n[index] - borrow) >> 31;
	}

	return borrow & (-above_one >> 31);
}

static int run(struct akcipher_request *req, struct pka_crypto_call *call,
	       int (*in_software)(struct akcipher_request *req))
{
	struct crypto_akcipher *tfm = crypto_akcipher_reqtfm(req);
	const struct rsa_context *context = akcipher_tfm_ctx(tfm);
	const struct rsa_key *key = &context->key;
	int error;

	if (!context->der || !req->src)
		return -EINVAL;

	call->job.operands[ZPKA_IOC_MODULUS] = pka_crypto_public(key->n, key->n_sz);
	call->job.operands[ZPKA_IOC_EXPONENT] = pka_crypto_public(key->e, key->e_sz);
	call->src = req->src;
	call->src_len = req->src_len;
	call->dst = req->dst;
	call->dst_len = &req->dst_len;
	call->is_in_range = is_in_range;

	error = pka_crypto_run(call);
	if (error != PKA_CRYPTO_FALL_BACK)
		return error;

	/* The software is synchronous, and keeps nothing in a request. */
	akcipher_request_set_tfm(req, context->software);
	error = in_software(req);
	akcipher_request_set_tfm(req, tfm);
	return error;
}

static int rsa_public(struct akcipher_request *req)
{
	struct pka_crypto_call call = { .job.operation = ZPKA_IOC_MODEXP_PUBLIC };

	return run(req, &call, crypto_akcipher_encrypt);
}

static int rsa_private(struct akcipher_request *req)
{
	const struct rsa_context *context = akcipher_tfm_ctx(crypto_akcipher_reqtfm(req));
	const struct rsa_key *key = &context->key;
	struct pka_crypto_call call = {
		.job.operation = ZPKA_IOC_RSA_CRT,
		.job.operands = {
			[ZPKA_IOC_P] = pka_crypto_secret(key->p, key->p_sz),
			[ZPKA_IOC_Q] = pka_crypto_secret(key->q, key->q_sz),
			[ZPKA_IOC_DP] = pka_crypto_secret(key->dp, key->dp_sz),
			[ZPKA_IOC_DQ] = pka_crypto_secret(key->dq, key->dq_sz),
			[ZPKA_IOC_QINV] = pka_crypto_secret(key->qinv, key->qinv_sz),
		},
	};

	return key->d ? run(req, &call, crypto_akcipher_decrypt) : -EINVAL;
}

static void forget_key(struct rsa_context *context)
{
	kfree_sensitive(context->der);
	*context = (struct rsa_context) { .software = context->software };
}

static int keep_key(struct rsa_context *context, const void *der, unsigned int length,
		    int (*parse)(struct rsa_key *key, const void *der, unsigned int length))
{
	int error;

	context->der = kmemdup(der, length, GFP_KERNEL);
	error = context->der ? parse(&context->key, context->der, length) : -ENOMEM;
	if (error)
		forget_key(context);

	return error;
}

static int rsa_set_public_key(struct crypto_akcipher *tfm, const void *der, unsigned int length)
{
	struct rsa_context *context = akcipher_tfm_ctx(tfm);

	forget_key(context);
	return crypto_akcipher_set_pub_key(context->software, der, length) ?:
	       keep_key(context, der, length, rsa_parse_pub_key);
}

static int rsa_set_private_key(struct crypto_akcipher *tfm, const void *der, unsigned int length)
{
	struct rsa_context *context = akcipher_tfm_ctx(tfm);

	forget_key(context);
	return crypto_akcipher_set_priv_key(context->software, der, length) ?:
	       keep_key(context, der, length, rsa_parse_priv_key);
}

static unsigned int rsa_max_size(struct crypto_akcipher *tfm)
{
	const struct rsa_context *context = akcipher_tfm_ctx(tfm);

	return context->der ? crypto_akcipher_maxsize(context->software) : 0;
}

static int rsa_init(struct crypto_akcipher *tfm)
{
	struct rsa_context *context = akcipher_tfm_ctx(tfm);

	context->software = crypto_alloc_akcipher("rsa-generic", 0, 0);
	return PTR_ERR_OR_ZERO(context->software);
}

static void rsa_exit(struct crypto_akcipher *tfm)
{
	struct rsa_context *context = akcipher_tfm_ctx(tfm);

	forget_key(context);
	crypto_free_akcipher(context->software);
}

struct akcipher_alg pka_rsa = {
	.encrypt = rsa_public,
	.decrypt = rsa_private,
	.set_pub_key = rsa_set_public_key,
	.set_priv_key = rsa_set_private_key,
	.max_size = rsa_max_size,
	.init = rsa_init,
	.exit = rsa_exit,
	.base = {
		.cra_name = "rsa",
		.cra_driver_name = "rsa-zpka",
		.cra_priority = PKA_CRYPTO_PRIORITY,
		.cra_flags = CRYPTO_ALG_NEED_FALLBACK,
		.cra_ctxsize = sizeof(struct rsa_context),
		.cra_module = THIS_MODULE,
	},
};
