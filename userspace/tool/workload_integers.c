/* SPDX-License-Identifier: MIT */
/* Exponentiations and RSA. */
#include "workload_source.h"

#define RSA_E 65537

/* Makes a prime with its top two bits set, so that the lengths of two add up, and 1/e mod p - 1. */
static void make_prime(BIGNUM *prime, BIGNUM *exponent, int bits, const BIGNUM *e, BN_CTX *context)
{
    BIGNUM *order = temporary(context);

    do {
        CHECK(BN_generate_prime_ex2(prime, bits, 0, NULL, NULL, NULL, context));
    } while (BN_mod_word(prime, RSA_E) == 1);
    CHECK(BN_sub(order, prime, BN_value_one()));
    CHECK(BN_mod_inverse(exponent, e, order, context));
}

/* OpenSSL's own generator refuses small sizes and rounds odd ones down. */
static struct zpka_rsa_key make_key(struct workload *workload, uint32_t bits)
{
    BN_CTX *context = workload->context;
    BIGNUM *n = temporary(context), *e = temporary(context), *qinv = temporary(context);
    BIGNUM *p = temporary(context), *dp = temporary(context);
    BIGNUM *q = temporary(context), *dq = temporary(context);
    uint32_t q_bits = bits / 2, p_bits = bits - q_bits;

    CHECK(BN_set_word(e, RSA_E));
    make_prime(p, dp, p_bits, e, context);
    do {
        make_prime(q, dq, q_bits, e, context);
    } while (BN_cmp(p, q) == 0);
    CHECK(BN_mul(n, p, q, context));
    CHECK(BN_mod_inverse(qinv, q, p, context));

    return (struct zpka_rsa_key){
        .n = to_number(workload, n, bits),
        .e = to_number(workload, e, BN_num_bits(e)),
        .p = to_number(workload, p, p_bits),
        .q = to_number(workload, q, q_bits),
        .dp = to_number(workload, dp, p_bits),
        .dq = to_number(workload, dq, q_bits),
        .qinv = to_number(workload, qinv, p_bits),
    };
}

/* OpenSSL's private key length in the smallest RFC 7919 group of at least this size. */
static uint32_t ffdh_exponent_bits(uint32_t bits)
{
    return bits <= 2048 ? 225 : bits <= 3072 ? 275 : bits <= 4096 ? 325 : bits <= 6144 ? 375 : 400;
}

/* The device treats all odd moduli of a length alike, so only private keys need primes. */
void make_integer_job(struct workload *workload, struct job *job)
{
    enum operation_kind kind = workload->operation.kind;
    uint32_t bits = workload->operation.bits;
    BN_CTX *context = workload->context;

    if (kind == RSA_PRIVATE && (!workload->rsa_key.n.length || workload->operation.cold))
        workload->rsa_key = make_key(workload, bits);
    job->rsa_key = workload->rsa_key;
    BIGNUM *base = temporary(context), *exponent = temporary(context), *power = temporary(context);
    BIGNUM *modulus = from_number(workload->rsa_key.n, context);

    if (kind != RSA_PRIVATE)
        CHECK(BN_rand(modulus, bits, BN_RAND_TOP_ONE, BN_RAND_BOTTOM_ODD));
    if (kind == RSA_PRIVATE || kind == RSA_VERIFY)
        CHECK(BN_set_word(exponent, RSA_E));
    else
        CHECK(BN_rand(exponent, kind == FFDH ? ffdh_exponent_bits(bits) : bits, BN_RAND_TOP_ONE,
                      BN_RAND_BOTTOM_ANY));
    CHECK(BN_rand_range(base, modulus));
    CHECK(BN_mod_exp(power, base, exponent, modulus, context));

    /* The private operation undoes the public one. */
    job->expected = to_number(workload, kind == RSA_PRIVATE ? base : power, bits);
    job->modexp = (struct zpka_modexp){
        .base = to_number(workload, kind == RSA_PRIVATE ? power : base, bits),
        .exponent = to_number(workload, exponent, BN_num_bits(exponent)),
        .modulus = to_number(workload, modulus, bits),
        .unit = workload->operation.unit,
        .flags = workload->operation.algorithm | (kind == RSA_VERIFY ? ZPKA_PUBLIC_EXPONENT : 0),
    };
}
