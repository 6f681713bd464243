// SPDX-License-Identifier: MIT

#include "generation.h"

#include <openssl/crypto.h>

/* From OpenSSL 3.2 on. */
#define SEED_SETTING "dhkem-ikm"

const OSSL_PARAM *generation_setting(const struct generation *generation, const char *name)
{
    return OSSL_PARAM_locate_const(generation->settings, name);
}

static bool remember(struct generation *generation, const OSSL_PARAM params[])
{
    /* A seed is a secret, of which one copy is enough. */
    generation->is_seeded |= OSSL_PARAM_locate_const(params, SEED_SETTING) != NULL;
    if (!params || !params->key || generation->is_seeded)
        return true;

    OSSL_PARAM *merged = OSSL_PARAM_merge(generation->settings, params);
    OSSL_PARAM *copy = OSSL_PARAM_dup(merged);
    OSSL_PARAM_free(merged);
    if (!copy)
        return false;
    OSSL_PARAM_free(generation->settings);
    generation->settings = copy;
    return true;
}

static void forget_parameters(struct generation *generation)
{
    STOCK(generation->type, gen_cleanup, GEN_CLEANUP)(generation->for_parameters);
    generation->for_parameters = NULL;
}

static void cleanup(void *context)
{
    struct generation *generation = context;

    if (!generation)
        return;
    forget_parameters(generation);
    STOCK(generation->type, gen_cleanup, GEN_CLEANUP)(generation->stock);
    OSSL_PARAM_free(generation->settings);
    OPENSSL_free(generation);
}

void *generation_new(const struct key_type *type, void *provctx, int selection,
                     const OSSL_PARAM params[])
{
    struct generation *generation = OPENSSL_malloc(sizeof(*generation));

    if (!generation)
        return NULL;
    *generation = (struct generation){.type = type, .provctx = provctx, .selection = selection};
    generation->stock = STOCK(type, gen_init, GEN_INIT)(provctx, selection, params);
    if (generation->stock && remember(generation, params))
        return generation;
    cleanup(generation);
    return NULL;
}

static int set_params(void *context, const OSSL_PARAM params[])
{
    struct generation *generation = context;

    forget_parameters(generation);
    return STOCK(generation->type, gen_set_params, GEN_SET_PARAMS)(generation->stock, params) &&
           remember(generation, params);
}

static int set_template(void *context, void *template)
{
    struct generation *generation = context;

    forget_parameters(generation);
    generation->template = template;
    return STOCK(generation->type, gen_set_template, GEN_SET_TEMPLATE)(generation->stock, template);
}

static void *begin_parameters(const struct generation *generation)
{
    const struct key_type *type = generation->type;
    void *stock = STOCK(type, gen_init, GEN_INIT)(
        generation->provctx, OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS, generation->settings);

    if (!stock || !generation->template ||
        STOCK(type, gen_set_template, GEN_SET_TEMPLATE)(stock, generation->template))
        return stock;
    STOCK(type, gen_cleanup, GEN_CLEANUP)(stock);
    return NULL;
}

void *generation_parameters(struct generation *generation)
{
    const struct key_type *type = generation->type;

    if (!generation->for_parameters)
        generation->for_parameters = begin_parameters(generation);
    if (!generation->for_parameters)
        return NULL;

    void *key = STOCK(type, gen, GEN)(generation->for_parameters, generation->progress,
                                      generation->progress_data);
    return key_adopt(type, generation->provctx, key);
}

static void *generate(void *context, OSSL_CALLBACK *progress, void *progress_data)
{
    struct generation *generation = context;
    const struct key_type *type = generation->type;
    enum outcome outcome = LEFT_TO_STOCK;
    void *key = NULL;

    generation->progress = progress;
    generation->progress_data = progress_data;
    if (type->generate && (generation->selection & OSSL_KEYMGMT_SELECT_KEYPAIR) &&
        !generation->is_seeded)
        outcome = type->generate(generation, &key);
    if (outcome == GENERATED)
        return key;
    key_free(type, key);
    if (outcome == GENERATION_FAILED)
        return NULL;
    key = STOCK(type, gen, GEN)(generation->stock, progress, progress_data);
    return key_adopt(type, generation->provctx, key);
}

const OSSL_DISPATCH generation_functions[] = {
    FUNCTION(OSSL_FUNC_KEYMGMT_GEN_SET_PARAMS, set_params),
    FUNCTION(OSSL_FUNC_KEYMGMT_GEN_SET_TEMPLATE, set_template),
    FUNCTION(OSSL_FUNC_KEYMGMT_GEN, generate),
    FUNCTION(OSSL_FUNC_KEYMGMT_GEN_CLEANUP, cleanup),
    {0},
};
