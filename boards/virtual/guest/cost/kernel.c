/* SPDX-License-Identifier: MIT */
/* The kernel's RSA and DH, through the system calls of `keyctl`. */
#include <err.h>
#include <linux/keyctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <openssl/x509.h>

#include "cost.h"

#define ENCODING "enc=pkcs1 hash=sha256"

static struct keyctl_pkey_params rsa = {.in_len = sizeof(digest)};
static struct keyctl_dh_params dh;
static struct bytes output, signature;

static long succeed(long result, const char *what)
{
    if (result < 0)
        err(1, "%s", what);
    return result;
}

static long add_key(const char *type, const char *name, const void *data, size_t length)
{
    return succeed(syscall(SYS_add_key, type, name, data, length, KEY_SPEC_SESSION_KEYRING), name);
}

static long add_number(const char *parameter)
{
    struct bytes value = key_number(parameter);

    return add_key("user", parameter, value.data, value.length);
}

static void sign(void)
{
    succeed(syscall(SYS_keyctl, KEYCTL_PKEY_SIGN, &rsa, ENCODING, digest, output.data), "sign");
}

static void verify(void)
{
    succeed(syscall(SYS_keyctl, KEYCTL_PKEY_VERIFY, &rsa, ENCODING, digest, signature.data),
            "verify");
}

static void derive(void)
{
    succeed(syscall(SYS_keyctl, KEYCTL_DH_COMPUTE, &dh, output.data, sizeof(output.data), NULL),
            "derive");
}

operation *prepare(const char *name)
{
    if (is(name, "derive")) {
        dh.priv = add_number(OSSL_PKEY_PARAM_PRIV_KEY);
        dh.prime = add_number(OSSL_PKEY_PARAM_FFC_P);
        dh.base = add_number(OSSL_PKEY_PARAM_PUB_KEY);
        return derive;
    }
    unsigned char *pkcs8 = NULL;
    int length = i2d_PKCS8_PRIV_KEY_INFO(EVP_PKEY2PKCS8(key), &pkcs8);

    check(length > 0, "encoding the key");
    signature = read_signature();
    rsa.key_id = add_key("asymmetric", "rsa", pkcs8, length);
    rsa.out_len = signature.length; /* Also the length of the signature to verify. */
    return is(name, "sign") ? sign : is(name, "verify") ? verify : NULL;
}
