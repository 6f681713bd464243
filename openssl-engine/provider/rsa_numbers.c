// SPDX-License-Identifier: MIT

#include "rsa_numbers.h"

#include "primes.h"

/* p and q must differ within their top hundred bits. */
#define DISTANCE_BITS 100

/* The stage that OpenSSL's callbacks know as "a prime is accepted". */
#define STAGE_ACCEPTED 3

enum {
    N,
    E,
    D,
    P,
    Q,
    DP,
    DQ,
    QINV,
    NUMBERS
};

/* Constant time for every function that takes it. */
static BIGNUM *temporary(BN_CTX *ctx)
{
    BIGNUM *value = BN_CTX_get(ctx);

    if (value)
        BN_set_flags(value, BN_FLG_CONSTTIME);
    return value;
}

/* A prime for which e has an inverse modulo `less_one`. */
static bool find_factor(BIGNUM *prime, BIGNUM *less_one, int bits, const BIGNUM *e, BN_CTX *ctx,
                        BN_GENCB *progress)
{
    BN_CTX_start(ctx);
    BIGNUM *common = temporary(ctx);
    bool ok;

    do
        ok = common && find_prime(prime, bits, ctx, progress) &&
             BN_sub(less_one, prime, BN_value_one()) && BN_gcd(common, less_one, e, ctx);
    while (ok && !BN_is_one(common));
    BN_CTX_end(ctx);
    return ok;
}

/* Leaves `sound` false for the rare key that must be thrown away. */
static bool attempt(BIGNUM *key[], int half, bool *sound, BN_CTX *ctx, BN_GENCB *progress)
{
    BN_CTX_start(ctx);
    BIGNUM *p1 = temporary(ctx), *q1 = temporary(ctx), *distance = temporary(ctx);
    BIGNUM *common = temporary(ctx), *product = temporary(ctx), *lcm = temporary(ctx);

    bool ok = lcm && find_factor(key[P], p1, half, key[E], ctx, progress) &&
              BN_GENCB_call(progress, STAGE_ACCEPTED, 0) &&
              find_factor(key[Q], q1, half, key[E], ctx, progress) &&
              BN_GENCB_call(progress, STAGE_ACCEPTED, 1) && BN_sub(distance, key[P], key[Q]) &&
              BN_gcd(common, p1, q1, ctx) && BN_mul(product, p1, q1, ctx) &&
              BN_div(lcm, NULL, product, common, ctx) && BN_mod_inverse(key[D], key[E], lcm, ctx) &&
              BN_mod(key[DP], key[D], p1, ctx) && BN_mod(key[DQ], key[D], q1, ctx) &&
              BN_mod_inverse(key[QINV], key[Q], key[P], ctx) && BN_mul(key[N], key[P], key[Q], ctx);

    *sound = ok && BN_num_bits(distance) > half - DISTANCE_BITS + 1 && BN_num_bits(key[D]) > half;
    BN_CTX_end(ctx);
    return ok;
}

bool rsa_generate_numbers(RSA *key, int bits, const BIGNUM *e, BN_CTX *ctx, BN_GENCB *progress)
{
    BIGNUM *numbers[NUMBERS] = {[N] = BN_new(), [E] = BN_dup(e)};
    bool ok = numbers[N] && numbers[E], sound = false;

    for (int i = D; ok && i < NUMBERS; i++) {
        numbers[i] = BN_secure_new();
        ok = numbers[i];
        if (ok)
            BN_set_flags(numbers[i], BN_FLG_CONSTTIME);
    }
    while (ok && !sound)
        ok = attempt(numbers, bits / 2, &sound, ctx, progress);

    /* These fail only for a missing number. */
    if (ok)
        return RSA_set0_key(key, numbers[N], numbers[E], numbers[D]) &&
               RSA_set0_factors(key, numbers[P], numbers[Q]) &&
               RSA_set0_crt_params(key, numbers[DP], numbers[DQ], numbers[QINV]);
    for (int i = 0; i < NUMBERS; i++)
        BN_clear_free(numbers[i]);
    return false;
}
