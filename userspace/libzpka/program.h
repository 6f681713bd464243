/* SPDX-License-Identifier: MIT */
/* A user's program, and the request that runs it. */
#ifndef ZPKA_PROGRAM_H
#define ZPKA_PROGRAM_H

#include "request.h"
#include "user_program.h"

struct zpka_program {
    struct user_program code;
    struct zpka_program_info info;
    const char *input_names[MAX_INTEGERS], *output_names[MAX_OUTPUTS];
};

/* Holds the inputs, so it is to be wiped. */
struct run_request {
    struct request request;
    uint8_t settings[ZPKA_IOC_USER_PART][4];
    uint8_t image[ZPKA_IOC_USER_MAX_LIMBS * LIMB_BITS / 8];
};

/* Also points `outputs` at where each will lie. */
enum zpka_status describe_run(struct zpka_device *device, const struct zpka_run *job,
                              struct zpka_outputs *outputs, struct run_request *run);

#endif
