/* SPDX-License-Identifier: MIT */
/* ECDH, ECDSA and X25519. A private operation repeats one key, as a server does. */
#include <openssl/ec.h>
#include <openssl/evp.h>

#include "workload_source.h"

#define DIGEST_BITS 256

struct point {
    BIGNUM *x, *y;
};

static EC_GROUP *make_group(const struct zpka_curve *curve, BN_CTX *context)
{
    EC_GROUP *group;
    EC_POINT *generator;

    CHECK(group =
              EC_GROUP_new_curve_GFp(from_number(curve->p, context), from_number(curve->a, context),
                                     from_number(curve->b, context), context));
    CHECK(generator = EC_POINT_new(group));
    CHECK(EC_POINT_set_affine_coordinates(group, generator, from_number(curve->gx, context),
                                          from_number(curve->gy, context), context));
    CHECK(EC_GROUP_set_generator(group, generator, from_number(curve->n, context), NULL));
    EC_POINT_free(generator);
    return group;
}

static struct point multiple(const EC_GROUP *group, const BIGNUM *scalar, BN_CTX *context)
{
    struct point point = {temporary(context), temporary(context)};
    EC_POINT *product;

    CHECK(product = EC_POINT_new(group));
    CHECK(EC_POINT_mul(group, product, scalar, NULL, NULL, context));
    CHECK(EC_POINT_get_affine_coordinates(group, product, point.x, point.y, context));
    EC_POINT_free(product);
    return point;
}

static BIGNUM *random_scalar(const EC_GROUP *group, BN_CTX *context)
{
    BIGNUM *scalar = temporary(context);

    do {
        CHECK(BN_rand_range(scalar, EC_GROUP_get0_order(group)));
    } while (BN_is_zero(scalar));
    return scalar;
}

static void set_public_key(struct workload *workload, struct job *job, const EC_GROUP *group,
                           const BIGNUM *key)
{
    struct point point = multiple(group, key, workload->context);

    job->ec.x = to_number(workload, point.x, EC_GROUP_get_degree(group));
    job->ec.y = to_number(workload, point.y, EC_GROUP_get_degree(group));
}

static void make_ecdh(struct workload *workload, struct job *job, const EC_GROUP *group,
                      const BIGNUM *key)
{
    BN_CTX *context = workload->context;
    BIGNUM *peer = random_scalar(group, context), *both = temporary(context);

    set_public_key(workload, job, group, peer);
    CHECK(BN_mod_mul(both, key, peer, EC_GROUP_get0_order(group), context));
    job->expected =
        to_number(workload, multiple(group, both, context).x, EC_GROUP_get_degree(group));
}

/* Fills in both what signing takes and what verifying does. Returns r and s as one string. */
static struct zpka_number make_signature(struct workload *workload, struct job *job,
                                         const EC_GROUP *group, const BIGNUM *key)
{
    BN_CTX *context = workload->context;
    const BIGNUM *n = EC_GROUP_get0_order(group);
    BIGNUM *nonce = random_scalar(group, context), *z = temporary(context);
    BIGNUM *r = temporary(context), *s = temporary(context), *pair = temporary(context);
    int bits = BN_num_bits(n), length = BN_num_bytes(n);

    CHECK(BN_rand(z, DIGEST_BITS, BN_RAND_TOP_ANY, BN_RAND_BOTTOM_ANY));
    job->ec.digest = to_number(workload, z, DIGEST_BITS);
    job->ec.nonce = to_number(workload, nonce, bits);
    CHECK(BN_rshift(z, z, bits < DIGEST_BITS ? DIGEST_BITS - bits : 0));
    CHECK(BN_nnmod(r, multiple(group, nonce, context).x, n, context));
    CHECK(BN_mul(s, r, key, context) && BN_add(s, s, z));
    CHECK(BN_mod_inverse(pair, nonce, n, context) && BN_mod_mul(s, s, pair, n, context));
    job->ec.r = to_number(workload, r, bits);
    job->ec.s = to_number(workload, s, bits);
    CHECK(BN_lshift(pair, r, 8 * length) && BN_add(pair, pair, s));
    return to_number(workload, pair, 16 * length);
}

static void make_weierstrass(struct workload *workload, struct job *job)
{
    enum operation_kind kind = workload->operation.kind;
    BN_CTX *context = workload->context;
    EC_GROUP *group = make_group(workload->operation.curve, context);

    if (kind == ECDSA_VERIFY || !workload->ec_key.length)
        workload->ec_key =
            to_number(workload, random_scalar(group, context), EC_GROUP_order_bits(group));
    BIGNUM *key = from_number(workload->ec_key, context);

    job->ec.curve = workload->operation.curve;
    job->ec.scalar = workload->ec_key;
    if (kind == ECDH) {
        job->ec.operation = ZPKA_ECDH;
        make_ecdh(workload, job, group, key);
    } else if (kind == ECDSA_SIGN) {
        job->ec.operation = ZPKA_ECDSA_SIGN;
        job->expected = make_signature(workload, job, group, key);
    } else {
        job->ec.operation = ZPKA_ECDSA_VERIFY;
        make_signature(workload, job, group, key);
        set_public_key(workload, job, group, key);
    }
    EC_GROUP_free(group);
}

static struct zpka_number random_x25519(struct workload *workload)
{
    BIGNUM *value = temporary(workload->context);

    CHECK(BN_rand(value, 8 * ZPKA_X25519_LENGTH, BN_RAND_TOP_ANY, BN_RAND_BOTTOM_ANY));
    return to_number(workload, value, 8 * ZPKA_X25519_LENGTH);
}

static void make_x25519(struct workload *workload, struct job *job)
{
    size_t length = ZPKA_X25519_LENGTH;
    uint8_t *secret = allocate(workload, length);
    EVP_PKEY *key, *peer;
    EVP_PKEY_CTX *derivation;

    if (!workload->ec_key.length)
        workload->ec_key = random_x25519(workload);
    job->ec =
        (struct zpka_ec){ZPKA_X25519, .scalar = workload->ec_key, .x = random_x25519(workload)};
    CHECK(key = EVP_PKEY_new_raw_private_key(EVP_PKEY_X25519, NULL, job->ec.scalar.bytes, length));
    CHECK(peer = EVP_PKEY_new_raw_public_key(EVP_PKEY_X25519, NULL, job->ec.x.bytes, length));
    CHECK(derivation = EVP_PKEY_CTX_new(key, NULL));
    CHECK(EVP_PKEY_derive_init(derivation) > 0 && EVP_PKEY_derive_set_peer(derivation, peer) > 0);
    CHECK(EVP_PKEY_derive(derivation, secret, &length) > 0);
    job->expected = (struct zpka_number){secret, length};
    EVP_PKEY_CTX_free(derivation);
    EVP_PKEY_free(peer);
    EVP_PKEY_free(key);
}

void make_curve_job(struct workload *workload, struct job *job)
{
    if (workload->operation.kind == X25519)
        make_x25519(workload, job);
    else
        make_weierstrass(workload, job);
}
