/* SPDX-License-Identifier: MIT */
/*
 * A job from the arguments, or one from each line of standard input. Keeps the device full, and
 * prints the results in order.
 */
#ifndef BATCH_H
#define BATCH_H

#include "lines.h"
#include "tool.h"

#define MAX_FIELDS ZPKA_MAX_INPUTS

struct field {
    const char *label;   /* as the help names it */
    const char *operand; /* as zpka_blamed_operand does */
    bool is_string;      /* its length matters, so it must be whole bytes */
};

struct result {
    size_t length;
    union {
        uint8_t bytes[LINE_MAX_BYTES / 2];
        struct zpka_outputs outputs;
    };
};

struct batch {
    const char *synopsis;            /* the labels, for messages */
    struct field fields[MAX_FIELDS]; /* up to one without a label */
    int optional;                    /* how many of the last may be left out; they are empty */
    bool named;        /* fields come as LABEL=HEX, and lines give what arguments leave out */
    uint32_t max_bits; /* for messages */
    /* Queues a job, and sets the result's length. */
    enum zpka_status (*submit)(struct zpka_device *device, const struct zpka_number numbers[],
                               struct result *result, void *context);
    void (*print)(const struct result *result);
    /* If not NULL, adds to the message of a job that failed. */
    void (*print_limit)(enum zpka_status status);
    /* If not NULL, exits for a status that is no line's fault. */
    void (*screen)(enum zpka_status status);
};

/* Exits with the reason at the first job that fails. */
void run_batch(const struct batch *batch, struct zpka_device *device,
               const struct options *options);

#endif
