/* SPDX-License-Identifier: MIT */
/* Key management: the stock provider's keys, given a method that uses the device. */
#ifndef ZPKA_PROVIDER_KEYS_H
#define ZPKA_PROVIDER_KEYS_H

#include "stock.h"

#define MAX_KEY_FUNCTIONS 48

struct generation;

enum outcome {
    GENERATED,
    GENERATION_FAILED,
    LEFT_TO_STOCK,
};

struct key_type {
    const char *name;

    /* Called once. Makes what `equip` needs. May be NULL. */
    bool (*prepare)(void);

    /* Gives a key our method. May be NULL. */
    bool (*equip)(void *key, OSSL_LIB_CTX *library);

    /*
     * An RSA, DH or DSA key crashes if it is equipped after use, and the stock `dup` refuses it
     * afterwards. Such a key is exported and imported instead.
     */
    bool only_when_empty;

    /* Makes a key pair, in `*key` even if it fails. NULL leaves all keys to the stock provider. */
    enum outcome (*generate)(struct generation *generation, void **key);

    /* The entry points that must know their type; see KEY_ENTRY_POINTS. */
    const OSSL_DISPATCH *entry_points;

    /* Set by key_type_bind. */
    const OSSL_DISPATCH *stock;
    OSSL_DISPATCH functions[MAX_KEY_FUNCTIONS + 1];
};

extern struct key_type rsa_keys, rsa_pss_keys, dh_keys, dhx_keys, dsa_keys, ec_keys, x25519_keys;

/* The type's functions, made from the stock ones. NULL means out of memory. */
const OSSL_DISPATCH *key_type_bind(struct key_type *type, const OSSL_DISPATCH *stock);

/* A stock function of the type, such as STOCK(type, free, FREE). */
#define STOCK(type, name, ID)                                                                      \
    OSSL_FUNC_keymgmt_##name(find_function((type)->stock, OSSL_FUNC_KEYMGMT_##ID))

void *key_new(const struct key_type *type, void *provctx);
void key_free(const struct key_type *type, void *key);
void *key_copy(const struct key_type *type, void *provctx, void *key, int selection);

/* Takes over a key that the stock provider has made. Accepts NULL. */
void *key_adopt(const struct key_type *type, void *provctx, void *key);

void *generation_new(const struct key_type *type, void *provctx, int selection,
                     const OSSL_PARAM params[]);

/* Defines `type`_entry_points: the two constructors, and then the FUNCTIONs given. */
#define KEY_ENTRY_POINTS(type, ...)                                                                \
    static void *type##_new(void *provctx)                                                         \
    {                                                                                              \
        return key_new(&type, provctx);                                                            \
    }                                                                                              \
    static void *type##_gen_init(void *provctx, int selection, const OSSL_PARAM params[])          \
    {                                                                                              \
        return generation_new(&type, provctx, selection, params);                                  \
    }                                                                                              \
    static const OSSL_DISPATCH type##_entry_points[] = {                                           \
        FUNCTION(OSSL_FUNC_KEYMGMT_NEW, type##_new),                                               \
        FUNCTION(OSSL_FUNC_KEYMGMT_GEN_INIT, type##_gen_init),                                     \
        ##__VA_ARGS__,                                                                             \
        {0},                                                                                       \
    }

#endif
