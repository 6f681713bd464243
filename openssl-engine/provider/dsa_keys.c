// SPDX-License-Identifier: MIT

#include "../methods/methods.h"
#include "keys.h"

static DSA_METHOD *method;

static bool prepare(void)
{
    method = dsa_method_new();
    return method;
}

static bool equip(void *key, OSSL_LIB_CTX *)
{
    return DSA_set_method(key, method);
}

KEY_ENTRY_POINTS(dsa_keys);

struct key_type dsa_keys = {
    .name = "DSA",
    .prepare = prepare,
    .equip = equip,
    .only_when_empty = true,
    .entry_points = dsa_keys_entry_points,
};
