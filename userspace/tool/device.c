/* SPDX-License-Identifier: MIT */
/* Reaching the device, and the commands that only ask about it. */
#include <err.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "hex.h"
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
    case ZPKA_ERR_RNS_MODULUS:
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

static struct zpka_rns_info describe_rns(struct zpka_device *device)
{
    struct zpka_rns_info rns;

    require(zpka_get_rns_info(device, &rns));
    return rns;
}

uint32_t unit_max_bits(struct zpka_device *device, enum zpka_unit unit)
{
    struct zpka_info info;

    require(zpka_get_info(device, &info));
    const struct {
        const char *name;
        uint32_t bits;
    } units[] = {
        [ZPKA_UNIT_ANY] = {"coprocessor", info.modexp_max_bits},
        [ZPKA_UNIT_COPROCESSOR] = {"coprocessor", info.coprocessor_max_bits},
        [ZPKA_UNIT_MPL] = {"MPL exponentiator", info.mpl_max_bits},
        [ZPKA_UNIT_RNS] = {"RNS unit", describe_rns(device).max_bits},
    };

    if (units[unit].bits == 0)
        errx(EXIT_BAD_INPUT, "%s has no %s", zpka_default_path(), units[unit].name);
    return units[unit].bits;
}

enum zpka_unit choose_unit(struct zpka_device *device, enum zpka_unit unit)
{
    struct zpka_info info;

    require(zpka_get_info(device, &info));
    return unit == ZPKA_UNIT_ANY && info.modexp_max_bits == 0 ? ZPKA_UNIT_RNS : unit;
}

void require_curves(struct zpka_device *device, enum zpka_unit unit, bool is_ecdh)
{
    if (unit == ZPKA_UNIT_MPL)
        errx(EXIT_BAD_INPUT, "unsupported: curves need the coprocessor");
    if (unit == ZPKA_UNIT_RNS && unit_max_bits(device, unit) && !is_ecdh)
        errx(EXIT_BAD_INPUT, "unsupported: the RNS unit has ECDH only, on y^2 = x^3 + ax + b");
    if (unit != ZPKA_UNIT_RNS && !zpka_has_curves(device))
        errx(EXIT_BAD_INPUT, "%s: unsupported: curves need a coprocessor of version 1.1 or later",
             zpka_default_path());
}

enum zpka_status submit_ec(struct zpka_device *device, enum zpka_unit unit,
                           const struct zpka_ec *job, uint8_t *result, void *context)
{
    if (unit != ZPKA_UNIT_RNS)
        return zpka_submit_ec(device, job, result, context);
    if (zpka_is_hardened(device))
        errx(EXIT_BAD_INPUT, "unsupported: the RNS unit has no hardened mode");
    enum zpka_status status = zpka_submit_rns_ec(device, job, result, context);
    const char *blamed = zpka_blamed_operand() ?: "";

    if (status == ZPKA_ERR_TOO_LONG && (strcmp(blamed, "p") == 0 || strcmp(blamed, "n") == 0))
        errx(EXIT_BAD_INPUT, "CURVE: too long for the RNS unit; the limit is %u bits",
             unit_max_bits(device, unit));
    return status;
}

static void print_rns(const struct zpka_rns_info *rns)
{
    printf("rns: %u Rowers of %u bits, %s, up to %u bits\n", rns->rowers, rns->channel_bits,
           rns->prime_length ? "SBMM" : "RNS Montgomery", rns->max_bits);
    if (rns->prime_length) {
        fputs("rns prime: ", stdout);
        print_number(rns->prime, rns->prime_length);
        putchar('\n');
    }
}

enum exit_code command_info(const struct options *)
{
    struct zpka_info info;
    struct zpka_device *device = open_device(&info);
    bool has_curves = zpka_has_curves(device);
    struct zpka_rns_info rns = describe_rns(device);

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
    if (rns.rowers)
        print_rns(&rns);
    if (info.rsa_max_bits)
        printf("rsa: up to %u bits\n", info.rsa_max_bits);
    else
        puts("rsa: unsupported");
    if (has_curves)
        printf("curves: %d to %d bits, and x25519\n", ZPKA_CURVE_MIN_BITS, ZPKA_CURVE_MAX_BITS);
    else
        puts(rns.rowers ? "curves: ECDH only, on the RNS unit" : "curves: unsupported");
    if (info.offline_units)
        printf("offline units: %u\n", info.offline_units);
    return EXIT_OK;
}

enum exit_code command_selftest(const struct options *)
{
    struct zpka_info info;
    struct zpka_device *device = open_device(&info);

    require(zpka_selftest(device));
    zpka_close(device);
    puts("self-test passed");
    return EXIT_OK;
}

enum exit_code command_stats(const struct options *)
{
    struct zpka_info info;
    struct zpka_counters counters;
    struct zpka_device *device = open_device(&info);

    require(zpka_get_counters(device, &counters));
    zpka_close(device);
    printf("jobs: %" PRIu64 "\n", counters.jobs);
    printf("failures: %" PRIu64 "\n", counters.failures);
    printf("resets: %" PRIu64 "\n", counters.resets);
    printf("cycles: %" PRIu64 "\n", counters.busy_cycles);
    return EXIT_OK;
}
