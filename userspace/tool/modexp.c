/* SPDX-License-Identifier: MIT */
/* zpka modexp. */
#include <err.h>

#include "batch.h"
#include "hex.h"

/* What every line's job has in common. */
static struct zpka_modexp settings;

static enum zpka_status submit(struct zpka_device *device, const struct zpka_number numbers[],
                               struct result *result, void *context)
{
    struct zpka_modexp job = {numbers[0], numbers[1], numbers[2], settings.unit, settings.flags};

    result->length = job.modulus.length;
    return zpka_submit_modexp(device, &job, result->bytes, context);
}

static void print(const struct result *result)
{
    print_number(result->bytes, result->length);
}

enum exit_code command_modexp(const struct options *options)
{
    if (needs_crt(options->algorithm))
        errx(EXIT_BAD_INPUT, "a CRT algorithm needs an RSA key; try it with 'zpka bench'");
    struct zpka_info info;
    struct zpka_device *device = open_device(&info);

    settings.unit = choose_unit(device, options->unit);
    const struct batch batch = {
        .synopsis = "BASE EXP MOD",
        .fields = {{"BASE", "base", false}, {"EXP", "exponent", false}, {"MOD", "modulus", false}},
        .max_bits = unit_max_bits(device, settings.unit),
        .submit = submit,
        .print = print,
    };

    settings.flags = options->algorithm | (options->public_exponent ? ZPKA_PUBLIC_EXPONENT : 0);
    run_batch(&batch, device, options);
    zpka_close(device);
    return EXIT_OK;
}
