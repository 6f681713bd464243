// SPDX-License-Identifier: MIT

#include "curve.h"

#include <limits.h>
#include <string.h>

#include <openssl/evp.h>
#include <openssl/rand.h>

#include "device.h"

bool is_prime_curve(const EC_GROUP *group)
{
    return group && EC_GROUP_get_field_type(group) == NID_X9_62_prime_field;
}

static bool put(struct curve_job *job, struct zpka_number *field, const BIGNUM *value, int length)
{
    uint8_t *bytes = job->room[job->used++];

    *field = (struct zpka_number){bytes, (size_t)length};
    return !BN_is_negative(value) && BN_bn2binpad(value, bytes, length) == length;
}

/* For P-256, asking for affine coordinates costs an inversion even where Z is 1. */
static bool put_point(struct curve_job *job, struct zpka_number *x_field,
                      struct zpka_number *y_field, const EC_POINT *point)
{
    int length = (int)job->curve.p.length;

    BN_CTX_start(job->ctx);
    BIGNUM *x = BN_CTX_get(job->ctx), *y = BN_CTX_get(job->ctx), *z = BN_CTX_get(job->ctx);
    bool ok =
        z && EC_POINT_get_Jprojective_coordinates_GFp(job->group, point, x, y, z, job->ctx) &&
        (BN_is_one(z) || EC_POINT_get_affine_coordinates(job->group, point, x, y, job->ctx)) &&
        put(job, x_field, x, length) && put(job, y_field, y, length);
    BN_CTX_end(job->ctx);
    return ok;
}

/* The numbers count and not the name, which a program may have put on any group. */
static bool put_curve(struct curve_job *job)
{
    struct zpka_curve *curve = &job->curve;
    const BIGNUM *n = EC_GROUP_get0_order(job->group);

    BN_CTX_start(job->ctx);
    BIGNUM *p = BN_CTX_get(job->ctx), *a = BN_CTX_get(job->ctx), *b = BN_CTX_get(job->ctx);
    bool ok = b && EC_GROUP_get_curve(job->group, p, a, b, job->ctx) &&
              put(job, &curve->p, p, BN_num_bytes(p)) && put(job, &curve->a, a, BN_num_bytes(p)) &&
              put(job, &curve->b, b, BN_num_bytes(p)) && put(job, &curve->n, n, BN_num_bytes(n)) &&
              put_point(job, &curve->gx, &curve->gy, EC_GROUP_get0_generator(job->group));
    BN_CTX_end(job->ctx);
    return ok;
}

static bool is_within_limits(const EC_GROUP *group)
{
    int bits = EC_GROUP_get_degree(group), order_bits = EC_GROUP_order_bits(group);

    return bits >= ZPKA_CURVE_MIN_BITS && bits <= ZPKA_CURVE_MAX_BITS &&
           EC_GROUP_get0_generator(group) && order_bits > 1 && order_bits <= bits + 1;
}

enum zpka_status curve_job_begin(struct curve_job *job, enum zpka_ec_operation operation,
                                 const EC_GROUP *group)
{
    enum zpka_status status = is_within_limits(group) ? device_has_curves() : ZPKA_ERR_CURVE_LIMITS;

    *job = (struct curve_job){.ec = {.operation = operation, .curve = &job->curve}, .group = group};
    if (status != ZPKA_OK)
        return status;
    job->ctx = BN_CTX_new();
    return job->ctx && put_curve(job) ? ZPKA_OK : ZPKA_ERR_RESOURCES;
}

void curve_job_end(struct curve_job *job)
{
    BN_CTX_free(job->ctx);
    OPENSSL_cleanse(job, sizeof(*job));
}

enum zpka_status curve_job_set_scalar(struct curve_job *job, struct zpka_number *field,
                                      const BIGNUM *value)
{
    return put(job, field, value, (int)job->curve.n.length) ? ZPKA_OK : ZPKA_ERR_SCALAR_RANGE;
}

enum zpka_status curve_job_set_point(struct curve_job *job, const EC_POINT *point)
{
    return put_point(job, &job->ec.x, &job->ec.y, point) ? ZPKA_OK : ZPKA_ERR_NOT_ON_CURVE;
}

/* Whether 0 < scalar < n, in constant time. */
static bool is_in_range(const uint8_t *scalar, struct zpka_number n)
{
    unsigned borrow = 0, any = 0;

    for (size_t i = n.length; i-- > 0;) {
        borrow = (scalar[i] - n.bytes[i] - borrow) >> CHAR_BIT & 1;
        any |= scalar[i];
    }
    return borrow & (any != 0);
}

static size_t append(uint8_t *to, struct zpka_number number)
{
    size_t length = number.length < ZPKA_EC_MAX_LENGTH ? number.length : ZPKA_EC_MAX_LENGTH;

    if (length)
        memcpy(to, number.bytes, length);
    return length;
}

/* Bytes and not a BIGNUM, whose time would show a nonce's leading zeros. */
bool curve_job_draw(struct curve_job *job, struct zpka_number *field, OSSL_LIB_CTX *library)
{
    const struct zpka_number n = job->curve.n;
    unsigned spare_bits = n.length * CHAR_BIT - (unsigned)EC_GROUP_order_bits(job->group);
    uint8_t *scalar = field->bytes ? (uint8_t *)field->bytes : job->room[job->used++];
    EVP_RAND_CTX *generator = RAND_get0_private(library);
    uint8_t extra[2 * ZPKA_EC_MAX_LENGTH];
    size_t length = append(extra, job->ec.scalar);
    bool ok;

    length += append(extra + length, job->ec.digest);
    do {
        ok = generator && EVP_RAND_generate(generator, scalar, n.length, 0, false,
                                            length ? extra : NULL, length);
        scalar[0] &= UINT8_MAX >> spare_bits;
    } while (ok && !is_in_range(scalar, n));
    OPENSSL_cleanse(extra, sizeof(extra));
    *field = (struct zpka_number){scalar, n.length};
    return ok;
}

enum zpka_status curve_job_run(struct curve_job *job)
{
    return device_run(&(struct job){.ec = &job->ec, .result = job->result});
}
