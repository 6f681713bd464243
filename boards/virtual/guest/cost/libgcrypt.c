/* SPDX-License-Identifier: MIT */
/* libgcrypt's RSA and DSA, and the bare power that its Elgamal and DH callers use. */
#include <gcrypt.h>

#include "cost.h"

static gcry_sexp_t secret_key, data, signature;
static gcry_mpi_t base, exponent, modulus, result;

static void succeed(gcry_error_t error)
{
    if (error)
        check(false, gcry_strerror(error));
}

static gcry_mpi_t to_mpi(struct bytes value)
{
    gcry_mpi_t mpi;

    succeed(gcry_mpi_scan(&mpi, GCRYMPI_FMT_USG, value.data, value.length, NULL));
    return mpi;
}

static gcry_mpi_t number(const char *parameter)
{
    return to_mpi(key_number(parameter));
}

static void sign(void)
{
    gcry_sexp_release(signature);
    succeed(gcry_pk_sign(&signature, data, secret_key));
}

static void verify(void)
{
    succeed(gcry_pk_verify(signature, data, secret_key));
}

static void derive(void)
{
    gcry_mpi_powm(result, base, exponent, modulus);
}

/* libgcrypt's p is OpenSSL's q. */
static void prepare_rsa(void)
{
    succeed(gcry_sexp_build(&secret_key, NULL, "(private-key(rsa(n%m)(e%m)(d%m)(p%m)(q%m)(u%m)))",
                            number(OSSL_PKEY_PARAM_RSA_N), number(OSSL_PKEY_PARAM_RSA_E),
                            number(OSSL_PKEY_PARAM_RSA_D), number(OSSL_PKEY_PARAM_RSA_FACTOR2),
                            number(OSSL_PKEY_PARAM_RSA_FACTOR1),
                            number(OSSL_PKEY_PARAM_RSA_COEFFICIENT1)));
    succeed(gcry_sexp_build(&data, NULL, "(data(flags pkcs1)(hash sha256 %b))", sizeof(digest),
                            digest));
    succeed(gcry_sexp_build(&signature, NULL, "(sig-val(rsa(s%m)))", to_mpi(read_signature())));
}

static void prepare_dsa(void)
{
    succeed(gcry_sexp_build(&secret_key, NULL, "(private-key(dsa(p%m)(q%m)(g%m)(y%m)(x%m)))",
                            number(OSSL_PKEY_PARAM_FFC_P), number(OSSL_PKEY_PARAM_FFC_Q),
                            number(OSSL_PKEY_PARAM_FFC_G), number(OSSL_PKEY_PARAM_PUB_KEY),
                            number(OSSL_PKEY_PARAM_PRIV_KEY)));
    succeed(gcry_sexp_build(&data, NULL, "(data(flags rfc6979)(hash sha256 %b))", sizeof(digest),
                            digest));
    sign();
}

operation *prepare(const char *name)
{
    gcry_check_version(NULL);
    succeed(gcry_control(GCRYCTL_INITIALIZATION_FINISHED, 0));
    if (is(name, "derive")) {
        base = number(OSSL_PKEY_PARAM_PUB_KEY);
        exponent = number(OSSL_PKEY_PARAM_PRIV_KEY);
        modulus = number(OSSL_PKEY_PARAM_FFC_P);
        result = gcry_mpi_new(0);
        return derive;
    }
    if (EVP_PKEY_is_a(key, "RSA"))
        prepare_rsa();
    else
        prepare_dsa();
    return is(name, "sign") ? sign : is(name, "verify") ? verify : NULL;
}
