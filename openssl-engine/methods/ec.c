// SPDX-License-Identifier: MIT
/*
 * Key generation, ECDH and ECDSA on prime curves, each as one job. What is not offered to the
 * device, such as a key that lacks a part, goes to OpenSSL's own method and gets its errors.
 */

#include <pthread.h>

#include "curve.h"
#include "errors.h"
#include "methods.h"

/* A nonce is bad once in 2^160 times. More than a few in a row mean a broken curve or device. */
#define MAX_NONCES 4

static struct {
    int (*generate)(EC_KEY *key);
    int (*derive)(unsigned char **secret, size_t *length, const EC_POINT *peer, const EC_KEY *key);
    int (*sign_der)(int type, const unsigned char *digest, int length, unsigned char *der,
                    unsigned int *der_length, const BIGNUM *k_inverse, const BIGNUM *r,
                    EC_KEY *key);
    int (*precompute)(EC_KEY *key, BN_CTX *ctx, BIGNUM **k_inverse, BIGNUM **r);
    ECDSA_SIG *(*sign)(const unsigned char *digest, int length, const BIGNUM *k_inverse,
                       const BIGNUM *r, EC_KEY *key);
    int (*verify_der)(int type, const unsigned char *digest, int length, const unsigned char *der,
                      int der_length, EC_KEY *key);
    int (*verify)(const unsigned char *digest, int length, const ECDSA_SIG *signature, EC_KEY *key);
} software;

static int library_index;

bool ec_key_set_library(EC_KEY *key, OSSL_LIB_CTX *library)
{
    return EC_KEY_set_ex_data(key, library_index, library);
}

OSSL_LIB_CTX *ec_key_library(const EC_KEY *key)
{
    return EC_KEY_get_ex_data(key, library_index);
}

static bool store_key_pair(EC_KEY *key, const struct curve_job *job)
{
    int length = (int)job->curve.p.length;
    BIGNUM *scalar = BN_secure_new();
    BIGNUM *x = BN_bin2bn(job->result, length, NULL);
    BIGNUM *y = BN_bin2bn(job->result + length, length, NULL);
    EC_POINT *point = EC_POINT_new(job->group);

    bool ok = scalar && x && y && point &&
              BN_bin2bn(job->ec.scalar.bytes, (int)job->ec.scalar.length, scalar) &&
              EC_POINT_set_affine_coordinates(job->group, point, x, y, job->ctx) &&
              EC_KEY_set_private_key(key, scalar) && EC_KEY_set_public_key(key, point);
    BN_clear_free(scalar);
    BN_free(x);
    BN_free(y);
    EC_POINT_free(point);
    return ok;
}

static int generate(EC_KEY *key)
{
    struct curve_job job;

    if (!is_prime_curve(EC_KEY_get0_group(key)) || (EC_KEY_get_flags(key) & EC_FLAG_SM2_RANGE))
        return software.generate(key);

    enum zpka_status status = curve_job_begin(&job, ZPKA_EC_PUBLIC_KEY, EC_KEY_get0_group(key));
    if (status == ZPKA_OK)
        status = curve_job_draw(&job, &job.ec.scalar, ec_key_library(key)) ? curve_job_run(&job)
                                                                           : ZPKA_ERR_RESOURCES;
    bool stored = status == ZPKA_OK && store_key_pair(key, &job);
    curve_job_end(&job);
    return status == ZPKA_OK ? stored : curve_may_fall_back(status) && software.generate(key);
}

static enum zpka_status begin_private(struct curve_job *job, enum zpka_ec_operation operation,
                                      const EC_KEY *key)
{
    enum zpka_status status = curve_job_begin(job, operation, EC_KEY_get0_group(key));

    return status == ZPKA_OK
               ? curve_job_set_scalar(job, &job->ec.scalar, EC_KEY_get0_private_key(key))
               : status;
}

static bool has_private_key(const EC_KEY *key)
{
    return is_prime_curve(EC_KEY_get0_group(key)) && EC_KEY_get0_private_key(key);
}

static bool multiplies_by_cofactor(const EC_KEY *key)
{
    return (EC_KEY_get_flags(key) & EC_FLAG_COFACTOR_ECDH) &&
           !BN_is_one(EC_GROUP_get0_cofactor(EC_KEY_get0_group(key)));
}

static int derive(unsigned char **secret, size_t *length, const EC_POINT *peer, const EC_KEY *key)
{
    struct curve_job job;

    if (!has_private_key(key) || !peer || multiplies_by_cofactor(key))
        return software.derive(secret, length, peer, key);

    enum zpka_status status = begin_private(&job, ZPKA_ECDH, key);
    if (status == ZPKA_OK)
        status = curve_job_set_point(&job, peer);
    if (status == ZPKA_OK)
        status = curve_job_run(&job);
    if (status == ZPKA_OK) {
        *length = job.curve.p.length;
        *secret = OPENSSL_memdup(job.result, *length);
    }
    curve_job_end(&job);
    if (status == ZPKA_OK)
        return *secret != NULL;
    return curve_may_fall_back(status) && software.derive(secret, length, peer, key);
}

