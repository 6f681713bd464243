/* SPDX-License-Identifier: MIT */
/* Key generation: by the key's type where the device can help, else by the stock provider. */
#ifndef ZPKA_PROVIDER_GENERATION_H
#define ZPKA_PROVIDER_GENERATION_H

#include "keys.h"

struct generation {
    const struct key_type *type;
    void *provctx;
    int selection;
    void *stock;          /* the stock provider's context, which checks every setting first */
    void *for_parameters; /* another, kept since it builds a curve only once; may be NULL */
    void *template;       /* the caller's key with the parameters, or NULL */
    OSSL_PARAM *settings; /* all that have been set; may be NULL */
    bool is_seeded;       /* the key is to be derived from the caller's secret */
    OSSL_CALLBACK *progress;
    void *progress_data;
};

/* All but gen_init, which is generation_new. */
extern const OSSL_DISPATCH generation_functions[];

/* NULL if the caller has not set it. */
const OSSL_PARAM *generation_setting(const struct generation *generation, const char *name);

/* Our key with only the parameters that the stock provider makes of the settings, or NULL. */
void *generation_parameters(struct generation *generation);

#endif
