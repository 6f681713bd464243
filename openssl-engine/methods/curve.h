/* SPDX-License-Identifier: MIT */
/* Between OpenSSL's curves, points and scalars and libzpka's. */
#ifndef ZPKA_OPENSSL_CURVE_H
#define ZPKA_OPENSSL_CURVE_H

#include <openssl/ec.h>
#include <zpka.h>

#define CURVE_JOB_NUMBERS 12

/* A job with room for its numbers. Wipe it with curve_job_end. */
struct curve_job {
    struct zpka_ec ec;
    struct zpka_curve curve;
    const EC_GROUP *group;
    BN_CTX *ctx;
    size_t used;
    uint8_t room[CURVE_JOB_NUMBERS][ZPKA_EC_MAX_LENGTH];
    uint8_t result[ZPKA_EC_MAX_RESULT];
};

/* The device knows nothing of curves over binary fields, so they are not offered to it. */
bool is_prime_curve(const EC_GROUP *group);

/* Fails early, with nothing copied, if the device cannot take the curve. */
enum zpka_status curve_job_begin(struct curve_job *job, enum zpka_ec_operation operation,
                                 const EC_GROUP *group);
void curve_job_end(struct curve_job *job);

/* Each sets a field of `job->ec`. A scalar is padded to the length of the order. */
enum zpka_status curve_job_set_scalar(struct curve_job *job, struct zpka_number *field,
                                      const BIGNUM *value);
enum zpka_status curve_job_set_point(struct curve_job *job, const EC_POINT *point);

/*
 * A scalar from 1 to n - 1 from the library's private generator, in the room that `field` has
 * already, if any. The generator also stirs in the job's scalar and digest, so that a nonce is
 * safe even if its state has been copied.
 */
bool curve_job_draw(struct curve_job *job, struct zpka_number *field, OSSL_LIB_CTX *library);

enum zpka_status curve_job_run(struct curve_job *job);

#endif
