/* SPDX-License-Identifier: MIT */
#include "request.h"

#include "verdict.h"

void begin_request(struct request *request, uint32_t operation, uint8_t *result, size_t length)
{
    request->wide = (struct zpka_ioc_wide_job){
        .job.operation = operation,
        .job.output = {.data = (uintptr_t)result, .length = length},
    };
}

enum zpka_status check_number(struct zpka_number number)
{
    /* The driver would read some empty numbers as 0, and a forgotten one give a result. */
    if (number.length == 0)
        return ZPKA_ERR_MISSING_OPERAND;
    if (number.length > ZPKA_IOC_MAX_LENGTH)
        return ZPKA_ERR_TOO_LONG;
    return number.bytes ? ZPKA_OK : ZPKA_ERR_ARGUMENT;
}

enum zpka_status add_operands(struct request *request, const struct zpka_number numbers[],
                              int first, int last)
{
    for (int operand = first; operand <= last; operand++) {
        struct zpka_number number = numbers[operand];
        enum zpka_status status = check_number(number);

        if (status != ZPKA_OK)
            return blame(status, request->wide.job.operation, operand);
        *zpka_ioc_operand(&request->wide, operand) =
            (struct zpka_ioc_buffer){.data = (uintptr_t)number.bytes, .length = number.length};
    }
    return ZPKA_OK;
}

static const struct algorithm {
    uint32_t flags, operation;
    bool needs_crt, leaks;
} algorithms[] = {
    {0, .operation = ZPKA_IOC_MODEXP},
    {ZPKA_ALGORITHM_L2R, ZPKA_IOC_MODEXP_PUBLIC, .leaks = true},
    {ZPKA_ALGORITHM_R2L, ZPKA_IOC_MODEXP_R2L, .leaks = true},
    {ZPKA_ALGORITHM_MPL, .operation = ZPKA_IOC_MODEXP_MPL},
    {ZPKA_ALGORITHM_BFR, .operation = ZPKA_IOC_MODEXP_BFR},
    {ZPKA_ALGORITHM_L2R_CRT, ZPKA_IOC_RSA_L2R_CRT, .needs_crt = true, .leaks = true},
    {ZPKA_ALGORITHM_BFR_CRT, ZPKA_IOC_RSA_BFR_CRT, .needs_crt = true},
};

/* The only way to a program that leaks is through ZPKA_PUBLIC_EXPONENT in the job itself. */
static enum zpka_status pick_operation(uint32_t flags, bool has_crt, uint32_t *operation)
{
    for (size_t i = 0; i < sizeof algorithms / sizeof algorithms[0]; i++) {
        const struct algorithm *algorithm = &algorithms[i];

        if (algorithm->flags != (flags & ~ZPKA_PUBLIC_EXPONENT) || algorithm->needs_crt != has_crt)
            continue;
        *operation = flags == ZPKA_PUBLIC_EXPONENT ? ZPKA_IOC_MODEXP_PUBLIC : algorithm->operation;
        return algorithm->leaks && !(flags & ZPKA_PUBLIC_EXPONENT) ? ZPKA_ERR_LEAKY_ALGORITHM
                                                                   : ZPKA_OK;
    }
    return ZPKA_ERR_ARGUMENT;
}

enum zpka_status describe_modexp(const struct zpka_modexp *job, uint8_t *result,
                                 struct request *request)
{
    static const uint32_t units[] = {
        [ZPKA_UNIT_ANY] = ZPKA_IOC_UNIT_ANY,
        [ZPKA_UNIT_COPROCESSOR] = ZPKA_IOC_UNIT_COPROCESSOR,
        [ZPKA_UNIT_MPL] = ZPKA_IOC_UNIT_MPL,
        [ZPKA_UNIT_RNS] = ZPKA_IOC_UNIT_RNS,
    };

    blame_nothing();
    if (!job || !result || job->unit > ZPKA_UNIT_RNS)
        return ZPKA_ERR_ARGUMENT;
    uint32_t operation;
    enum zpka_status status = pick_operation(job->flags, false, &operation);
    /* The exponentiator would run this one as a ladder. */
    bool needs_lane = job->flags == (ZPKA_ALGORITHM_L2R | ZPKA_PUBLIC_EXPONENT);

    if (status != ZPKA_OK)
        return status;
    if (needs_lane && job->unit == ZPKA_UNIT_MPL)
        return ZPKA_ERR_UNSUPPORTED;
    const struct zpka_number numbers[] = {
        [ZPKA_IOC_MODULUS] = job->modulus,
        [ZPKA_IOC_INPUT] = job->base,
        [ZPKA_IOC_EXPONENT] = job->exponent,
    };

    begin_request(request, operation, result, job->modulus.length);
    request->wide.job.unit = units[needs_lane && !job->unit ? ZPKA_UNIT_COPROCESSOR : job->unit];
    return add_operands(request, numbers, ZPKA_IOC_MODULUS, ZPKA_IOC_EXPONENT);
}

static enum zpka_status describe_key(uint32_t operation, const struct zpka_rsa_key *key,
                                     struct zpka_number input, uint8_t *result,
                                     struct request *request)
{
    const struct zpka_number numbers[] = {
        [ZPKA_IOC_MODULUS] = key->n, [ZPKA_IOC_INPUT] = input,    [ZPKA_IOC_EXPONENT] = key->e,
        [ZPKA_IOC_P] = key->p,       [ZPKA_IOC_Q] = key->q,       [ZPKA_IOC_DP] = key->dp,
        [ZPKA_IOC_DQ] = key->dq,     [ZPKA_IOC_QINV] = key->qinv, [ZPKA_IOC_D] = key->d,
    };

    begin_request(request, operation, result, key->n.length);
    enum zpka_status status = add_operands(request, numbers, ZPKA_IOC_MODULUS, ZPKA_IOC_EXPONENT);

    if (status != ZPKA_OK)
        return status;
    return operation == ZPKA_IOC_RSA_PLAIN
               ? add_operands(request, numbers, ZPKA_IOC_D, ZPKA_IOC_D)
               : add_operands(request, numbers, ZPKA_IOC_P, ZPKA_IOC_QINV);
}

enum zpka_status describe_rsa(const struct zpka_rsa_key *key, struct zpka_number input,
                              uint8_t *result, struct request *request)
{
    blame_nothing();
    if (!key || !result)
        return ZPKA_ERR_ARGUMENT;
    bool has_crt =
        key->p.length || key->q.length || key->dp.length || key->dq.length || key->qinv.length;

    return describe_key(has_crt ? ZPKA_IOC_RSA_CRT : ZPKA_IOC_RSA_PLAIN, key, input, result,
                        request);
}

enum zpka_status describe_experiment(const struct zpka_rsa_key *key, struct zpka_number input,
                                     uint32_t flags, uint8_t *result, struct request *request)
{
    uint32_t operation;

    blame_nothing();
    if (!key || !result)
        return ZPKA_ERR_ARGUMENT;
    return pick_operation(flags, true, &operation)
               ?: describe_key(operation, key, input, result, request);
}
