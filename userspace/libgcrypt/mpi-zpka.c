/* SPDX-License-Identifier: MIT */
/*
 * The hooks that offer-powers-to-zpka.patch adds to libgcrypt. This file belongs in its mpi/.
 * A hook that returns false has left the result alone, and libgcrypt's own code carries on.
 */
#include <config.h>

#include <endian.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <zpka.h>

#include "mpi-internal.h"

/* An exponent this short can be found by search, so it is no secret. RSA's e is one. */
#define PUBLIC_EXPONENT_BITS 32
/* A secret's length is rounded up to this, so that a few leading zeros do not show. */
#define SECRET_GRAIN_BITS 64
/* Shorter keys have primes so small that the fabric's blinding may share a factor with them. */
#define WHOLE_RSA_MIN_BITS 512

/* From these sizes on, the fabric beats software on the virtual board; its tests check this. */
#define MIN_EXPONENT_BITS 5
#define MIN_MODULUS_BITS 64
#define MIN_PRODUCT_OF_BITS 8192
#define MIN_MPL_DIGIT_BITS 32

#if BYTES_PER_MPI_LIMB == 8
#define swap_big_endian htobe64
#else
#define swap_big_endian htobe32
#endif

#define ROUND_UP(value, grain) (((value) + (grain) - 1) / (grain) * (grain))

/* ---- The device ---- */

struct accelerator {
    struct zpka_device *handle;
    struct zpka_info info;
};

/* No lock guards this, since a fork could leave one held. */
static struct accelerator *_Atomic current;

static enum zpka_status find_accelerator(struct accelerator **found)
{
    if ((*found = current))
        return ZPKA_OK;
    struct accelerator *fresh = calloc(1, sizeof *fresh);

    if (!fresh)
        return ZPKA_ERR_RESOURCES;
    enum zpka_status status = zpka_open(NULL, &fresh->handle);

    if (status == ZPKA_OK)
        status = zpka_get_info(fresh->handle, &fresh->info);
    if (status == ZPKA_OK && atomic_compare_exchange_strong(&current, found, fresh)) {
        *found = fresh;
    } else {
        zpka_close(fresh->handle);
        free(fresh);
    }
    return status;
}

/* Returns false, for a hook to pass on. libgcrypt's arithmetic has no way to return an error. */
static bool fall_back(struct accelerator *accelerator, enum zpka_status status)
{
    /* Look afresh next time. The old handle stays open, since other threads may be using it. */
    if (status == ZPKA_ERR_NO_DEVICE && accelerator)
        atomic_compare_exchange_strong(&current, &accelerator, NULL);
    if (!zpka_fall_back_because(status))
        log_fatal("ZPKA_STRICT: %s: %s\n", zpka_default_path(), zpka_strerror(status));
    return false;
}

/* ---- What is worth sending ---- */

static bool is_worth_sending(gcry_mpi_t base, gcry_mpi_t exponent, gcry_mpi_t modulus)
{
    /* The curve code squares and cubes through here, thousands of times a signature. */
    if (mpi_is_const(exponent) || !exponent->nlimbs || !modulus->nlimbs || fips_mode())
        return false;
    unsigned exponent_bits = mpi_get_nbits(exponent), bits = mpi_get_nbits(modulus);

    if (zpka_strict())
        return exponent_bits > 0 && bits > 1;
    /* Software gets through the first squarings of a short base at little cost. */
    if (exponent_bits <= PUBLIC_EXPONENT_BITS && mpi_get_nbits(base) < bits / 2)
        return false;
    return exponent_bits >= MIN_EXPONENT_BITS && bits >= MIN_MODULUS_BITS &&
           (uint64_t)exponent_bits * bits >= MIN_PRODUCT_OF_BITS;
}

/* NULL if the device is missing, which counts as a fallback, or slower than the CPU. */
static struct accelerator *accelerator_for_powers(void)
{
    struct accelerator *found;
    enum zpka_status status = find_accelerator(&found);

    if (status != ZPKA_OK) {
        fall_back(NULL, status);
        return NULL;
    }
    bool is_fast = found->info.lanes || found->info.mpl_digit_bits >= MIN_MPL_DIGIT_BITS;

    return is_fast || zpka_strict() ? found : NULL;
}

/* ---- Between MPIs and libzpka's numbers ---- */

struct operand {
    struct zpka_number *number;
    gcry_mpi_t value;
    mpi_size_t limbs; /* the declared length, which holds the value */
};

