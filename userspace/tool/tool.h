/* SPDX-License-Identifier: MIT */
/* The commands of the zpka tool, and what they share. */
#ifndef TOOL_H
#define TOOL_H

#include <zpka.h>

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))

enum exit_code {
    EXIT_OK = 0,
    EXIT_FAILED = 1,    /* the device or the system let us down */
    EXIT_BAD_INPUT = 2, /* the command line or an operand is at fault */
};

struct options {
    enum zpka_unit unit;
    uint32_t algorithm; /* as a job's flags; 0 for the default */
    bool cycles, json, public_exponent;
    const char *output, *max_cycles;
    char **arguments;
    int argument_count;
};

static inline bool needs_crt(uint32_t algorithm)
{
    return (algorithm & ~ZPKA_PUBLIC_EXPONENT) >= ZPKA_ALGORITHM_L2R_CRT;
}

enum exit_code command_info(const struct options *options);
enum exit_code command_selftest(const struct options *options);
enum exit_code command_stats(const struct options *options);
enum exit_code command_modexp(const struct options *options);
enum exit_code command_curves(const struct options *options);
enum exit_code command_keygen(const struct options *options);
enum exit_code command_pubkey(const struct options *options);
enum exit_code command_multiply(const struct options *options);
enum exit_code command_ecdh(const struct options *options);
enum exit_code command_sign(const struct options *options);
enum exit_code command_verify(const struct options *options);
enum exit_code command_asm(const struct options *options);
enum exit_code command_run(const struct options *options);
enum exit_code command_bench(const struct options *options);

/* Opens the default device and describes it, or exits with the reason. */
struct zpka_device *open_device(struct zpka_info *info);

/* The longest number that `unit` takes. Exits with the reason if the device lacks the unit. */
uint32_t unit_max_bits(struct zpka_device *device, enum zpka_unit unit);

/* `unit`, but for ZPKA_UNIT_ANY on a device that has nothing but the RNS unit. */
enum zpka_unit choose_unit(struct zpka_device *device, enum zpka_unit unit);

/* Exits with the reason unless `unit` can run the job, which is ECDH or else another on a curve. */
void require_curves(struct zpka_device *device, enum zpka_unit unit, bool is_ecdh);

/* Queues the job on `unit`. Exits with the reason if the RNS unit could take none on its curve. */
enum zpka_status submit_ec(struct zpka_device *device, enum zpka_unit unit,
                           const struct zpka_ec *job, uint8_t *result, void *context);

/* A short Weierstrass curve, valid until the next call. Exits with the reason if it is none. */
const struct zpka_curve *parse_curve(const char *text);

/* Exits with the reason unless `status`, of a call on the default device, is ZPKA_OK. */
void require(enum zpka_status status);

/* Whose fault a status is. */
enum exit_code exit_code_of(enum zpka_status status);

#endif
