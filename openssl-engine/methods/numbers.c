// SPDX-License-Identifier: MIT

#include "numbers.h"

#include <limits.h>

#include <openssl/crypto.h>

#define WORD_BYTES sizeof(uint64_t)

size_t exact_length(const BIGNUM *value)
{
    return BN_is_zero(value) ? 1 : (size_t)BN_num_bytes(value);
}

static bool copy(struct zpka_number *number, const BIGNUM *value, size_t length)
{
    uint8_t *bytes = OPENSSL_malloc(length);
    *number = (struct zpka_number){bytes, length};
    return bytes && BN_bn2binpad(value, bytes, (int)length) >= 0;
}

/* Measuring a secret takes half as long as copying it, so only one that did not fit is measured. */
bool number_from_bignum(struct zpka_number *number, const BIGNUM *value, size_t length)
{
    bool copied = copy(number, value, length);

    if (copied || !number->bytes)
        return copied;
    number_free(*number);
    return copy(number, value, (exact_length(value) + WORD_BYTES - 1) / WORD_BYTES * WORD_BYTES);
}

void number_free(struct zpka_number number)
{
    OPENSSL_clear_free((uint8_t *)number.bytes, number.length);
}

/*
 * BN_bin2bn skips leading zeros, in a time that would show them in a shared secret. So a result
 * lies behind a byte of 1, which is cleared again in the BIGNUM.
 */
uint8_t *result_new(size_t length)
{
    uint8_t *guard = OPENSSL_malloc(length + 1);
    if (!guard)
        return NULL;
    *guard = 1;
    return guard + 1;
}

bool result_to_bignum(BIGNUM *value, const uint8_t *result, size_t length)
{
    return BN_bin2bn(result - 1, (int)length + 1, value) &&
           BN_clear_bit(value, (int)length * CHAR_BIT);
}

void result_free(uint8_t *result, size_t length)
{
    if (result)
        OPENSSL_clear_free(result - 1, length + 1);
}
