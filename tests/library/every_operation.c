/* SPDX-License-Identifier: MIT */
/*
 * Runs each operation, blocking and queued, with its secrets undefined for Valgrind and each buffer
 * of its exact size for ASan. With the argument "leak" it also declares a secret exponent public.
 */
#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <valgrind/memcheck.h>
#include <zpka.h>

#define MAX_BUFFERS 512

static struct zpka_device *device;
static void *buffers[MAX_BUFFERS];
static size_t buffer_count;

static uint8_t *allocate(size_t length)
{
    assert(buffer_count < MAX_BUFFERS);
    return buffers[buffer_count++] = malloc(length);
}

static struct zpka_number hex(const char *digits)
{
    size_t length = strlen(digits) / 2;
    uint8_t *bytes = allocate(length);

    for (size_t i = 0; i < length; i++)
        bytes[i] = strtoul((char[]){digits[2 * i], digits[2 * i + 1], 0}, NULL, 16);
    return (struct zpka_number){bytes, length};
}

static struct zpka_number secret(const char *digits)
{
    struct zpka_number number = hex(digits);

    VALGRIND_MAKE_MEM_UNDEFINED(number.bytes, number.length);
    return number;
}

/* A prime's length is public, and so is its being odd. */
static struct zpka_number secret_prime(const char *digits)
{
    struct zpka_number number = hex(digits);

    VALGRIND_MAKE_MEM_UNDEFINED(number.bytes + 1, number.length - 2);
    return number;
}

/* Each job is run twice, and both results are checked here. */
static void check(uint8_t *blocking, uint8_t *queued, const char *expected)
{
    struct zpka_number answer = hex(expected);
    struct zpka_completion done;

    assert(zpka_collect(device, true, &done) == ZPKA_OK && done.status == ZPKA_OK);
    for (int i = 0; i < 2; i++) {
        uint8_t *result = i ? queued : blocking, undefined = 0xff;

        /* Else the secrets never got through, and Valgrind has watched nothing. */
        assert(!answer.length || !VALGRIND_GET_VBITS(result, &undefined, 1) || undefined);
        VALGRIND_MAKE_MEM_DEFINED(result, answer.length);
        assert(memcmp(result, answer.bytes, answer.length) == 0);
    }
}

static void exponentiate(uint32_t flags)
{
    struct zpka_modexp job = {secret(MESSAGE), secret(D), hex(N), ZPKA_UNIT_ANY, flags};
    uint8_t *blocking = allocate(job.modulus.length), *queued = allocate(job.modulus.length);

    assert(zpka_submit_modexp(device, &job, queued, NULL) == ZPKA_OK);
    assert(zpka_modexp(device, &job, blocking, NULL) == ZPKA_OK);
    check(blocking, queued, RSA_SIGNATURE);
}

static void decrypt(struct zpka_rsa_key key)
{
    key.n = hex(N);
    key.e = hex(E);
    uint8_t *blocking = allocate(key.n.length), *queued = allocate(key.n.length);

    assert(zpka_submit_rsa_private(device, &key, secret(MESSAGE), queued, NULL) == ZPKA_OK);
    assert(zpka_rsa_private(device, &key, secret(MESSAGE), blocking, NULL) == ZPKA_OK);
    check(blocking, queued, RSA_SIGNATURE);
}

/* There is one job more than there are pairs of lanes, so the driver compares the keys. */
static void decrypt_on_a_kept_key(struct zpka_rsa_key key)
{
    struct zpka_completion done[3];

    key.n = hex(N);
    key.e = hex(E);
    for (int i = 0; i < 3; i++)
        assert(zpka_submit_rsa_private(device, &key, secret(MESSAGE), allocate(key.n.length),
                                       NULL) == ZPKA_OK);
    for (int i = 0; i < 3; i++)
        assert(zpka_collect(device, true, &done[i]) == ZPKA_OK && done[i].status == ZPKA_OK);
    assert(done[2].cycles < done[0].cycles);
}

static struct zpka_rsa_key crt_values(void)
{
    return (struct zpka_rsa_key){
        .p = secret_prime(P), secret_prime(Q), secret(DP), secret(DQ), secret(QINV)};
}

static void on_curve(struct zpka_ec job, const char *expected)
{
    job.curve = zpka_named_curve(CURVE);
    size_t length = zpka_ec_result_length(&job);
    uint8_t *blocking = allocate(length), *queued = allocate(length);

    assert(zpka_submit_ec(device, &job, queued, NULL) == ZPKA_OK);
    assert(zpka_ec(device, &job, blocking, NULL) == ZPKA_OK);
    check(blocking, queued, expected);
}

static void what_hardening_changes(void)
{
    decrypt((struct zpka_rsa_key){.d = secret(D)});
    decrypt(crt_values());
    on_curve((struct zpka_ec){ZPKA_ECDSA_SIGN, .scalar = secret(KEY), .digest = secret(DIGEST),
                              .nonce = secret(NONCE)},
             R S);
}

int main(int argc, char **argv)
{
    assert(zpka_open(NULL, &device) == ZPKA_OK);
    if (argc > 1 && strcmp(argv[1], "leak") == 0) {
        exponentiate(ZPKA_PUBLIC_EXPONENT);
    } else {
        exponentiate(0);
        exponentiate(ZPKA_ALGORITHM_MPL);
        exponentiate(ZPKA_ALGORITHM_BFR);
        on_curve((struct zpka_ec){ZPKA_EC_PUBLIC_KEY, .scalar = secret(KEY)}, X Y);
        on_curve((struct zpka_ec){ZPKA_EC_MULTIPLY, .scalar = secret(NONCE), secret(X), secret(Y)},
                 SHARED_X SHARED_Y);
        on_curve((struct zpka_ec){ZPKA_ECDH, .scalar = secret(NONCE), hex(X), hex(Y)}, SHARED_X);
        on_curve((struct zpka_ec){ZPKA_ECDSA_VERIFY, .x = hex(X), hex(Y), hex(DIGEST), .r = hex(R),
                                  hex(S)},
                 "");
        on_curve((struct zpka_ec){ZPKA_X25519, .scalar = secret(X25519_KEY), hex(X25519_PEER)},
                 X25519_SHARED);
        decrypt_on_a_kept_key(crt_values());
        what_hardening_changes();
        assert(zpka_harden(device) == ZPKA_OK);
        what_hardening_changes();
    }
    zpka_close(device);
    while (buffer_count)
        free(buffers[--buffer_count]);
    return 0;
}
