/* SPDX-License-Identifier: MIT */
/* Jobs with their answers, as uapi.py writes them for the C programs of these tests. */
#ifndef JOBS_H
#define JOBS_H

#include <err.h>

#include "zpka_ioctl.h"

#define CHECK(condition)                                                                           \
    ((condition) ? (void)0 : err(1, "%s:%d: %s; errno", __FILE__, __LINE__, #condition))

#define MAX_JOBS 256

struct job {
    /* Its tag is its index. */
    union {
        struct zpka_ioc_job request;
        struct zpka_ioc_wide_job wide;
    };
    struct zpka_ioc_buffer answer;
};

extern struct job jobs[MAX_JOBS];
extern unsigned job_count;

/*
 * Reads standard input. A job is its operation, unit, flags, count of operands, answer and
 * operands. The last two are in hex, or "-".
 */
void read_jobs(void);

#endif
