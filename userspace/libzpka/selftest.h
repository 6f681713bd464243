/* SPDX-License-Identifier: MIT */
/* Known-answer tests. The answers come from plain integer arithmetic in Python. */
#ifndef ZPKA_SELFTEST_H
#define ZPKA_SELFTEST_H

#include <zpka.h>

#define NUMBER(bytes) ((struct zpka_number){bytes, sizeof bytes})

struct question {
    /* One of these is set. */
    const struct zpka_modexp *modexp;
    const struct zpka_rsa_key *rsa;
    const struct zpka_ec *ec, *rns_ec;
    struct zpka_number input; /* for `rsa` */
    enum zpka_status status;
    struct zpka_number answer;
};

/* Runs copies of a job side by side, so that on an idle device each lane gets one. */
enum zpka_status ask_copies(struct zpka_device *device, uint32_t copies, struct question question);

enum zpka_status test_integers(struct zpka_device *device, const struct zpka_info *info);
enum zpka_status test_curves(struct zpka_device *device, uint32_t lanes);
enum zpka_status test_rns(struct zpka_device *device);

#endif