/* One allocation: the result, then the operands. It is secure memory if any of their MPIs is. */
struct copies {
    mpi_ptr_t space;
    mpi_size_t limbs, result_limbs;
};

static struct copies copy_in(gcry_mpi_t result, mpi_size_t result_limbs,
                             const struct operand operands[], size_t count)
{
    struct copies copies = {.limbs = result_limbs, .result_limbs = result_limbs};
    bool secure = mpi_is_secure(result);

    for (size_t i = 0; i < count; i++) {
        copies.limbs += operands[i].limbs;
        secure |= mpi_is_secure(operands[i].value);
    }
    copies.space = mpi_alloc_limb_space(copies.limbs, secure);

    mpi_ptr_t next = copies.space + result_limbs;

    for (const struct operand *operand = operands; operand < operands + count; operand++) {
        gcry_mpi_t value = operand->value;

        *operand->number = (struct zpka_number){(uint8_t *)next, operand->limbs * sizeof *next};
        for (mpi_size_t i = operand->limbs - 1; i >= 0; i--)
            *next++ = i < value->nlimbs ? swap_big_endian(value->d[i]) : 0;
    }
    return copies;
}

/* Sets `result` if the job succeeded, and wipes the copies. */
static void copy_out(gcry_mpi_t result, struct copies copies, enum zpka_status status)
{
    mpi_size_t limbs = copies.result_limbs;

    if (status == ZPKA_OK) {
        RESIZE_IF_NEEDED(result, limbs);
        for (mpi_size_t i = 0; i < limbs; i++)
            result->d[i] = swap_big_endian(copies.space[limbs - 1 - i]);
        MPN_NORMALIZE(result->d, limbs);
        result->nlimbs = limbs;
        result->sign = 0;
    }
    _gcry_mpi_free_limb_space(copies.space, copies.limbs);
}

/* The length of a secret that is below the modulus, or below its square as in RSA's CRT. */
static mpi_size_t in_moduli(gcry_mpi_t value, gcry_mpi_t modulus)
{
    return value->nlimbs ? ROUND_UP(value->nlimbs, modulus->nlimbs) : modulus->nlimbs;
}

/* An exponent that is nearly as long as the modulus counts as that long. */
static mpi_size_t secret_exponent_limbs(unsigned bits, gcry_mpi_t modulus)
{
    unsigned modulus_bits = mpi_get_nbits(modulus);

    if (bits <= modulus_bits && bits + SECRET_GRAIN_BITS > modulus_bits)
        return modulus->nlimbs;
    return ROUND_UP(bits, SECRET_GRAIN_BITS) / BITS_PER_MPI_LIMB;
}

/* ---- The hooks ---- */

int _gcry_zpka_powm(gcry_mpi_t result, gcry_mpi_t base, gcry_mpi_t exponent, gcry_mpi_t modulus)
{
    struct accelerator *accelerator =
        is_worth_sending(base, exponent, modulus) ? accelerator_for_powers() : NULL;

    if (!accelerator)
        return false;
    if (base->sign || exponent->sign || modulus->sign)
        return fall_back(accelerator, ZPKA_ERR_UNSUPPORTED);

    unsigned bits = mpi_get_nbits(exponent);
    bool is_public = bits <= PUBLIC_EXPONENT_BITS;
    struct zpka_modexp job = {.flags = is_public ? ZPKA_PUBLIC_EXPONENT : 0};
    const struct operand operands[] = {
        {&job.base, base, in_moduli(base, modulus)},
        {&job.exponent, exponent, is_public ? 1 : secret_exponent_limbs(bits, modulus)},
        {&job.modulus, modulus, modulus->nlimbs},
    };
    struct copies copies = copy_in(result, modulus->nlimbs, operands, DIM(operands));
    enum zpka_status status = zpka_modexp(accelerator->handle, &job, (uint8_t *)copies.space, NULL);

    copy_out(result, copies, status);
    return status == ZPKA_OK || fall_back(accelerator, status);
}

