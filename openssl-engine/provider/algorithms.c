// SPDX-License-Identifier: MIT

#include "algorithms.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "keys.h"
#include "stock.h"
#include "x25519.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define MAX_ALGORITHMS 64

static struct key_type *const key_types[] = {
    &rsa_keys, &rsa_pss_keys, &dh_keys, &dhx_keys, &dsa_keys, &ec_keys, &x25519_keys,
};

/* Gives our functions for a stock algorithm, or NULL to leave that out. */
typedef const OSSL_DISPATCH *adapter(const OSSL_ALGORITHM *stock);

/* Whether the first of the algorithm's names is `name`, or continues it with one of `joints`. */
static bool is_named(const OSSL_ALGORITHM *algorithm, const char *name, const char *joints)
{
    size_t length = strlen(name);

    return strncmp(algorithm->algorithm_names, name, length) == 0 &&
           strchr(joints, algorithm->algorithm_names[length]);
}

static bool is(const OSSL_ALGORITHM *algorithm, const char *name)
{
    return is_named(algorithm, name, ":");
}

/* Such as RSA-SHA2-256 for RSA. */
static bool is_kind_of(const OSSL_ALGORITHM *algorithm, const char *name)
{
    return is_named(algorithm, name, ":-");
}

static const OSSL_DISPATCH *adapt_keys(const OSSL_ALGORITHM *stock)
{
    for (size_t i = 0; i < COUNT(key_types); i++)
        if (is(stock, key_types[i]->name))
            return key_type_bind(key_types[i], stock->implementation);
    return NULL;
}

static const OSSL_DISPATCH *adapt_signature(const OSSL_ALGORITHM *stock)
{
    bool ours = is_kind_of(stock, "RSA") || is_kind_of(stock, "DSA") || is_kind_of(stock, "ECDSA");

    return ours ? stock->implementation : NULL;
}

static const OSSL_DISPATCH *adapt_encryption(const OSSL_ALGORITHM *stock)
{
    return is(stock, "RSA") ? stock->implementation : NULL;
}

static const OSSL_DISPATCH *adapt_exchange(const OSSL_ALGORITHM *stock)
{
    if (is(stock, "X25519"))
        return x25519_exchange_bind(stock->implementation);
    return is(stock, "DH") || is(stock, "ECDH") ? stock->implementation : NULL;
}

/*
 * A key that a stock decoder has read comes to us when it is used. But a new key is made by the
 * provider that holds its parameters, so a server's DH parameter file must be read by this one.
 */
static const OSSL_DISPATCH *adapt_decoder(const OSSL_ALGORITHM *stock)
{
    bool reads_parameters = strstr(stock->property_definition, "structure=type-specific");

    return (is(stock, "DH") || is(stock, "DHX")) && reads_parameters ? stock->implementation : NULL;
}

/* The stock encoders import our keys, which fails for an EC key on SM2's curve. */
static const OSSL_DISPATCH *adapt_encoder(const OSSL_ALGORITHM *stock)
{
    return is(stock, "EC") ? stock->implementation : NULL;
}

static struct operation {
    int id;
    adapter *adapt;
    OSSL_ALGORITHM algorithms[MAX_ALGORITHMS + 1];
} operations[] = {
    {.id = OSSL_OP_KEYMGMT, .adapt = adapt_keys},
    {.id = OSSL_OP_SIGNATURE, .adapt = adapt_signature},
    {.id = OSSL_OP_ASYM_CIPHER, .adapt = adapt_encryption},
    {.id = OSSL_OP_KEM, .adapt = adapt_encryption},
    {.id = OSSL_OP_KEYEXCH, .adapt = adapt_exchange},
    {.id = OSSL_OP_DECODER, .adapt = adapt_decoder},
    {.id = OSSL_OP_ENCODER, .adapt = adapt_encoder},
};

/* Stock properties start with provider=default. NULL means out of memory. */
static const char *our_properties(const OSSL_ALGORITHM *stock)
{
    const char *others = strchrnul(stock->property_definition, ',');
    char *properties;

    return asprintf(&properties, "provider=zpka%s", others) < 0 ? NULL : properties;
}

static void fill(struct operation *operation, const OSSL_ALGORITHM *stock)
{
    for (size_t count = 0; stock->algorithm_names && count < MAX_ALGORITHMS; stock++) {
        const OSSL_DISPATCH *functions = operation->adapt(stock);
        const char *properties = functions ? our_properties(stock) : NULL;

        if (properties)
            operation->algorithms[count++] = (OSSL_ALGORITHM){
                stock->algorithm_names, properties, functions, stock->algorithm_description};
    }
}

/* pthread_once passes no argument. */
static _Thread_local void *first_provctx;

static void fill_all(void)
{
    for (size_t i = 0; i < COUNT(operations); i++)
        fill(&operations[i], stock_algorithms(first_provctx, operations[i].id));
}

const OSSL_ALGORITHM *algorithms_for(void *provctx, int operation)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    for (size_t i = 0; i < COUNT(operations); i++) {
        if (operations[i].id == operation) {
            first_provctx = provctx;
            pthread_once(&once, fill_all);
            return operations[i].algorithms;
        }
    }
    return NULL;
}
