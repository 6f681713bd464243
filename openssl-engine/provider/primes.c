// SPDX-License-Identifier: MIT

#include "primes.h"

#include "../methods/numbers.h"
#include "../methods/power.h"

/*
 * Rounds of Miller and Rabin's test, more than FIPS 186-5 asks for at any of these lengths. One
 * more runs on the CPU, so that a faulty device cannot pass a composite off as a prime.
 */
#define DEVICE_ROUNDS 8

/* Past this, a division costs the board more than the tests that it saves. */
#define SIEVE_LIMIT 1024

/* The stages that OpenSSL's callbacks know. */
enum {
    STAGE_CANDIDATE,
    STAGE_ROUND
};

enum verdict {
    COMPOSITE,
    PROBABLY_PRIME,
    TEST_FAILED
};

struct sieve {
    uint16_t primes[SIEVE_LIMIT / 2];
    size_t count;
};

static void fill_sieve(struct sieve *sieve)
{
    sieve->count = 0;
    for (uint16_t odd = 3; odd < SIEVE_LIMIT; odd += 2) {
        size_t i = 0;

        while (i < sieve->count && odd % sieve->primes[i])
            i++;
        if (i == sieve->count)
            sieve->primes[sieve->count++] = odd;
    }
}

/* One long division serves all the primes whose product fits a word. */
static bool has_small_factor(const BIGNUM *candidate, const struct sieve *sieve)
{
    for (size_t next = 0; next < sieve->count;) {
        uint32_t product = 1;
        size_t first = next;

        while (next < sieve->count && (uint64_t)product * sieve->primes[next] <= UINT32_MAX)
            product *= sieve->primes[next++];

        BN_ULONG remainder = BN_mod_word(candidate, product);
        for (size_t i = first; i < next; i++)
            if (remainder % sieve->primes[i] == 0)
                return true;
    }
    return false;
}

/* For a candidate of the form 4k + 3 a round is one power, which must be 1 or -1. */
static enum verdict test_round(const BIGNUM *candidate, bool on_cpu, BN_CTX *ctx)
{
    BN_CTX_start(ctx);
    BIGNUM *half = BN_CTX_get(ctx), *base = BN_CTX_get(ctx), *result = BN_CTX_get(ctx);
    const struct power power = {
        .base = base,
        .exponent = half,
        .modulus = candidate,
        .secret_length = exact_length(candidate),
        .ctx = ctx,
    };
    enum verdict verdict = TEST_FAILED;

    /* A base and its negative give the same verdict, so the lower half holds them all. */
    if (result && BN_rshift1(half, candidate) && BN_priv_rand_range_ex(base, half, 0, ctx) &&
        BN_add_word(base, 2) &&
        (on_cpu ? power_in_software(result, &power) : power_anywhere(result, &power)) &&
        BN_add_word(result, 1))
        verdict = BN_is_word(result, 2) | !BN_cmp(result, candidate) ? PROBABLY_PRIME : COMPOSITE;
    BN_CTX_end(ctx);
    return verdict;
}

static enum verdict test(const BIGNUM *candidate, BN_CTX *ctx, BN_GENCB *progress)
{
    enum verdict verdict = PROBABLY_PRIME;

    for (int round = 0; round <= DEVICE_ROUNDS && verdict == PROBABLY_PRIME; round++) {
        verdict = test_round(candidate, round == DEVICE_ROUNDS, ctx);
        if (verdict == PROBABLY_PRIME && !BN_GENCB_call(progress, STAGE_ROUND, round))
            verdict = TEST_FAILED;
    }
    return verdict;
}

/* Each candidate is drawn afresh, so the time spent on the rejected says nothing of the last. */
bool find_prime(BIGNUM *prime, int bits, BN_CTX *ctx, BN_GENCB *progress)
{
    enum verdict verdict = COMPOSITE;
    struct sieve sieve;

    fill_sieve(&sieve);
    for (int tested = 0; verdict == COMPOSITE;) {
        if (!BN_priv_rand_ex(prime, bits, BN_RAND_TOP_TWO, BN_RAND_BOTTOM_ODD, 0, ctx) ||
            !BN_set_bit(prime, 1))
            return false;
        if (has_small_factor(prime, &sieve))
            continue;
        if (!BN_GENCB_call(progress, STAGE_CANDIDATE, tested++))
            return false;
        verdict = test(prime, ctx, progress);
    }
    return verdict == PROBABLY_PRIME;
}
