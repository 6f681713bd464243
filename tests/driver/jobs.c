/* SPDX-License-Identifier: MIT */
#include "jobs.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct job jobs[MAX_JOBS];
unsigned job_count;

static struct zpka_ioc_buffer read_number(void)
{
    char *hex;

    CHECK(scanf("%ms", &hex) == 1);
    uint32_t length = strlen(hex) / 2;
    for (uint32_t i = 0; i < length; i++)
        hex[i] = (char)strtoul((char[]){hex[2 * i], hex[2 * i + 1], 0}, NULL, 16);
    return (struct zpka_ioc_buffer){.data = (uintptr_t)hex, .length = length};
}

void read_jobs(void)
{
    unsigned operation, unit, flags, count;

    while (scanf("%u %u %u %u", &operation, &unit, &flags, &count) == 4) {
        CHECK(job_count < MAX_JOBS && count <= ZPKA_IOC_WIDE_OPERANDS);

        struct job *job = &jobs[job_count];
        job->wide = (struct zpka_ioc_wide_job){
            .job = {.operation = operation, .unit = unit, .tag = job_count++},
            .flags = flags,
        };
        job->answer = read_number();
        for (unsigned operand = 0; operand < count; operand++)
            *zpka_ioc_operand(&job->wide, operand) = read_number();
    }
}
