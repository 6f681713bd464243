/* SPDX-License-Identifier: MIT */
/* OpenSSL's EVP calls. OPENSSL_CONF chooses the engine, the provider or software. */
#include "cost.h"

static EVP_PKEY_CTX *context;
static struct bytes output, signature;

static void sign(void)
{
    output.length = sizeof(output.data);
    check(EVP_PKEY_sign(context, output.data, &output.length, digest, sizeof(digest)) == 1, "sign");
}

static void verify(void)
{
    check(EVP_PKEY_verify(context, signature.data, signature.length, digest, sizeof(digest)) == 1,
          "verify");
}

static void derive(void)
{
    output.length = sizeof(output.data);
    check(EVP_PKEY_derive(context, output.data, &output.length) == 1, "derive");
}

/* OpenSSL leaves some of the work until the public key is asked for. */
static void generate(void)
{
    EVP_PKEY *fresh = NULL;

    check(EVP_PKEY_keygen(context, &fresh) == 1, "keygen");
    check(EVP_PKEY_get_octet_string_param(fresh, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, output.data,
                                          sizeof(output.data), NULL),
          "encoding the public key");
    EVP_PKEY_free(fresh);
}

/* By name, as TLS does: a context made from the key would stay with the key's provider. */
static void prepare_to_generate(void)
{
    char group[64];

    context = EVP_PKEY_CTX_new_from_name(NULL, EVP_PKEY_get0_type_name(key), NULL);
    check(EVP_PKEY_keygen_init(context) == 1, "keygen_init");
    if (EVP_PKEY_get_group_name(key, group, sizeof(group), NULL))
        check(EVP_PKEY_CTX_set_group_name(context, group) == 1, "set_group_name");
}

operation *prepare(const char *name)
{
    if (is(name, "keygen")) {
        prepare_to_generate();
        return generate;
    }
    context = EVP_PKEY_CTX_new(key, NULL);
    if (is(name, "derive")) {
        check(EVP_PKEY_derive_init(context) == 1, "derive_init");
        check(EVP_PKEY_derive_set_peer_ex(context, key, false) == 1, "set_peer");
        return derive;
    }
    if (is(name, "sign")) {
        check(EVP_PKEY_sign_init(context) == 1, "sign_init");
    } else if (is(name, "verify")) {
        signature = read_signature();
        check(EVP_PKEY_verify_init(context) == 1, "verify_init");
    } else {
        return NULL;
    }
    check(EVP_PKEY_CTX_set_signature_md(context, EVP_sha256()) == 1, "set_signature_md");
    return is(name, "sign") ? sign : verify;
}
