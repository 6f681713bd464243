// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Calls the crypto API in the ways that keyctl cannot. */
#include <crypto/akcipher.h>
#include <crypto/kpp.h>
#include <linux/scatterlist.h>
#include <linux/timekeeping.h>

#include "call.h"

static int call_rsa(struct call *call, const u8 *key, struct scatterlist *data)
{
    struct crypto_akcipher *tfm = crypto_alloc_akcipher(call->algorithm, 0, 0);
    struct akcipher_request *req;
    int error;

    if (IS_ERR(tfm))
        return PTR_ERR(tfm);

    error = call->kind == CALL_RSA_PRIVATE
                ? crypto_akcipher_set_priv_key(tfm, key, call->key_length)
                : crypto_akcipher_set_pub_key(tfm, key, call->key_length);
    req = error ? NULL : akcipher_request_alloc(tfm, GFP_KERNEL);
    if (req) {
        akcipher_request_set_callback(req, CRYPTO_TFM_REQ_MAY_SLEEP, NULL, NULL);
        akcipher_request_set_crypt(req, data, data, call->input_length, call->output_length);
        error = call->kind == CALL_RSA_PUBLIC ? crypto_akcipher_encrypt(req)
                                              : crypto_akcipher_decrypt(req);
        call->output_length = req->dst_len;
        akcipher_request_free(req);
    }
    crypto_free_akcipher(tfm);
    return error ?: (req ? 0 : -ENOMEM);
}

static int call_dh(struct call *call, const u8 *key, struct scatterlist *data)
{
    struct crypto_kpp *tfm = crypto_alloc_kpp(call->algorithm, 0, 0);
    bool has_peer = call->kind == CALL_DH_SECRET;
    struct kpp_request *req;
    int error;

    if (IS_ERR(tfm))
        return PTR_ERR(tfm);

    error = crypto_kpp_set_secret(tfm, key, call->key_length);
    req = error ? NULL : kpp_request_alloc(tfm, GFP_KERNEL);
    if (req) {
        kpp_request_set_callback(req, CRYPTO_TFM_REQ_MAY_SLEEP, NULL, NULL);
        kpp_request_set_input(req, has_peer ? data : NULL, call->input_length);
        kpp_request_set_output(req, data, call->output_length);
        error =
            has_peer ? crypto_kpp_compute_shared_secret(req) : crypto_kpp_generate_public_key(req);
        call->output_length = req->dst_len;
        kpp_request_free(req);
    }
    crypto_free_kpp(tfm);
    return error ?: (req ? 0 : -ENOMEM);
}

ssize_t make_call(u8 *buffer, size_t length, size_t size)
{
    struct call call = *(struct call *)buffer;
    struct call_reply *reply = (void *)buffer;
    u8 *key = buffer + sizeof(call), *data = key + call.key_length;
    u32 room = max(call.input_length, call.output_length);
    struct scatterlist list[2];
    u64 start = ktime_get_ns();

    if (length != (u64)sizeof(call) + call.key_length + call.input_length || room > size - length ||
        !call.split || call.split >= room || call.algorithm[sizeof(call.algorithm) - 1])
        return -EINVAL;

    memset(data + call.input_length, 0xa5, room - call.input_length);
    sg_init_table(list, ARRAY_SIZE(list));
    sg_set_buf(&list[0], data, call.split);
    sg_set_buf(&list[1], data + call.split, room - call.split);

    reply->error = (call.kind < CALL_DH_PUBLIC_KEY ? call_rsa : call_dh)(&call, key, list);
    reply->nanoseconds = ktime_get_ns() - start;
    reply->output_length = call.output_length;
    if (reply->error)
        return sizeof(*reply);

    memmove(reply + 1, data, call.output_length);
    return sizeof(*reply) + call.output_length;
}
