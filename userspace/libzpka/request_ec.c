/* SPDX-License-Identifier: MIT */
/* Requests for the curve operations. */
#include <string.h>
#include <sys/param.h>

#include "curves.h"
#include "request.h"
#include "verdict.h"

static const uint32_t operations[] = {
    [ZPKA_EC_MULTIPLY] = ZPKA_IOC_EC_MULTIPLY,
    [ZPKA_EC_PUBLIC_KEY] = ZPKA_IOC_EC_PUBLIC_KEY,
    [ZPKA_ECDH] = ZPKA_IOC_ECDH,
    [ZPKA_ECDSA_SIGN] = ZPKA_IOC_ECDSA_SIGN,
    [ZPKA_ECDSA_VERIFY] = ZPKA_IOC_ECDSA_VERIFY,
    [ZPKA_X25519] = ZPKA_IOC_XDH,
    [ZPKA_X25519_PUBLIC_KEY] = ZPKA_IOC_XDH,
};

static bool is_well_formed(const struct zpka_ec *job)
{
    return job && job->operation >= ZPKA_EC_MULTIPLY && job->operation <= ZPKA_X25519_PUBLIC_KEY &&
           (job->curve || operations[job->operation] == ZPKA_IOC_XDH);
}

/* The driver refuses a prime that is too long for a result. */
static size_t element_length(struct zpka_number prime)
{
    size_t length = without_leading_zeros(prime).length;

    return length <= ZPKA_EC_MAX_LENGTH ? length : 0;
}

size_t zpka_ec_result_length(const struct zpka_ec *job)
{
    if (!is_well_formed(job))
        return 0;
    switch (job->operation) {
    case ZPKA_EC_MULTIPLY:
    case ZPKA_EC_PUBLIC_KEY:
        return 2 * element_length(job->curve->p);
    case ZPKA_ECDH:
        return element_length(job->curve->p);
    case ZPKA_ECDSA_SIGN:
        return 2 * element_length(job->curve->n);
    case ZPKA_ECDSA_VERIFY:
        return 0;
    default:
        return ZPKA_X25519_LENGTH;
    }
}

static void reverse(uint8_t bytes[ZPKA_X25519_LENGTH])
{
    for (size_t low = 0, high = ZPKA_X25519_LENGTH - 1; low < high; low++, high--) {
        uint8_t byte = bytes[low];

        bytes[low] = bytes[high];
        bytes[high] = byte;
    }
}

void finish_result(uint32_t operation, uint8_t *result)
{
    if (operation == ZPKA_IOC_XDH)
        reverse(result);
}

/* Makes a big-endian number of a key's 255 lowest bits. */
static enum zpka_status read_x25519(struct zpka_number key, uint32_t operand, uint8_t *number)
{
    if (key.length != ZPKA_X25519_LENGTH)
        return blame(ZPKA_ERR_X25519_LENGTH, ZPKA_IOC_XDH, operand);
    if (!key.bytes)
        return blame(ZPKA_ERR_ARGUMENT, ZPKA_IOC_XDH, operand);
    memcpy(number, key.bytes, ZPKA_X25519_LENGTH);
    reverse(number);
    number[0] &= 0x7f;
    return ZPKA_OK;
}

static enum zpka_status describe_x25519(const struct zpka_ec *job, struct request *request)
{
    /* 2^255 - 19, (486662 - 2) / 4, and the base point. */
    static const uint8_t p[] = {0x7f, [1 ... 30] = 0xff, 0xed}, a24[] = {0x01, 0xdb, 0x41};
    static const uint8_t nine[ZPKA_X25519_LENGTH] = {9};
    const struct zpka_number numbers[] = {
        [ZPKA_IOC_EC_P] = {p, sizeof p},
        [ZPKA_IOC_EC_A] = {a24, sizeof a24},
        [ZPKA_IOC_EC_X] = {request->u, sizeof request->u},
        [ZPKA_IOC_EC_K] = {request->scalar, sizeof request->scalar},
    };
    struct zpka_number u =
        job->operation == ZPKA_X25519 ? job->x : (struct zpka_number){nine, sizeof nine};
    enum zpka_status status = read_x25519(job->scalar, ZPKA_IOC_EC_K, request->scalar)
                                  ?: read_x25519(u, ZPKA_IOC_EC_X, request->u);

