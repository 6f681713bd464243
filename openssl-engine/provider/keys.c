// SPDX-License-Identifier: MIT

#include "keys.h"

#include "generation.h"

/* Those that the headers of OpenSSL 3.0 lack. */
enum {
    KEYMGMT_GEN_GET_PARAMS = 15,
    KEYMGMT_GEN_GETTABLE_PARAMS = 16,
    KEYMGMT_NEW_EX = 17,
};

/* These would make a key without our method, or take our generation context for theirs. */
static bool is_unusable(const struct key_type *type, int id)
{
    return id == OSSL_FUNC_KEYMGMT_LOAD || id == KEYMGMT_NEW_EX || id == KEYMGMT_GEN_GET_PARAMS ||
           id == KEYMGMT_GEN_GETTABLE_PARAMS ||
           (id == OSSL_FUNC_KEYMGMT_DUP && type->only_when_empty);
}

const OSSL_DISPATCH *key_type_bind(struct key_type *type, const OSSL_DISPATCH *stock)
{
    size_t count = 0;

    if (type->prepare && !type->prepare())
        return NULL;
    type->stock = stock;
    for (; stock->function_id && count < MAX_KEY_FUNCTIONS; stock++) {
        const OSSL_DISPATCH *ours = find_function(type->entry_points, stock->function_id);

        if (!ours->function)
            ours = find_function(generation_functions, stock->function_id);
        if (ours->function)
            type->functions[count++] = *ours;
        else if (!is_unusable(type, stock->function_id))
            type->functions[count++] = *stock;
    }
    return type->functions;
}

void key_free(const struct key_type *type, void *key)
{
    STOCK(type, free, FREE)(key);
}

static void *equipped(const struct key_type *type, void *provctx, void *key)
{
    if (!key || !type->equip || type->equip(key, stock_library(provctx)))
        return key;
    key_free(type, key);
    return NULL;
}

void *key_new(const struct key_type *type, void *provctx)
{
    return equipped(type, provctx, STOCK(type, new, NEW)(provctx));
}

struct destination {
    const struct key_type *type;
    void *key;
    int selection;
};

static int import_into(const OSSL_PARAM params[], void *data)
{
    const struct destination *to = data;

    return STOCK(to->type, import, IMPORT)(to->key, to->selection, params);
}

void *key_copy(const struct key_type *type, void *provctx, void *key, int selection)
{
    struct destination to = {type, key_new(type, provctx), selection};

    if (to.key && STOCK(type, export, EXPORT)(key, selection, import_into, &to))
        return to.key;
    key_free(type, to.key);
    return NULL;
}

void *key_adopt(const struct key_type *type, void *provctx, void *key)
{
    if (!key || !type->only_when_empty)
        return equipped(type, provctx, key);

    void *copy = key_copy(type, provctx, key, OSSL_KEYMGMT_SELECT_ALL);
    key_free(type, key);
    return copy;
}
