// SPDX-License-Identifier: MIT
// The ENGINE glue: hands the methods to OpenSSL, and takes them back.

#include <string.h>

#include <openssl/engine.h>

#include "methods/device.h"
#include "methods/errors.h"
#include "methods/methods.h"

static const char engine_id[] = "zpka";
static const char engine_name[] = "zpka public-key accelerator (RSA, DH, DSA, EC)";

/*
 * OpenSSL cannot copy a DH key that has an engine's method, which breaks every DHE and ffdhe
 * handshake. So the engine registers none, and changes the built-in method while it is in use.
 */
static dh_mod_exp_fn *displaced_dh_mod_exp;

static dh_mod_exp_fn *swap_dh_mod_exp(dh_mod_exp_fn *replacement)
{
    DH_METHOD *built_in = (DH_METHOD *)DH_OpenSSL();
    dh_mod_exp_fn *previous = DH_meth_get_bn_mod_exp(built_in);

    DH_meth_set_bn_mod_exp(built_in, replacement);
    return previous;
}

/* Succeeds without a device too: else OpenSSL would go on alone, uncounted and never strict. */
static int init(ENGINE *)
{
    device_open();
    displaced_dh_mod_exp = swap_dh_mod_exp(dh_mod_exp);
    return 1;
}

static int finish(ENGINE *)
{
    swap_dh_mod_exp(displaced_dh_mod_exp);
    device_close();
    return 1;
}

static int destroy(ENGINE *engine)
{
    RSA_meth_free((RSA_METHOD *)ENGINE_get_RSA(engine));
    DSA_meth_free((DSA_METHOD *)ENGINE_get_DSA(engine));
    EC_KEY_METHOD_free((EC_KEY_METHOD *)ENGINE_get_EC(engine));
    errors_unload();
    return 1;
}

/*
 * A caller that names the engine, as `openssl genpkey -engine` does, fails unless the engine has
 * an EVP method. It gets OpenSSL's own. None is listed, so no other caller is diverted to them.
 */
static int lend_evp_method(ENGINE *, EVP_PKEY_METHOD **method, const int **listed, int type)
{
    if (!method) {
        *listed = NULL;
        return 0;
    }
    *method = (EVP_PKEY_METHOD *)EVP_PKEY_meth_find(type);
    return *method != NULL;
}

enum {
    COMMAND_HARDENED = ENGINE_CMD_BASE
};

static const ENGINE_CMD_DEFN commands[] = {
    {COMMAND_HARDENED, "HARDENED", "1 blinds secret exponents and scalars", ENGINE_CMD_FLAG_STRING},
    {0},
};

static int control(ENGINE *, int command, long, void *text, void (*)(void))
{
    if (command != COMMAND_HARDENED || !text)
        return 0;
    device_harden(text);
    return 1;
}

static int bind_zpka(ENGINE *engine, const char *id)
{
    if (id && strcmp(id, engine_id) != 0)
        return 0;

    RSA_METHOD *rsa = rsa_method_new();
    DSA_METHOD *dsa = dsa_method_new();
    EC_KEY_METHOD *ec = ec_method_new();
    if (rsa && dsa && ec && ENGINE_set_id(engine, engine_id) &&
        ENGINE_set_name(engine, engine_name) && ENGINE_set_RSA(engine, rsa) &&
        ENGINE_set_DSA(engine, dsa) && ENGINE_set_EC(engine, ec) &&
        ENGINE_set_cmd_defns(engine, commands) && ENGINE_set_ctrl_function(engine, control) &&
        ENGINE_set_pkey_meths(engine, lend_evp_method) && ENGINE_set_init_function(engine, init) &&
        ENGINE_set_finish_function(engine, finish) &&
        ENGINE_set_destroy_function(engine, destroy) && errors_load())
        return 1;

    RSA_meth_free(rsa);
    DSA_meth_free(dsa);
    if (ec)
        EC_KEY_METHOD_free(ec);
    return 0;
}

#pragma GCC visibility push(default)
IMPLEMENT_DYNAMIC_BIND_FN(bind_zpka)
IMPLEMENT_DYNAMIC_CHECK_FN()
#pragma GCC visibility pop
