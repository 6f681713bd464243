/* SPDX-License-Identifier: MIT */
/* Reaching the device, and the commands that only ask about it. */
#include <err.h>
#include <inttypes.h>
#include <stdio.h>

#include "tool.h"

enum exit_code exit_code_of(enum zpka_status status)
{
    switch (status) {
    case ZPKA_OK:
        return EXIT_OK;
    case ZPKA_ERR_SMALL_MODULUS:
    case ZPKA_ERR_EVEN_MODULUS:
    case ZPKA_ERR_TOO_LONG:
    case ZPKA_ERR_UNSUPPORTED:
    case ZPKA_ERR_NOT_ON_CURVE:
    case ZPKA_ERR_INFINITY:
    case ZPKA_ERR_BAD_NONCE:
    case ZPKA_ERR_BAD_SIGNATURE:
    case ZPKA_ERR_BAD_PROGRAM:
    case ZPKA_ERR_NO_ROOM:
    case ZPKA_ERR_BAD_MODULUS:
    case ZPKA_ERR_LONG_MODULUS:
    case ZPKA_ERR_OVERFLOW:
    case ZPKA_ERR_REJECTED:
    case ZPKA_ERR_OVERRUN:
        return EXIT_BAD_INPUT;
    default:
        return EXIT_FAILED;
    }
}

void require(enum zpka_status status)
{
    if (status != ZPKA_OK)
        errx(exit_code_of(status), "%s: %s", zpka_default_path(), zpka_strerror(status));
}

struct zpka_device *open_device(struct zpka_info *info)
{
    struct zpka_device *device;

    require(zpka_open(NULL, &device));
    require(zpka_get_info(device, info));
    return device;
}

uint32_t unit_max_bits(const struct zpka_info *info, enum zpka_unit unit)
{
    uint32_t bits = unit == ZPKA_UNIT_MPL           ? info->mpl_max_bits
                    : unit == ZPKA_UNIT_COPROCESSOR ? info->coprocessor_max_bits
                                                    : info->modexp_max_bits;

    if (bits == 0)
        errx(EXIT_BAD_INPUT, "%s has no %s", zpka_default_path(),
             unit == ZPKA_UNIT_MPL ? "MPL exponentiator" : "coprocessor");
    return bits;
}

void require_curves(struct zpka_device *device)
{
    if (!zpka_has_curves(device))
        errx(EXIT_BAD_INPUT, "%s: unsupported: curves need a coprocessor of version 1.1 or later",
             zpka_default_path());
}

enum exit_code command_info(const struct options *options)
{
    struct zpka_info info;
    struct zpka_device *device = open_device(&info);
    bool has_curves = zpka_has_curves(device);

    (void)options;
    zpka_close(device);
    printf("device: %s\n", zpka_default_path());
    printf("version: %u.%u\n", info.version_major, info.version_minor);
    if (info.lanes && !info.cells)
        printf("coprocessor: %u lanes with a full-width core for each pair, up to %u bits\n",
               info.lanes, info.coprocessor_max_bits);
    else if (info.lanes)
        printf("coprocessor: %u lanes of %u cells, up to %u bits\n", info.lanes, info.cells,
               info.coprocessor_max_bits);
    else
        puts("coprocessor: none");
    if (info.mpl_digit_bits)
        printf("mpl: %u-bit digits, up to %u bits\n", info.mpl_digit_bits, info.mpl_max_bits);
    else
        puts("mpl: none");
    if (info.rsa_max_bits)
        printf("rsa: up to %u bits\n", info.rsa_max_bits);
    else
        puts("rsa: unsupported");
    if (has_curves)
        printf("curves: %d to %d bits, and x25519\n", ZPKA_CURVE_MIN_BITS, ZPKA_CURVE_MAX_BITS);
    else
        puts("curves: unsupported");
    if (info.offline_units)
        printf("offline units: %u\n", info.offline_units);
    return EXIT_OK;
}

enum exit_code command_selftest(const struct options *options)
{
    struct zpka_info info;
    struct zpka_device *device = open_device(&info);

    (void)options;
    require(zpka_selftest(device));
    zpka_close(device);
    puts("self-test passed");
    return EXIT_OK;
}

enum exit_code command_stats(const struct options *options)
{
    struct zpka_info info;
    struct zpka_counters counters;
    struct zpka_device *device = open_device(&info);

    (void)options;
    require(zpka_get_counters(device, &counters));
    zpka_close(device);
    printf("jobs: %" PRIu64 "\n", counters.jobs);
    printf("failures: %" PRIu64 "\n", counters.failures);
    printf("resets: %" PRIu64 "\n", counters.resets);
    printf("cycles: %" PRIu64 "\n", counters.busy_cycles);
    return EXIT_OK;
}