static ECDSA_SIG *signature_of(const struct curve_job *job)
{
    int length = (int)job->curve.n.length;
    BIGNUM *r = BN_bin2bn(job->result, length, NULL);
    BIGNUM *s = BN_bin2bn(job->result + length, length, NULL);
    ECDSA_SIG *signature = ECDSA_SIG_new();

    if (signature && ECDSA_SIG_set0(signature, r, s))
        return signature;
    BN_free(r);
    BN_free(s);
    ECDSA_SIG_free(signature);
    return NULL;
}

static enum zpka_status run_with_nonce(struct curve_job *job, OSSL_LIB_CTX *library)
{
    enum zpka_status status = ZPKA_ERR_BAD_NONCE;

    for (int i = 0; i < MAX_NONCES && status == ZPKA_ERR_BAD_NONCE; i++)
        status =
            curve_job_draw(job, &job->ec.nonce, library) ? curve_job_run(job) : ZPKA_ERR_RESOURCES;
    return status;
}

/* Deterministic ECDSA arrives with r and the nonce's inverse, and so with the work done. */
static ECDSA_SIG *sign(const unsigned char *digest, int length, const BIGNUM *k_inverse,
                       const BIGNUM *r, EC_KEY *key)
{
    struct curve_job job;

    if (!has_private_key(key) || length <= 0 || (k_inverse && r))
        return software.sign(digest, length, k_inverse, r, key);

    enum zpka_status status = begin_private(&job, ZPKA_ECDSA_SIGN, key);
    job.ec.digest = (struct zpka_number){digest, (size_t)length};
    if (status == ZPKA_OK)
        status = run_with_nonce(&job, ec_key_library(key));
    ECDSA_SIG *signature = status == ZPKA_OK ? signature_of(&job) : NULL;
    curve_job_end(&job);
    if (status == ZPKA_OK)
        return signature;
    return curve_may_fall_back(status) ? software.sign(digest, length, NULL, NULL, key) : NULL;
}

static enum zpka_status run_verification(struct curve_job *job, const ECDSA_SIG *signature)
{
    if (curve_job_set_scalar(job, &job->ec.r, ECDSA_SIG_get0_r(signature)) != ZPKA_OK ||
        curve_job_set_scalar(job, &job->ec.s, ECDSA_SIG_get0_s(signature)) != ZPKA_OK)
        return ZPKA_ERR_BAD_SIGNATURE;
    return curve_job_run(job);
}

/* 1 for a right signature, 0 for a wrong one, -1 for an error. */
static int verify(const unsigned char *digest, int length, const ECDSA_SIG *signature, EC_KEY *key)
{
    const EC_GROUP *group = EC_KEY_get0_group(key);
    const EC_POINT *point = EC_KEY_get0_public_key(key);
    struct curve_job job;

    if (!is_prime_curve(group) || !point || !signature || length <= 0)
        return software.verify(digest, length, signature, key);

    enum zpka_status status = curve_job_begin(&job, ZPKA_ECDSA_VERIFY, group);
    job.ec.digest = (struct zpka_number){digest, (size_t)length};
    if (status == ZPKA_OK)
        status = curve_job_set_point(&job, point);
    if (status == ZPKA_OK)
        status = run_verification(&job, signature);
    curve_job_end(&job);
    if (status == ZPKA_OK || status == ZPKA_ERR_BAD_SIGNATURE)
        return status == ZPKA_OK;
    return curve_may_fall_back(status) ? software.verify(digest, length, signature, key) : -1;
}

static void find_software(void)
{
    const EC_KEY_METHOD *method = EC_KEY_OpenSSL();

    EC_KEY_METHOD_get_keygen(method, &software.generate);
    EC_KEY_METHOD_get_compute_key(method, &software.derive);
    EC_KEY_METHOD_get_sign(method, &software.sign_der, &software.precompute, &software.sign);
    EC_KEY_METHOD_get_verify(method, &software.verify_der, &software.verify);
    library_index = EC_KEY_get_ex_new_index(0, NULL, NULL, NULL, NULL);
}

EC_KEY_METHOD *ec_method_new(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, find_software);
    EC_KEY_METHOD *method = library_index < 0 ? NULL : EC_KEY_METHOD_new(EC_KEY_OpenSSL());
    if (method) {
        EC_KEY_METHOD_set_keygen(method, generate);
        EC_KEY_METHOD_set_compute_key(method, derive);
        EC_KEY_METHOD_set_sign(method, software.sign_der, software.precompute, sign);
        EC_KEY_METHOD_set_verify(method, software.verify_der, verify);
    }
    return method;
}
