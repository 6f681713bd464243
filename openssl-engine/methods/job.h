/* SPDX-License-Identifier: MIT */
/* One job of any kind, and the two ways to wait for it. */
#ifndef ZPKA_OPENSSL_JOB_H
#define ZPKA_OPENSSL_JOB_H

#include <zpka.h>

struct job {
    /* Exactly one of these is set. */
    const struct zpka_modexp *modexp;
    const struct zpka_rsa_key *rsa_key;
    const struct zpka_ec *ec;

    struct zpka_number rsa_input;
    uint8_t *result;

    /*
     * OpenSSL keeps an RSA key's blinding factor for each thread, not for each operation. While
     * it has one in use, no other async job of the thread may run.
     */
    bool inside_blinding;
};

/* Inside an OpenSSL async job this pauses until a descriptor is readable; else it sleeps. */
enum zpka_status job_run(struct zpka_device *device, const struct job *job);

#endif
