/* SPDX-License-Identifier: MIT */
/* Requests in the caller's memory, made of valid ones and then spoilt. */
#ifndef MUTATE_H
#define MUTATE_H

#include <stdlib.h>

#include "../jobs.h"
#include "watch.h"

/* The ioctl's argument is at the start of the caller's memory. */
#define ARGUMENT ((void *)user_memory)

static inline unsigned below(unsigned limit)
{
    return (unsigned)random() % limit;
}

/* Room for any output, at the end of the caller's memory. */
struct zpka_ioc_buffer whole_output(void);

/* Copies the job's operands to the caller's memory. */
struct zpka_ioc_wide_job lay_out(const struct job *job);

/* Changes a field of any request. */
void mutate_field(void *request, size_t size);

/* Changes a field, a pointer or an operand. */
void mutate(struct zpka_ioc_wide_job *request);

#endif
