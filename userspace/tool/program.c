/* SPDX-License-Identifier: MIT */
/* zpka asm and zpka run. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>

#include "batch.h"
#include "hex.h"

/* What every line's job has in common. */
static struct zpka_run settings;
static uint32_t max_modulus_bits;

static struct zpka_program *load(const struct options *options)
{
    /* A byte more than the library takes, so that it refuses a longer file. */
    static char text[ZPKA_MAX_SOURCE + 1];
    char message[ZPKA_MESSAGE_SIZE];
    struct zpka_program *program;

    if (options->argument_count == 0)
        errx(EXIT_BAD_INPUT, "PROGRAM is missing; give the path of its file");
    const char *path = options->arguments[0];
    FILE *file = fopen(path, "r");
    size_t length = file ? fread(text, 1, sizeof text, file) : 0;

    if (!file || ferror(file))
        err(EXIT_BAD_INPUT, "%s", path);
    fclose(file);

    enum zpka_status status = zpka_assemble(path, text, length, &program, message);

    if (status != ZPKA_OK)
        errx(exit_code_of(status), "%s", message);
    return program;
}

static bool is_same_file(const char *path, const char *other_path)
{
    struct stat one, other;

    return stat(path, &one) == 0 && stat(other_path, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

static void save(const struct zpka_program *program, const char *path)
{
    char *text;
    enum zpka_status status = zpka_save_program(program, &text);

    if (status != ZPKA_OK)
        errx(EXIT_FAILED, "%s", zpka_strerror(status));
    FILE *file = fopen(path, "w");

    if (!file || fputs(text, file) < 0 || fclose(file) != 0)
        err(EXIT_FAILED, "%s", path);
    free(text);
}

static void print_names(const char *label, const char *const *names, size_t count)
{
    printf("%s:%s", label, count ? "" : " none");
    for (size_t i = 0; i < count; i++)
        printf(" %s", names[i]);
    putchar('\n');
}

enum exit_code command_asm(const struct options *options)
{
    if (options->argument_count > 1)
        errx(EXIT_BAD_INPUT, "asm takes one PROGRAM; name the file to write with --output");
    struct zpka_program *program = load(options);
    const struct zpka_program_info *info = zpka_program_info(program);

    if (options->output && is_same_file(options->output, options->arguments[0]))
        errx(EXIT_BAD_INPUT, "%s: the output would replace the source", options->output);
    if (options->output)
        save(program, options->output);
    print_names("inputs", info->input_names, info->input_count);
    print_names("outputs", info->output_names, info->output_count);
    printf("instructions: %u of %u\n", info->instructions, info->max_instructions);
    printf("modulus: up to %u bits\n", info->max_modulus_bits);
    zpka_free_program(program);
    return EXIT_OK;
}

static enum zpka_status submit(struct zpka_device *device, const struct zpka_number numbers[],
                               struct result *result, void *context)
{
    const struct zpka_program_info *info = zpka_program_info(settings.program);
    struct zpka_named inputs[ZPKA_MAX_INPUTS];
    struct zpka_run job = {settings.program, inputs, info->input_count, settings.max_cycles};

    for (size_t i = 0; i < info->input_count; i++)
        inputs[i] = (struct zpka_named){info->input_names[i], numbers[i]};
    return zpka_submit_run(device, &job, &result->outputs, context);
}

static void print(const struct result *result)
{
    if (result->outputs.count == 0)
        fputs("ok", stdout);
    for (size_t i = 0; i < result->outputs.count; i++) {
        const struct zpka_named *output = &result->outputs.values[i];

        printf("%s%s=", i ? " " : "", output->name);
        print_number(output->number.bytes, output->number.length);
    }
}

static void print_limit(enum zpka_status status)
{
    if (status == ZPKA_ERR_LONG_MODULUS)
        fprintf(stderr, "; the limit is %u bits", max_modulus_bits);
    if (status == ZPKA_ERR_OVERRUN)
        fprintf(stderr, " of %u cycles", settings.max_cycles);
}

static uint32_t parse_max_cycles(const char *text)
{
    char *end;
    unsigned long long cycles = strtoull(text, &end, 10);

    if (*end || cycles == 0 || cycles > ZPKA_MAX_CYCLES)
        errx(EXIT_BAD_INPUT, "--max-cycles takes a decimal number from 1 to %u", ZPKA_MAX_CYCLES);
    return cycles;
}

enum exit_code command_run(const struct options *options)
{
    struct zpka_program *program = load(options);
    const struct zpka_program_info *info = zpka_program_info(program);
    struct options rest = *options;
    struct batch batch = {
        .synopsis = "NAME=HEX for each input",
        .named = true,
        .max_bits = 8 * ZPKA_MAX_INTEGER_LENGTH,
        .submit = submit,
        .print = print,
        .print_limit = print_limit,
    };

    for (size_t i = 0; i < info->input_count; i++)
        batch.fields[i] = (struct field){info->input_names[i], info->input_names[i], false};
    settings.program = program;
    settings.max_cycles =
        options->max_cycles ? parse_max_cycles(options->max_cycles) : ZPKA_MAX_CYCLES;
    rest.arguments++;
    rest.argument_count--;

    struct zpka_info device_info;
    struct zpka_device *device = open_device(&device_info);

    max_modulus_bits = MIN(info->max_modulus_bits, unit_max_bits(device, ZPKA_UNIT_COPROCESSOR));
    run_batch(&batch, device, &rest);
    zpka_close(device);
    zpka_free_program(program);
    return EXIT_OK;
}
