/* SPDX-License-Identifier: MIT */
#include "meter.h"

#include <inttypes.h>
#include <stdio.h>

#include "../probe.h"

#define COUNTERS "/sys/class/misc/zpka0/counters/"

static uint64_t retired, elapsed;

static uint64_t read_counter(const char *path)
{
    FILE *file = fopen(path, "r");
    uint64_t value;

    if (!file || fscanf(file, "%" SCNu64, &value) != 1)
        err(1, "%s", path);
    fclose(file);
    return value;
}

void meter_resume(void)
{
    elapsed -= nanoseconds();
    retired -= instructions();
}

void meter_pause(void)
{
    retired += instructions();
    elapsed += nanoseconds();
}

static void repeat(operation *operate, int count)
{
    retired = elapsed = 0;
    meter_resume();
    for (int i = 0; i < count; i++)
        operate();
    meter_pause();
}

void meter_measure(operation *operate, int warm_ups, int count)
{
    repeat(operate, warm_ups);
    uint64_t jobs = read_counter(COUNTERS "jobs"), cycles = read_counter(COUNTERS "cycles");

    repeat(operate, count);
    printf("%" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 "\n", retired, elapsed,
           read_counter(COUNTERS "jobs") - jobs, read_counter(COUNTERS "cycles") - cycles);
}
