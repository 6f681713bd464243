/* SPDX-License-Identifier: MIT */
/* The commands on elliptic curves. Each takes its curve as the first argument. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "batch.h"
#include "hex.h"

#define KEY {"KEY", "scalar", false}
#define POINT                                                                                      \
    {"X", "x", false},                                                                             \
    {                                                                                              \
        "Y", "y", false                                                                            \
    }
#define DIGEST {"DIGEST", "digest", true}
#define X25519_KEY {"KEY", "scalar", true}

static const struct batch batches[] = {
    [ZPKA_EC_MULTIPLY] = {"K X Y", .fields = {{"K", "scalar", false}, POINT}},
    [ZPKA_EC_PUBLIC_KEY] = {"KEY", .fields = {KEY}},
    [ZPKA_ECDH] = {"KEY X Y", .fields = {KEY, POINT}},
    [ZPKA_ECDSA_SIGN] = {"KEY DIGEST [NONCE]",
                         {KEY, DIGEST, {"NONCE", "nonce", false}},
                         .optional = 1},
    [ZPKA_ECDSA_VERIFY] = {"X Y DIGEST R S",
                           .fields = {POINT, DIGEST, {"R", "r", false}, {"S", "s", false}}},
    [ZPKA_X25519] = {"KEY PEER", .fields = {X25519_KEY, {"PEER", "x", true}}},
    [ZPKA_X25519_PUBLIC_KEY] = {"KEY", .fields = {X25519_KEY}},
};

/* What every line's job has in common. */
static struct zpka_ec settings;
static enum zpka_unit unit;

/* A key or a nonce that the tool draws. */
static uint8_t drawn[LINE_MAX_BYTES];

static void wipe(void)
{
    explicit_bzero(drawn, sizeof drawn);
}

static void screen(enum zpka_status status)
{
    if (status == ZPKA_ERR_CURVE_LIMITS || status == ZPKA_ERR_BAD_CURVE ||
        status == ZPKA_ERR_COFACTOR || status == ZPKA_ERR_RNS_MODULUS)
        errx(EXIT_BAD_INPUT, "CURVE: %s", zpka_strerror(status));
}

static struct zpka_number draw_scalar(void)
{
    /* An X25519 key is any 32 bytes. */
    enum zpka_status status = settings.curve ? zpka_random_scalar(settings.curve, drawn)
                              : getentropy(drawn, ZPKA_X25519_LENGTH) == 0 ? ZPKA_OK
                                                                           : ZPKA_ERR_RESOURCES;

    screen(status);
    require(status);
    return (struct zpka_number){drawn,
                                settings.curve ? settings.curve->n.length : ZPKA_X25519_LENGTH};
}

static enum zpka_status submit(struct zpka_device *device, const struct zpka_number numbers[],
                               struct result *result, void *context)
{
    struct zpka_ec job = settings;

    if (job.operation == ZPKA_ECDSA_VERIFY) {
        job.x = numbers[0];
        job.y = numbers[1];
        job.digest = numbers[2];
        job.r = numbers[3];
        job.s = numbers[4];
    } else if (job.operation == ZPKA_ECDSA_SIGN) {
        job.scalar = numbers[0];
        job.digest = numbers[1];
        job.nonce = numbers[2].length ? numbers[2] : draw_scalar();
    } else {
        job.scalar = numbers[0];
        job.x = numbers[1];
        job.y = numbers[2];
    }
    result->length = zpka_ec_result_length(&job);
    return submit_ec(device, unit, &job, result->bytes, context);
}

static void print(const struct result *result)
{
    size_t half = result->length / 2;

    if (settings.operation == ZPKA_ECDSA_VERIFY) {
        fputs("valid", stdout);
    } else if (settings.operation == ZPKA_ECDH || !settings.curve) {
        print_string(result->bytes, result->length);
    } else {
        print_string(result->bytes, half);
        putchar(' ');
        print_string(result->bytes + half, half);
    }
}

/* Sets the operation and the curve. `on_x25519` is 0 if the command has no such form. */
static struct zpka_device *begin(const struct options *options, enum zpka_ec_operation operation,
                                 enum zpka_ec_operation on_x25519)
{
    struct zpka_info info;

    if (options->argument_count == 0)
        errx(EXIT_BAD_INPUT, "CURVE is missing; 'zpka curves' lists the names");
    if (strcasecmp(options->arguments[0], "x25519") != 0)
        settings = (struct zpka_ec){operation, .curve = parse_curve(options->arguments[0])};
    else if (on_x25519)
        settings = (struct zpka_ec){.operation = on_x25519};
    else
        errx(EXIT_BAD_INPUT, "x25519 serves keygen, pubkey and ecdh only");
    atexit(wipe);
    struct zpka_device *device = open_device(&info);

    unit = choose_unit(device, options->unit);
    require_curves(device, unit, settings.operation == ZPKA_ECDH);
    return device;
}

static enum exit_code run(const struct options *options, enum zpka_ec_operation operation,
                          enum zpka_ec_operation on_x25519)
{
    struct zpka_device *device = begin(options, operation, on_x25519);
    struct batch batch = batches[settings.operation];
    struct options rest = *options;

    batch.max_bits = ZPKA_CURVE_MAX_BITS;
    batch.submit = submit;
    batch.print = print;
    batch.screen = screen;
    rest.arguments++;
    rest.argument_count--;
    run_batch(&batch, device, &rest);
    zpka_close(device);
    return EXIT_OK;
}

enum exit_code command_keygen(const struct options *options)
{
    if (options->argument_count > 1)
        errx(EXIT_BAD_INPUT, "keygen takes only a curve");
    struct zpka_device *device = begin(options, ZPKA_EC_PUBLIC_KEY, ZPKA_X25519_PUBLIC_KEY);
    struct result public_key = {.length = zpka_ec_result_length(&settings)};

    settings.scalar = draw_scalar();
    enum zpka_status status = zpka_ec(device, &settings, public_key.bytes, NULL);

    screen(status);
    require(status);
    zpka_close(device);
    print_string(settings.scalar.bytes, settings.scalar.length);
    putchar(' ');
    print(&public_key);
    putchar('\n');
    return EXIT_OK;
}

enum exit_code command_pubkey(const struct options *options)
{
    return run(options, ZPKA_EC_PUBLIC_KEY, ZPKA_X25519_PUBLIC_KEY);
}

enum exit_code command_multiply(const struct options *options)
{
    return run(options, ZPKA_EC_MULTIPLY, 0);
}

enum exit_code command_ecdh(const struct options *options)
{
    return run(options, ZPKA_ECDH, ZPKA_X25519);
}

enum exit_code command_sign(const struct options *options)
{
    return run(options, ZPKA_ECDSA_SIGN, 0);
}

enum exit_code command_verify(const struct options *options)
{
    return run(options, ZPKA_ECDSA_VERIFY, 0);
}
