// SPDX-License-Identifier: MIT
/*
 * Preloaded between a module and what it calls. It prints each job on standard error, passes it
 * on, and can spoil one: SPY_FLIP=n flips a bit in the nth result, which a curve job's check
 * notices; from SPY_VANISH=n on the device is gone; with SPY_ALWAYS_ONE every power is 1. With
 * SPY_NO_CLOCK time() fails. With SPY_DAMAGED every power fails its parity check.
 */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <openssl/bn.h>
#include <zpka.h>

#define REAL(library, name) ((typeof(name) *)dlsym(dlopen(library, RTLD_NOW), #name))

static int jobs;

static int setting(const char *name)
{
    return getenv(name) ? atoi(getenv(name)) : 0;
}

static bool has_vanished(void)
{
    return setting("SPY_VANISH") && jobs >= setting("SPY_VANISH");
}

time_t time(time_t *copy)
{
    time_t now = setting("SPY_NO_CLOCK") ? -1 : REAL("libc.so.6", time)(NULL);

    if (copy)
        *copy = now;
    return now;
}

static void print_number(const char *name, struct zpka_number number)
{
    fprintf(stderr, " %s=", name);
    for (size_t i = 0; i < number.length; i++)
        fprintf(stderr, "%02x", number.bytes[i]);
}

enum zpka_status zpka_modexp(struct zpka_device *device, const struct zpka_modexp *job,
                             uint8_t *result, uint32_t *cycles)
{
    jobs++;
    if (has_vanished())
        return ZPKA_ERR_NO_DEVICE;

    fprintf(stderr, "spy %s", job->flags & ZPKA_PUBLIC_EXPONENT ? "public" : "secret");
    print_number("base", job->base);
    print_number("exponent", job->exponent);
    fputc('\n', stderr);

    if (setting("SPY_DAMAGED"))
        return ZPKA_ERR_CHECK_FAILED;
    if (setting("SPY_ALWAYS_ONE")) {
        memset(result, 0, job->modulus.length);
        result[job->modulus.length - 1] = 1;
        return ZPKA_OK;
    }

    enum zpka_status status = REAL("libzpka.so.0", zpka_modexp)(device, job, result, cycles);
    if (status == ZPKA_OK && jobs == setting("SPY_FLIP"))
        result[job->modulus.length - 1] ^= 1;
    return status;
}

enum zpka_status zpka_rsa_private(struct zpka_device *device, const struct zpka_rsa_key *key,
                                  struct zpka_number input, uint8_t *result, uint32_t *cycles)
{
    jobs++;
    if (has_vanished())
        return ZPKA_ERR_NO_DEVICE;

    fputs("spy rsa", stderr);
    print_number("base", input);
    print_number("dp", key->dp);
    print_number("dq", key->dq);
    print_number("qinv", key->qinv);
    fputc('\n', stderr);
    return REAL("libzpka.so.0", zpka_rsa_private)(device, key, input, result, cycles);
}

enum zpka_status zpka_ec(struct zpka_device *device, const struct zpka_ec *job, uint8_t *result,
                         uint32_t *cycles)
{
    if (++jobs == setting("SPY_FLIP"))
        return ZPKA_ERR_CHECK_FAILED;

    fputs("spy ec", stderr);
    print_number("scalar", job->scalar);
    print_number("nonce", job->nonce);
    fputc('\n', stderr);
    return REAL("libzpka.so.0", zpka_ec)(device, job, result, cycles);
}

/* The modules' software for a secret exponent. OpenSSL's own calls may show up too. */
int BN_mod_exp_mont_consttime(BIGNUM *result, const BIGNUM *base, const BIGNUM *exponent,
                              const BIGNUM *modulus, BN_CTX *ctx, BN_MONT_CTX *mont)
{
    fputs("spy software base=", stderr);
    BN_print_fp(stderr, base);
    fputs(" exponent=", stderr);
    BN_print_fp(stderr, exponent);
    fputc('\n', stderr);
    return REAL("libcrypto.so.3", BN_mod_exp_mont_consttime)(result, base, exponent, modulus, ctx,
                                                             mont);
}