    if (status != ZPKA_OK)
        return status;
    request->scalar[0] |= 0x40;
    request->scalar[ZPKA_X25519_LENGTH - 1] &= 0xf8;
    add_operands(request, numbers, ZPKA_IOC_EC_P, ZPKA_IOC_EC_A);
    add_operands(request, numbers, ZPKA_IOC_EC_X, ZPKA_IOC_EC_X);
    return add_operands(request, numbers, ZPKA_IOC_EC_K, ZPKA_IOC_EC_K);
}

static void add_table(struct request *request, const struct zpka_curve *curve)
{
    const struct named_curve *named = recognise_curve(curve);

    for (int part = 0; named && part < ZPKA_IOC_TABLE_PARTS; part++)
        *zpka_ioc_operand(&request->wide, ZPKA_IOC_EC_TABLE + part) = (struct zpka_ioc_buffer){
            .data = (uintptr_t)named->table[part].bytes, .length = named->table[part].length};
}

static enum zpka_status describe_weierstrass(const struct zpka_ec *job, struct request *request)
{
    const struct zpka_curve *curve = job->curve;
    bool any_point = job->operation == ZPKA_EC_MULTIPLY || job->operation == ZPKA_ECDH;
    bool signs = job->operation == ZPKA_ECDSA_SIGN;
    const struct zpka_number numbers[] = {
        [ZPKA_IOC_EC_P] = curve->p,
        [ZPKA_IOC_EC_A] = curve->a,
        [ZPKA_IOC_EC_B] = curve->b,
        [ZPKA_IOC_EC_N] = curve->n,
        [ZPKA_IOC_EC_X] = any_point ? job->x : curve->gx,
        [ZPKA_IOC_EC_Y] = any_point ? job->y : curve->gy,
        [ZPKA_IOC_EC_K] = signs ? job->nonce : job->scalar,
        [ZPKA_IOC_EC_D] = job->scalar,
        [ZPKA_IOC_EC_DIGEST] = {job->digest.bytes, MIN(job->digest.length, ZPKA_EC_MAX_LENGTH)},
        [ZPKA_IOC_EC_R] = job->r,
        [ZPKA_IOC_EC_S] = job->s,
        [ZPKA_IOC_EC_QX] = job->x,
        [ZPKA_IOC_EC_QY] = job->y,
    };
    enum zpka_status status = add_operands(request, numbers, ZPKA_IOC_EC_P, ZPKA_IOC_EC_Y);

    if (status != ZPKA_OK)
        return status;
    if (!any_point)
        add_table(request, curve);
    if (job->operation == ZPKA_ECDSA_VERIFY)
        return add_operands(request, numbers, ZPKA_IOC_EC_DIGEST, ZPKA_IOC_EC_QY);
    return add_operands(request, numbers, ZPKA_IOC_EC_K,
                        signs ? ZPKA_IOC_EC_DIGEST : ZPKA_IOC_EC_K);
}

enum zpka_status describe_ec(const struct zpka_ec *job, uint8_t *result, struct request *request)
{
    blame_nothing();
    if (!is_well_formed(job) || (!result && job->operation != ZPKA_ECDSA_VERIFY))
        return ZPKA_ERR_ARGUMENT;
    begin_request(request, operations[job->operation], result, zpka_ec_result_length(job));
    return operations[job->operation] == ZPKA_IOC_XDH ? describe_x25519(job, request)
                                                      : describe_weierstrass(job, request);
}

enum zpka_status describe_rns_ec(const struct zpka_ec *job, uint8_t *result,
                                 struct request *request)
{
    blame_nothing();
    if (is_well_formed(job) && job->operation != ZPKA_ECDH)
        return ZPKA_ERR_UNSUPPORTED;
    enum zpka_status status = describe_ec(job, result, request);

    request->wide.job.unit = ZPKA_IOC_UNIT_RNS;
    return status;
}
