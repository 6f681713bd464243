/* SPDX-License-Identifier: MIT */
/* What follows a job that gave no result: software, or an entry on OpenSSL's error stack. */
#ifndef ZPKA_OPENSSL_ERRORS_H
#define ZPKA_OPENSSL_ERRORS_H

#include <stdbool.h>

#include <zpka.h>

bool errors_load(void);
void errors_unload(void);

/* Reports an RSA key, input or result that must not be used. */
void raise_refusal(const char *cause);

/* True: do the work in software; it has been counted. False: fail; the reason has been raised. */
bool may_fall_back(enum zpka_status status);
bool power_may_fall_back(enum zpka_status status);
bool curve_may_fall_back(enum zpka_status status);

#endif
