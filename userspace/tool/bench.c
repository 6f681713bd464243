/* SPDX-License-Identifier: MIT */
/* zpka bench: the cycles of one job alone, and of each job when the device is kept full. */
#include <ctype.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tool.h"
#include "workload.h"

/* A round is a job for each lane. Few are measured, since the simulator is slow and exact. */
#define MEASURED_CYCLES 1000000
#define MAX_ROUNDS 16

static const struct form {
    const char *prefix, *suffix;
    enum operation_kind kind;
    bool cold;
} forms[] = {
    {"rsa", "", RSA_PRIVATE, false},
    {"rsa", "-cold", RSA_PRIVATE, true},
    {"rsa", "-verify", RSA_VERIFY, false},
    {"modexp", "", MODEXP, false},
    {"ffdh", "", FFDH, false},
};

struct figures {
    uint32_t latency_cycles, cycles_per_op;
};

static uint32_t max_bits(const char *name, enum operation_kind kind, enum zpka_unit unit,
                         struct zpka_device *device)
{
    struct zpka_info info;

    if (kind != RSA_PRIVATE)
        return unit_max_bits(device, unit);
    require(zpka_get_info(device, &info));
    if (info.rsa_max_bits == 0 || unit > ZPKA_UNIT_COPROCESSOR)
        errx(EXIT_BAD_INPUT, "%s: unsupported: the RSA private operation needs the coprocessor",
             name);
    return info.rsa_max_bits;
}

/* False if the name is not that of a curve operation. */
static bool parse_curve_operation(const char *name, struct operation *operation)
{
    const char *dash = strchr(name, '-');
    char curve[32];

    *operation = (struct operation){.name = name, .kind = X25519};
    if (strcasecmp(name, "x25519") == 0)
        return true;
    if (strncasecmp(name, "ecdh-", 5) == 0)
        operation->kind = ECDH;
    else if (strncasecmp(name, "ecdsa-", 6) == 0)
        operation->kind = ECDSA_SIGN;
    else
        return false;
    snprintf(curve, sizeof curve, "%s", dash + 1);
    char *suffix = strrchr(curve, '-');

    if (operation->kind == ECDSA_SIGN && suffix && strcasecmp(suffix, "-verify") == 0) {
        operation->kind = ECDSA_VERIFY;
        *suffix = 0;
    }
    operation->curve = zpka_named_curve(curve);
    if (!operation->curve)
        errx(EXIT_BAD_INPUT, "%s: unknown curve '%s'; 'zpka curves' lists the names", name, curve);
    return true;
}

/* With an algorithm, rsaBITS and modexpBITS are the same: a full-length power, by CRT or not. */
static enum operation_kind kind_for(const char *name, enum operation_kind kind, uint32_t algorithm)
{
    if (algorithm && (kind == RSA_PRIVATE || kind == MODEXP))
        return needs_crt(algorithm) ? RSA_PRIVATE : MODEXP;
    if (needs_crt(algorithm) || (algorithm && is_on_curve(kind)))
        errx(EXIT_BAD_INPUT, "%s: the algorithm does not apply to it", name);
    return kind;
}

static struct operation parse_operation(const char *name, const struct options *options,
                                        struct zpka_device *device)
{
    enum zpka_unit unit = choose_unit(device, options->unit);
    struct operation operation;

    if (parse_curve_operation(name, &operation)) {
        operation.kind = kind_for(name, operation.kind, options->algorithm);
        operation.unit = unit;
        require_curves(device, unit, operation.kind == ECDH);
        return operation;
    }
    for (const struct form *form = forms; form < forms + ARRAY_SIZE(forms); form++) {
        size_t prefix = strlen(form->prefix);
        char *suffix;

        if (strncasecmp(name, form->prefix, prefix) != 0 || !isdigit((unsigned char)name[prefix]))
            continue;
        unsigned long bits = strtoul(name + prefix, &suffix, 10);

        if (strcasecmp(suffix, form->suffix) != 0)
            continue;
        enum operation_kind kind = kind_for(name, form->kind, options->algorithm);
        uint32_t least = kind == RSA_PRIVATE || kind == RSA_VERIFY ? 16 : 2;
        uint32_t limit = max_bits(name, kind, unit, device);

        if (bits < least || bits > limit)
            errx(EXIT_BAD_INPUT, "%s: the size must be from %u to %u bits", name, least, limit);
        return (struct operation){
            name, kind, bits, unit, .algorithm = options->algorithm, .cold = form->cold};
    }
    errx(EXIT_BAD_INPUT, "unknown operation '%s'; 'zpka bench --help' lists them", name);
}

