/* SPDX-License-Identifier: MIT */
/*
 * Preloaded between libgcrypt and libzpka, this rations the slow simulation. Jobs of each shape
 * reach the RTL until they have used their allowance, so at least one does. Later ones are refused,
 * and take the patch's own way back to software.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <err.h>
#include <zpka.h>

#define ALLOWANCE_CYCLES 1000000
#define MAX_SHAPES 256

/* Lengths in bytes. An RSA private operation has an exponent length of 0. */
static struct shape {
    size_t modulus, exponent;
    uint32_t spent;
} shapes[MAX_SHAPES];

static struct shape *find_shape(size_t modulus, size_t exponent)
{
    for (struct shape *shape = shapes; shape < shapes + MAX_SHAPES; shape++) {
        if (!shape->modulus)
            *shape = (struct shape){modulus, exponent, 0};
        if (shape->modulus == modulus && shape->exponent == exponent)
            return shape;
    }
    errx(1, "too many shapes of job");
}

enum zpka_status zpka_modexp(struct zpka_device *device, const struct zpka_modexp *job,
                             uint8_t *result, uint32_t *)
{
    typeof(zpka_modexp) *real = dlsym(RTLD_NEXT, "zpka_modexp");
    struct shape *shape = find_shape(job->modulus.length, job->exponent.length);
    uint32_t cycles = 0;

    if (shape->spent >= ALLOWANCE_CYCLES)
        return ZPKA_ERR_UNSUPPORTED;
    enum zpka_status status = real(device, job, result, &cycles);

    shape->spent += cycles;
    return status;
}

enum zpka_status zpka_rsa_private(struct zpka_device *device, const struct zpka_rsa_key *key,
                                  struct zpka_number input, uint8_t *result, uint32_t *)
{
    typeof(zpka_rsa_private) *real = dlsym(RTLD_NEXT, "zpka_rsa_private");
    struct shape *shape = find_shape(key->n.length, 0);
    uint32_t cycles = 0;

    if (shape->spent >= ALLOWANCE_CYCLES)
        return ZPKA_ERR_UNSUPPORTED;
    enum zpka_status status = real(device, key, input, result, &cycles);

    shape->spent += cycles;
    return status;
}
