/* SPDX-License-Identifier: MIT */
#include <err.h>
#include <limits.h>

#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/pem.h>

#include "cost.h"

const unsigned char digest[32] = "any 32 bytes stand for a digest.";
const char *key_name;
EVP_PKEY *key;

void check(bool ok, const char *what)
{
    if (!ok) {
        ERR_print_errors_fp(stderr);
        errx(1, "%s failed", what);
    }
}

const char *key_file(const char *extension)
{
    static char path[PATH_MAX];

    snprintf(path, sizeof(path), "%s.%s", key_name, extension);
    return path;
}

struct bytes read_signature(void)
{
    BIO *file = BIO_new_file(key_file("sig"), "rb");
    struct bytes signature;

    check(BIO_read_ex(file, signature.data, sizeof(signature.data), &signature.length),
          "reading the signature");
    return signature;
}

static struct bytes to_bytes(const BIGNUM *value)
{
    struct bytes number;

    check((size_t)BN_num_bytes(value) <= sizeof(number.data), "fitting a number");
    number.length = BN_bn2bin(value, number.data);
    return number;
}

void read_ecdsa_signature(struct bytes *r, struct bytes *s)
{
    struct bytes der = read_signature();
    const unsigned char *next = der.data;
    ECDSA_SIG *signature = d2i_ECDSA_SIG(NULL, &next, der.length);

    check(signature, "decoding the signature");
    *r = to_bytes(ECDSA_SIG_get0_r(signature));
    *s = to_bytes(ECDSA_SIG_get0_s(signature));
}

struct bytes key_number(const char *parameter)
{
    BIGNUM *value = NULL;

    check(EVP_PKEY_get_bn_param(key, parameter, &value), parameter);
    return to_bytes(value);
}

int main(int argc, char **argv)
{
    if (argc != 5 && argc != 6)
        errx(2, "usage: %s OPERATION KEY WARM_UPS COUNT [CALLERS]", argv[0]);
    check(OPENSSL_init_crypto(OPENSSL_INIT_LOAD_CONFIG, NULL), "loading the configuration");
    key_name = argv[2];
    key = PEM_read_bio_PrivateKey(BIO_new_file(key_file("pem"), "r"), NULL, NULL, NULL);
    check(key, "reading the key");

    operation *operate = prepare(argv[1]);

    if (!operate)
        errx(2, "unknown operation %s", argv[1]);
    if (argc == 6)
        meter_share(operate, atoi(argv[3]), atoi(argv[4]), atoi(argv[5]));
    else
        meter_measure(operate, atoi(argv[3]), atoi(argv[4]));
    return 0;
}