static void run_jobs(struct workload *workload, struct zpka_device *device, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        workload_collect(workload, device);
        workload_submit(workload, device);
    }
}

/*
 * The first round fills the device and staggers its lanes. The timer then runs over whole rounds,
 * so it starts and stops at the same point of the lanes' rhythm, with every lane at work.
 */
static uint32_t measure_full(struct workload *workload, struct zpka_device *device, size_t round,
                             size_t pending, uint32_t latency_cycles)
{
    size_t rounds = 1 + MEASURED_CYCLES / latency_cycles;
    size_t measured = round * (rounds < MAX_ROUNDS ? rounds : MAX_ROUNDS);
    struct zpka_counters before, after;

    workload_prepare(workload, pending + round + measured);
    for (size_t i = 0; i < pending; i++)
        workload_submit(workload, device);
    run_jobs(workload, device, round);
    require(zpka_get_counters(device, &before));
    run_jobs(workload, device, measured);
    require(zpka_get_counters(device, &after));

    /* A job that had ended before the timer started, but was collected after, earns no credit. */
    uint64_t ended = after.jobs - before.jobs;
    uint64_t jobs = ended < measured ? ended : measured;
    uint32_t elapsed = after.timer - before.timer;

    if (jobs == 0)
        errx(EXIT_FAILED, "the device could not be kept full");
    return (elapsed + jobs - 1) / jobs;
}

static struct figures measure(const struct operation *operation)
{
    struct workload *workload = workload_create(operation);
    struct zpka_info info;
    struct zpka_device *device = open_device(&info);
    size_t round = operation->unit > ZPKA_UNIT_COPROCESSOR || info.lanes == 0 ? 1 : info.lanes;
    size_t pending = 2 * round < info.queue_depth ? 2 * round : info.queue_depth;
    struct figures figures;

    workload_prepare(workload, 1);
    workload_submit(workload, device);
    figures.latency_cycles = workload_collect(workload, device);
    figures.cycles_per_op = measure_full(workload, device, round, pending, figures.latency_cycles);
    zpka_close(device); /* drops the jobs that kept it full to the end */
    workload_verify(workload);
    workload_destroy(workload);
    return figures;
}

enum exit_code command_bench(const struct options *options)
{
    struct zpka_info info;

    if (options->argument_count == 0)
        errx(EXIT_BAD_INPUT, "bench needs an operation, such as rsa2048; try 'zpka bench --help'");
    struct zpka_device *device = open_device(&info);

    /* Refuse a mistyped name before the slow part. */
    for (int i = 0; i < options->argument_count; i++)
        parse_operation(options->arguments[i], options, device);

    if (options->json)
        putchar('{');
    else
        printf("%-28s %14s %14s\n", "operation", "latency_cycles", "cycles_per_op");
    for (int i = 0; i < options->argument_count; i++) {
        struct operation operation = parse_operation(options->arguments[i], options, device);
        struct figures figures = measure(&operation);

        if (options->json) {
            printf("%s\"%s\": {\"latency_cycles\": %u, \"cycles_per_op\": %u}", i ? ", " : "",
                   operation.name, figures.latency_cycles, figures.cycles_per_op);
        } else {
            printf("%-28s %14u %14u\n", operation.name, figures.latency_cycles,
                   figures.cycles_per_op);
            fflush(stdout);
        }
    }
    if (options->json)
        puts("}");
    zpka_close(device);
    return EXIT_OK;
}
