/* SPDX-License-Identifier: MIT */
/*
 * INTERFACE-cost OPERATION KEY WARM_UPS COUNT [CALLERS]
 *
 * Each program is main.c and the file of one interface. It reads KEY.pem and, if the operation
 * needs them, the signature KEY.sig and the certificate KEY.crt. meter.h says what it prints.
 */
#ifndef COST_H
#define COST_H

#include <stdbool.h>
#include <string.h>

#include <openssl/core_names.h>
#include <openssl/evp.h>

#include "meter.h"

struct bytes {
    unsigned char data[1024];
    size_t length;
};

/* What KEY.sig signs, as a SHA-256 digest. */
extern const unsigned char digest[32];
extern const char *key_name;
extern EVP_PKEY *key;

/* The interface's part: sets the operation up, or returns NULL if it has none of that name. */
operation *prepare(const char *name);

void check(bool ok, const char *what);
const char *key_file(const char *extension);
struct bytes read_signature(void);
void read_ecdsa_signature(struct bytes *r, struct bytes *s);
struct bytes key_number(const char *parameter);

static inline bool is(const char *name, const char *other)
{
    return strcmp(name, other) == 0;
}

#endif
