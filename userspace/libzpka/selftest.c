/* SPDX-License-Identifier: MIT */
/* Known-answer tests: one signature, made in every way that the device offers. */
#include <string.h>
#include <zpka.h>

#include "zpka_ioctl.h"

/* A 256-bit key, with signature = message^d mod n. */
static const uint8_t n[] = {0xb9, 0x06, 0x74, 0xb5, 0x3f, 0x1f, 0x3a, 0xf2, 0xf1, 0x1c, 0x70,
                            0x2a, 0x3f, 0xed, 0xf5, 0xb9, 0x5d, 0xa4, 0x30, 0xca, 0xbe, 0x98,
                            0xba, 0x5a, 0x37, 0xa3, 0x74, 0x0d, 0x80, 0xe9, 0xad, 0xf1};
static const uint8_t e[] = {0x01, 0x00, 0x01};
static const uint8_t d[] = {0x11, 0xb5, 0x68, 0xf9, 0x29, 0xeb, 0xf2, 0xc7, 0xea, 0xc4, 0xc6,
                            0x85, 0x7c, 0xad, 0xe9, 0x4d, 0x25, 0x32, 0x24, 0xd9, 0x89, 0xcb,
                            0x05, 0xa1, 0xd2, 0x7b, 0x29, 0x52, 0xda, 0x79, 0xf8, 0x7b};
static const uint8_t p[] = {0xed, 0xf2, 0xe7, 0xe3, 0x69, 0x4f, 0x8b, 0xd4,
                            0x54, 0x77, 0xbc, 0x74, 0x43, 0xac, 0xb8, 0xdb};
static const uint8_t q[] = {0xc7, 0x0f, 0xbe, 0xa9, 0x8e, 0x86, 0x13, 0xf0,
                            0x8c, 0x38, 0x1c, 0xa6, 0xb1, 0xfd, 0xb8, 0x23};
static const uint8_t dp[] = {0x12, 0x84, 0x50, 0x9f, 0x55, 0xd6, 0xa6, 0xdf,
                             0x03, 0x23, 0xbe, 0x3a, 0x9d, 0xf9, 0x96, 0xf9};
static const uint8_t dq[] = {0x9f, 0xbb, 0xbd, 0xa6, 0x37, 0xac, 0xd5, 0x61,
                             0x48, 0x53, 0x5a, 0x82, 0x54, 0xff, 0xa0, 0x7b};
static const uint8_t qinv[] = {0x5e, 0x0c, 0xe7, 0xf3, 0x0b, 0xce, 0xec, 0xe9,
                               0x3b, 0x43, 0xd1, 0x9b, 0x54, 0x8b, 0x41, 0xd1};
static const uint8_t message[] = {0x0f, 0x17, 0xf5, 0xc4, 0x41, 0x4c, 0x34, 0x3c, 0x10, 0x27, 0xc4,
                                  0xd1, 0xc3, 0x86, 0xbb, 0xc4, 0xcd, 0x61, 0x3e, 0x30, 0xd8, 0xf1,
                                  0x6a, 0xdf, 0x91, 0xb7, 0x58, 0x4a, 0x22, 0x65, 0xb1, 0xf5};
static const uint8_t signature[] = {
    0x5a, 0x41, 0xf9, 0x2e, 0xe5, 0xe2, 0x0a, 0x51, 0xae, 0xa3, 0xbd, 0x23, 0xc4, 0x38, 0xa0, 0x46,
    0x7b, 0xce, 0x14, 0xae, 0x55, 0x11, 0x89, 0xeb, 0x31, 0x7e, 0x48, 0x22, 0xe5, 0x54, 0xa1, 0x58};

#define NUMBER(bytes) ((struct zpka_number){bytes, sizeof bytes})

enum method {
    SECRET_EXPONENT,
    PUBLIC_EXPONENT,
    RSA_CRT,
    RSA_PLAIN
};

static enum zpka_status submit(struct zpka_device *device, enum zpka_unit unit, enum method method,
                               uint8_t *result)
{
    struct zpka_rsa_key key = {.n = NUMBER(n), .e = NUMBER(e), .d = NUMBER(d)};
    struct zpka_modexp job = {NUMBER(message), key.d, key.n, unit,
                              method == PUBLIC_EXPONENT ? ZPKA_PUBLIC_EXPONENT : 0};

    if (method == SECRET_EXPONENT || method == PUBLIC_EXPONENT)
        return zpka_submit_modexp(device, &job, result, result);
    if (method == RSA_CRT) {
        key.p = NUMBER(p);
        key.q = NUMBER(q);
        key.dp = NUMBER(dp);
        key.dq = NUMBER(dq);
        key.qinv = NUMBER(qinv);
    }
    return zpka_submit_rsa_private(device, &key, job.base, result, result);
}

/* Runs copies of a job side by side, so that on an idle device each lane gets one. */
static enum zpka_status check(struct zpka_device *device, enum zpka_unit unit, enum method method,
                              uint32_t copies)
{
    uint8_t results[ZPKA_IOC_MAX_PENDING][sizeof signature] = {0};
    enum zpka_status status = ZPKA_OK;

    for (uint32_t i = 0; i < copies && i < ZPKA_IOC_MAX_PENDING && status == ZPKA_OK; i++)
        status = submit(device, unit, method, results[i]);
    while (status == ZPKA_OK) {
        struct zpka_completion done;

        status = zpka_collect(device, true, &done);
        if (status == ZPKA_OK &&
            (done.status != ZPKA_OK || memcmp(done.context, signature, sizeof signature) != 0))
            status = ZPKA_ERR_HARDWARE;
    }
    return status == ZPKA_ERR_NO_JOBS ? ZPKA_OK : status;
}

enum zpka_status zpka_selftest(struct zpka_device *device)
{
    struct zpka_device *own; /* keeps the caller's pending jobs apart */
    struct zpka_info info;
    enum zpka_status status = zpka_get_info(device, &info);

    if (status == ZPKA_OK)
        status = info.offline_units ? ZPKA_ERR_HARDWARE : zpka_clone(device, &own);
    if (status != ZPKA_OK)
        return status;
    for (enum method method = 0; method <= RSA_PLAIN && status == ZPKA_OK; method++)
        status = check(own, ZPKA_UNIT_COPROCESSOR, method, info.lanes);
    if (status == ZPKA_OK && info.mpl_digit_bits)
        status = check(own, ZPKA_UNIT_MPL, SECRET_EXPONENT, 1);
    zpka_close(own);
    return status;
}
