// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Diffie-Hellman. The kernel's ffdhe templates make the keys for their groups. */

#include <crypto/dh.h>
#include <crypto/internal/kpp.h>
#include <linux/module.h>

#include "crypto.h"

/**
 * struct dh_context - a transform
 * @software: the kernel's own, with the same key; it decides which keys are acceptable
 * @packed: a copy of the key and its group, or NULL
 * @key: its parts, within @packed
 */
struct dh_context {
	struct crypto_kpp *software;
	void *packed;
	struct dh key;
};

/* Raises the peer's value to the private key, or the generator if there is no input. */
static int dh_compute(struct kpp_request *req)
{
	struct crypto_kpp *tfm = crypto_kpp_reqtfm(req);
	const struct dh_context *context = kpp_tfm_ctx(tfm);
	const struct dh *key = &context->key;
	struct pka_crypto_call call = {
		.job.operation = ZPKA_IOC_MODEXP,
		.src = req->src,
		.src_len = req->src_len,
		.dst = req->dst,
		.dst_len = &req->dst_len,
	};
	int error;

	if (!context->packed)
		return -EINVAL;

	call.job.operands[ZPKA_IOC_MODULUS] = pka_crypto_public(key->p, key->p_size);
	call.job.operands[ZPKA_IOC_INPUT] = pka_crypto_public(key->g, key->g_size);
	call.job.operands[ZPKA_IOC_EXPONENT] = pka_crypto_secret(key->key, key->key_size);

	error = pka_crypto_run(&call);
	if (error != PKA_CRYPTO_FALL_BACK)
		return error;

	/* The software is synchronous, and keeps nothing in a request. */
	kpp_request_set_tfm(req, context->software);
	error = req->src ? crypto_kpp_compute_shared_secret(req) :
			   crypto_kpp_generate_public_key(req);
	kpp_request_set_tfm(req, tfm);
	return error;
}

static void forget_key(struct dh_context *context)
{
	kfree_sensitive(context->packed);
	context->packed = NULL;
}

static int dh_set_secret(struct crypto_kpp *tfm, const void *packed, unsigned int length)
{
	struct dh_context *context = kpp_tfm_ctx(tfm);
	int error;

	forget_key(context);
	error = crypto_kpp_set_secret(context->software, packed, length);
	if (error)
		return error;

	context->packed = kmemdup(packed, length, GFP_KERNEL);
	if (!context->packed)
		return -ENOMEM;

	error = crypto_dh_decode_key(context->packed, length, &context->key);
	if (error)
		forget_key(context);

	return error;
}

static unsigned int dh_max_size(struct crypto_kpp *tfm)
{
	const struct dh_context *context = kpp_tfm_ctx(tfm);

	return context->packed ? crypto_kpp_maxsize(context->software) : 0;
}

static int dh_init(struct crypto_kpp *tfm)
{
	struct dh_context *context = kpp_tfm_ctx(tfm);

	context->software = crypto_alloc_kpp("dh-generic", 0, 0);
	return PTR_ERR_OR_ZERO(context->software);
}

static void dh_exit(struct crypto_kpp *tfm)
{
	struct dh_context *context = kpp_tfm_ctx(tfm);

	forget_key(context);
	crypto_free_kpp(context->software);
}

struct kpp_alg pka_dh = {
	.set_secret = dh_set_secret,
	.generate_public_key = dh_compute,
	.compute_shared_secret = dh_compute,
	.max_size = dh_max_size,
	.init = dh_init,
	.exit = dh_exit,
	.base = {
		.cra_name = "dh",
		.cra_driver_name = "dh-zpka",
		.cra_priority = PKA_CRYPTO_PRIORITY,
		.cra_flags = CRYPTO_ALG_NEED_FALLBACK,
		.cra_ctxsize = sizeof(struct dh_context),
		.cra_module = THIS_MODULE,
	},
};
