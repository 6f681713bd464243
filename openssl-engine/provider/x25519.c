// SPDX-License-Identifier: MIT

#include "x25519.h"

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/rand.h>

#include "../methods/device.h"
#include "../methods/errors.h"
#include "generation.h"

#define LENGTH ZPKA_X25519_LENGTH

/* Without a peer, the scalar's public key. */
static enum zpka_status multiply(const uint8_t *scalar, const uint8_t *peer, uint8_t *result)
{
    const struct zpka_ec job = {
        .operation = peer ? ZPKA_X25519 : ZPKA_X25519_PUBLIC_KEY,
        .scalar = {scalar, LENGTH},
        .x = {peer, peer ? LENGTH : 0},
    };

    return device_run(&(struct job){.ec = &job, .result = result});
}

static enum outcome generate_pair(const struct generation *generation, void **key, uint8_t *scalar)
{
    uint8_t point[LENGTH];
    const OSSL_PARAM pair[] = {
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, scalar, LENGTH),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, point, LENGTH),
        OSSL_PARAM_END,
    };

    if (RAND_priv_bytes_ex(stock_library(generation->provctx), scalar, LENGTH, 0) <= 0)
        return GENERATION_FAILED;
    /* OpenSSL stores its keys with RFC 7748's clamping applied. */
    scalar[0] &= 0xf8;
    scalar[LENGTH - 1] = (scalar[LENGTH - 1] & 0x7f) | 0x40;

    enum zpka_status status = multiply(scalar, NULL, point);
    if (status != ZPKA_OK)
        return curve_may_fall_back(status) ? LEFT_TO_STOCK : GENERATION_FAILED;
    *key = key_new(&x25519_keys, generation->provctx);
    return *key && STOCK(&x25519_keys, import, IMPORT)(*key, OSSL_KEYMGMT_SELECT_KEYPAIR, pair)
               ? GENERATED
               : GENERATION_FAILED;
}

static enum outcome generate(struct generation *generation, void **key)
{
    uint8_t scalar[LENGTH];
    enum outcome outcome = generate_pair(generation, key, scalar);

    OPENSSL_cleanse(scalar, sizeof(scalar));
    return outcome;
}

KEY_ENTRY_POINTS(x25519_keys);

struct key_type x25519_keys = {
    .name = "X25519",
    .generate = generate,
    .entry_points = x25519_keys_entry_points,
};

struct exchange {
    void *stock; /* holds a reference to each key */
    void *key, *peer;
};

static const OSSL_DISPATCH *stock_exchange;

#define EXCHANGE(name, ID)                                                                         \
    OSSL_FUNC_keyexch_##name(find_function(stock_exchange, OSSL_FUNC_KEYEXCH_##ID))

static void *keep(struct exchange exchange)
{
    void *kept = exchange.stock ? OPENSSL_memdup(&exchange, sizeof(exchange)) : NULL;

    if (!kept && exchange.stock)
        EXCHANGE(freectx, FREECTX)(exchange.stock);
    return kept;
}

static void *exchange_new(void *provctx)
{
    return keep((struct exchange){.stock = EXCHANGE(newctx, NEWCTX)(provctx)});
}

static void *exchange_copy(void *context)
{
    struct exchange copy = *(struct exchange *)context;

    copy.stock = EXCHANGE(dupctx, DUPCTX)(copy.stock);
    return keep(copy);
}

static void exchange_free(void *context)
{
    struct exchange *exchange = context;

    EXCHANGE(freectx, FREECTX)(exchange->stock);
    OPENSSL_free(exchange);
}

static int set_key(void *context, void *key, const OSSL_PARAM params[])
{
    struct exchange *exchange = context;

    if (!EXCHANGE(init, INIT)(exchange->stock, key, params))
        return 0;
    exchange->key = key;
    return 1;
}

static int set_peer(void *context, void *peer)
{
    struct exchange *exchange = context;

    if (!EXCHANGE(set_peer, SET_PEER)(exchange->stock, peer))
        return 0;
    exchange->peer = peer;
    return 1;
}

static bool read_part(void *key, const char *name, uint8_t *bytes)
{
    OSSL_PARAM request[] = {OSSL_PARAM_octet_string(name, bytes, LENGTH), OSSL_PARAM_END};

    return key && STOCK(&x25519_keys, get_params, GET_PARAMS)(key, request) &&
           request->return_size == LENGTH;
}

/* A query for the length, and a call that lacks something, get the stock answer. */
static int derive(void *context, unsigned char *secret, size_t *length, size_t room)
{
    struct exchange *exchange = context;
    uint8_t scalar[LENGTH], peer[LENGTH];

    if (secret && room >= LENGTH && read_part(exchange->peer, OSSL_PKEY_PARAM_PUB_KEY, peer) &&
        read_part(exchange->key, OSSL_PKEY_PARAM_PRIV_KEY, scalar)) {
        enum zpka_status status = multiply(scalar, peer, secret);

        OPENSSL_cleanse(scalar, sizeof(scalar));
        if (status == ZPKA_OK) {
            *length = LENGTH;
            return 1;
        }
        if (!curve_may_fall_back(status))
            return 0;
    }
    return EXCHANGE(derive, DERIVE)(exchange->stock, secret, length, room);
}

const OSSL_DISPATCH *x25519_exchange_bind(const OSSL_DISPATCH *stock)
{
    static const OSSL_DISPATCH functions[] = {
        FUNCTION(OSSL_FUNC_KEYEXCH_NEWCTX, exchange_new),
        FUNCTION(OSSL_FUNC_KEYEXCH_DUPCTX, exchange_copy),
        FUNCTION(OSSL_FUNC_KEYEXCH_FREECTX, exchange_free),
        FUNCTION(OSSL_FUNC_KEYEXCH_INIT, set_key),
        FUNCTION(OSSL_FUNC_KEYEXCH_SET_PEER, set_peer),
        FUNCTION(OSSL_FUNC_KEYEXCH_DERIVE, derive),
        {0},
    };

    stock_exchange = stock;
    return functions;
}
