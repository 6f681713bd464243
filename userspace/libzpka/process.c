/* SPDX-License-Identifier: MIT */
#include "process.h"

#include <err.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zpka.h>

static bool strict, hardened, forked;
static char *stats_path;
static _Atomic uint64_t hardware_jobs, software_jobs, hardware_cycles;

bool zpka_strict(void)
{
    return strict;
}

bool zpka_fall_back(void)
{
    if (!strict)
        software_jobs++;
    return !strict;
}

bool process_is_hardened(void)
{
    return hardened;
}

void count_hardware_job(uint32_t cycles)
{
    hardware_jobs++;
    hardware_cycles += cycles;
}

void zpka_get_process_stats(struct zpka_process_stats *stats)
{
    if (stats)
        *stats = (struct zpka_process_stats){hardware_jobs, software_jobs, hardware_cycles};
}

static void enter_child(void)
{
    forked = true;
    hardware_jobs = software_jobs = hardware_cycles = 0;
}

static bool is_switched_on(const char *variable)
{
    const char *value = secure_getenv(variable);

    return value && *value && strcmp(value, "0") != 0;
}

/* Servers clear their environment and change directory, so both are read before they can. */
__attribute__((constructor)) static void read_environment(void)
{
    const char *path = secure_getenv("ZPKA_STATS");

    strict = is_switched_on("ZPKA_STRICT");
    hardened = is_switched_on("ZPKA_HARDENED");
    if (path && *path) {
        char *directory = *path == '/' ? NULL : getcwd(NULL, 0);

        if (!directory || asprintf(&stats_path, "%s/%s", directory, path) < 0)
            stats_path = strdup(path);
        free(directory);
    }
    pthread_atfork(NULL, NULL, enter_child);
}

__attribute__((destructor)) static void write_stats(void)
{
    struct zpka_process_stats stats;

    zpka_get_process_stats(&stats);
    /* A child that did no work must not replace its parent's figures. */
    if (!stats_path || (forked && stats.hardware == 0 && stats.software == 0))
        return;
    FILE *file = fopen(stats_path, "we");

    if (file)
        fprintf(file,
                "{\"hardware\": %" PRIu64 ", \"software\": %" PRIu64 ", \"cycles\": %" PRIu64 "}\n",
                stats.hardware, stats.software, stats.cycles);
    if (!file || fclose(file) != 0)
        warn("ZPKA_STATS: %s", stats_path);
}
