// SPDX-License-Identifier: MIT

#include "power.h"

#include "device.h"
#include "errors.h"
#include "numbers.h"

/* RSA-1024 with e = 65537 is the least public operation that the device ends before the CPU. */
#define MIN_PUBLIC_EXPONENT_BITS 17
#define MIN_PUBLIC_WORK (UINT64_C(1024) * 1024 * MIN_PUBLIC_EXPONENT_BITS)

static bool has_negative(const struct power *power)
{
    return BN_is_negative(power->base) || BN_is_negative(power->exponent) ||
           BN_is_negative(power->modulus);
}

/* A secret exponent pays at every length that OpenSSL takes. */
static bool prefers_software(const struct power *power, const struct zpka_info *info)
{
    /* A check adds little to a private operation's time, but would double its CPU work. */
    if (!power->public_exponent || power->inside_rsa || zpka_strict())
        return false;

    uint64_t bits = (uint64_t)BN_num_bits(power->modulus);
    uint64_t exponent_bits = (uint64_t)BN_num_bits(power->exponent);
    /* The MPL's ladder has no short cut for a public exponent, as software has. */
    return info->lanes == 0 || exponent_bits < MIN_PUBLIC_EXPONENT_BITS ||
           bits * bits * exponent_bits < MIN_PUBLIC_WORK;
}

enum zpka_status power_on_device(BIGNUM *result, const struct power *power)
{
    struct zpka_info info;
    enum zpka_status status = device_describe(&info);

    if (status != ZPKA_OK)
        return status;
    if (has_negative(power) || prefers_software(power, &info))
        return ZPKA_ERR_UNSUPPORTED;

    size_t length = exact_length(power->modulus);
    size_t exponent_length =
        power->public_exponent ? exact_length(power->exponent) : power->secret_length;
    struct zpka_modexp job = {.flags = power->public_exponent ? ZPKA_PUBLIC_EXPONENT : 0};
    uint8_t *bytes = result_new(length);

    status = ZPKA_ERR_RESOURCES;
    if (bytes && number_from_bignum(&job.base, power->base, length) &&
        number_from_bignum(&job.exponent, power->exponent, exponent_length) &&
        number_from_bignum(&job.modulus, power->modulus, length))
        status = device_run(
            &(struct job){.modexp = &job, .result = bytes, .inside_blinding = power->inside_rsa});
    if (status == ZPKA_OK && !result_to_bignum(result, bytes, length))
        status = ZPKA_ERR_RESOURCES;

    number_free(job.base);
    number_free(job.exponent);
    number_free(job.modulus);
    result_free(bytes, length);
    return status;
}

bool power_in_software(BIGNUM *result, const struct power *power)
{
    if (!BN_is_odd(power->modulus))
        return BN_mod_exp(result, power->base, power->exponent, power->modulus, power->ctx);
    if (power->public_exponent)
        return BN_mod_exp_mont(result, power->base, power->exponent, power->modulus, power->ctx,
                               power->mont);
    return BN_mod_exp_mont_consttime(result, power->base, power->exponent, power->modulus,
                                     power->ctx, power->mont);
}

bool power_anywhere(BIGNUM *result, const struct power *power)
{
    enum zpka_status status = power_on_device(result, power);
    return status == ZPKA_OK || (power_may_fall_back(status) && power_in_software(result, power));
}