/* Only signature checks call this. Software shares its squarings; the fabric takes each power. */
int _gcry_zpka_mulpowm(gcry_mpi_t result, gcry_mpi_t *bases, gcry_mpi_t *exponents,
                       gcry_mpi_t modulus)
{
    bool is_worth = false, has_negative = modulus->sign;

    for (int i = 0; bases[i]; i++) {
        is_worth |= is_worth_sending(bases[i], exponents[i], modulus);
        has_negative |= bases[i]->sign || exponents[i]->sign;
    }
    struct accelerator *accelerator = is_worth ? accelerator_for_powers() : NULL;

    if (!accelerator)
        return false;
    if (has_negative)
        return fall_back(accelerator, ZPKA_ERR_UNSUPPORTED);

    gcry_mpi_t power = mpi_alloc(modulus->nlimbs);

    mpi_set_ui(result, 1);
    for (int i = 0; bases[i]; i++) {
        mpi_powm(power, bases[i], exponents[i], modulus);
        mpi_mulm(result, result, power, modulus);
    }
    mpi_free(power);
    return true;
}

static gcry_mpi_t crt_exponent(gcry_mpi_t d, gcry_mpi_t prime)
{
    gcry_mpi_t exponent = mpi_alloc_secure(d->nlimbs + 1);

    mpi_sub_ui(exponent, prime, 1);
    mpi_fdiv_r(exponent, d, exponent);
    return exponent;
}

static enum zpka_status run_rsa(struct zpka_device *handle, gcry_mpi_t result, gcry_mpi_t input,
                                gcry_mpi_t n, gcry_mpi_t e, gcry_mpi_t d, gcry_mpi_t p,
                                gcry_mpi_t q, gcry_mpi_t u)
{
    struct zpka_rsa_key key = {0};
    struct zpka_number message;
    struct operand operands[8] = {
        {&message, input, in_moduli(input, n)},
        {&key.n, n, n->nlimbs},
        {&key.e, e, e->nlimbs},
    };
    size_t count = 3;
    gcry_mpi_t dp = NULL, dq = NULL;

    if (p && q && u) {
        dp = crt_exponent(d, p);
        dq = crt_exponent(d, q);
        /* libgcrypt's u is 1/p mod q, so the primes change places. */
        operands[count++] = (struct operand){&key.p, q, q->nlimbs};
        operands[count++] = (struct operand){&key.q, p, p->nlimbs};
        operands[count++] = (struct operand){&key.dp, dq, q->nlimbs};
        operands[count++] = (struct operand){&key.dq, dp, p->nlimbs};
        operands[count++] = (struct operand){&key.qinv, u, in_moduli(u, q)};
    } else {
        operands[count++] = (struct operand){&key.d, d, in_moduli(d, n)};
    }
    struct copies copies = copy_in(result, n->nlimbs, operands, count);
    enum zpka_status status =
        zpka_rsa_private(handle, &key, message, (uint8_t *)copies.space, NULL);

    copy_out(result, copies, status);
    mpi_free(dp);
    mpi_free(dq);
    return status;
}

static bool is_positive(gcry_mpi_t value)
{
    return value->nlimbs && !value->sign;
}

/*
 * Blinding, CRT and a check as one job, which spares the CPU its slow inverse. When this declines,
 * libgcrypt's own route offers each of its powers, and those count the fallbacks. They are not
 * hardened, so in hardened mode to decline is a fallback itself.
 */
int _gcry_zpka_rsa_secret(gcry_mpi_t result, gcry_mpi_t input, gcry_mpi_t n, gcry_mpi_t e,
                          gcry_mpi_t d, gcry_mpi_t p, gcry_mpi_t q, gcry_mpi_t u)
{
    unsigned bits = mpi_get_nbits(n);
    struct accelerator *accelerator;

    if (input->sign || !is_positive(n) || !is_positive(e) || !is_positive(d))
        return false;
    if (p && q && u && !(is_positive(p) && is_positive(q) && is_positive(u)))
        return false;
    if (fips_mode() || find_accelerator(&accelerator) != ZPKA_OK || !accelerator->info.rsa_max_bits)
        return false;
    enum zpka_status status = bits < WHOLE_RSA_MIN_BITS || bits > accelerator->info.rsa_max_bits
                                  ? ZPKA_ERR_UNSUPPORTED
                                  : run_rsa(accelerator->handle, result, input, n, e, d, p, q, u);

    if (status == ZPKA_ERR_CHECK_FAILED || status == ZPKA_ERR_TIMEOUT ||
        status == ZPKA_ERR_HARDWARE || (status != ZPKA_OK && zpka_is_hardened(accelerator->handle)))
        return fall_back(accelerator, status);
    return status == ZPKA_OK;
}
