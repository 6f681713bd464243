// SPDX-License-Identifier: MIT
/*
 * The provider. It offers the stock provider's own algorithms under its name, on keys that carry
 * the methods of ../methods. So every padding, encoding and option is that of the running OpenSSL.
 */

#include <pthread.h>
#include <strings.h>

#include <openssl/core_names.h>

#include "../methods/device.h"
#include "../methods/errors.h"
#include "algorithms.h"
#include "stock.h"

static const OSSL_PARAM *gettable_params(void *)
{
    static const OSSL_PARAM gettable[] = {
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_VERSION, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, NULL, 0),
        OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, NULL),
        OSSL_PARAM_END,
    };

    return gettable;
}

static bool answer(OSSL_PARAM params[], const char *name, const char *text)
{
    OSSL_PARAM *param = OSSL_PARAM_locate(params, name);

    return !param || OSSL_PARAM_set_utf8_ptr(param, text);
}

static bool describe(OSSL_PARAM params[], const char *build_info, bool active)
{
    OSSL_PARAM *status = OSSL_PARAM_locate(params, OSSL_PROV_PARAM_STATUS);

    return answer(params, OSSL_PROV_PARAM_NAME, "zpka public-key accelerator") &&
           answer(params, OSSL_PROV_PARAM_VERSION, OpenSSL_version(OPENSSL_VERSION_STRING)) &&
           answer(params, OSSL_PROV_PARAM_BUILDINFO, build_info) &&
           (!status || OSSL_PARAM_set_int(status, active));
}

static int get_params(void *, OSSL_PARAM params[])
{
    return describe(params, "built for " OPENSSL_VERSION_TEXT, true);
}

static int get_idle_params(void *obstacle, OSSL_PARAM params[])
{
    return describe(params, obstacle, false);
}

static const OSSL_ALGORITHM *query_operation(void *provctx, int operation, int *no_cache)
{
    /* The program is about to read a key or set up TLS: a server still has its privileges. */
    if (operation == OSSL_OP_KEYMGMT)
        device_open();
    *no_cache = false;
    return algorithms_for(provctx, operation);
}

/* OpenSSL 3.0 drops a TLS group unless the provider of its keys declares it. */
static int get_capabilities(void *provctx, const char *capability, OSSL_CALLBACK *callback,
                            void *data)
{
    return strcasecmp(capability, "TLS-GROUP") != 0 ||
           stock_capabilities(provctx, capability, callback, data);
}

static const OSSL_DISPATCH functions[] = {
    FUNCTION(OSSL_FUNC_PROVIDER_GETTABLE_PARAMS, gettable_params),
    FUNCTION(OSSL_FUNC_PROVIDER_GET_PARAMS, get_params),
    FUNCTION(OSSL_FUNC_PROVIDER_QUERY_OPERATION, query_operation),
    FUNCTION(OSSL_FUNC_PROVIDER_GET_CAPABILITIES, get_capabilities),
    FUNCTION(OSSL_FUNC_PROVIDER_TEARDOWN, stock_detach),
    {0},
};

static const OSSL_DISPATCH idle_functions[] = {
    FUNCTION(OSSL_FUNC_PROVIDER_GETTABLE_PARAMS, gettable_params),
    FUNCTION(OSSL_FUNC_PROVIDER_GET_PARAMS, get_idle_params),
    {0},
};

static void read_settings(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *core)
{
    const char *hardened = NULL;
    OSSL_PARAM settings[] = {OSSL_PARAM_utf8_ptr("hardened", &hardened, 0), OSSL_PARAM_END};

    OSSL_FUNC_core_get_params(find_function(core, OSSL_FUNC_CORE_GET_PARAMS))(handle, settings);
    if (hardened)
        device_harden(hardened);
}

static void load_errors(void)
{
    errors_load();
}

__attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE *handle,
                                                              const OSSL_DISPATCH *core,
                                                              const OSSL_DISPATCH **out,
                                                              void **provctx)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const char *obstacle = stock_obstacle(core);

    /* Failing would make OpenSSL skip the rest of openssl.cnf, its TLS policy included. */
    if (obstacle) {
        *out = idle_functions;
        *provctx = (void *)obstacle;
        return 1;
    }
    pthread_once(&once, load_errors);
    read_settings(handle, core);
    *out = functions;
    *provctx = stock_attach(handle, core);
    return *provctx != NULL;
}
