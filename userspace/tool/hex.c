/* SPDX-License-Identifier: MIT */
#include "hex.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "tool.h"

static void advance(struct text *text, size_t count)
{
    text->start += count;
    text->length -= count;
}

/* The length of the blank that starts `text`, or 0. */
static size_t blank_length(struct text text)
{
    /* Web pages and editors add the last three: no-break and zero-width spaces, and the BOM. */
    static const char *const blanks[] = {" ", "\t", "\r", "\n", "\u00a0", "\u200b", "\ufeff"};

    /* Nearly every character is one of these, and need not be held against each blank. */
    if (text.length > 0 && *text.start > ' ' && *text.start <= '~')
        return 0;
    for (size_t i = 0; i < ARRAY_SIZE(blanks); i++) {
        size_t length = strlen(blanks[i]);

        if (length <= text.length && memcmp(text.start, blanks[i], length) == 0)
            return length;
    }
    return 0;
}

bool next_field(struct text *rest, struct text *field)
{
    size_t blank;

    while ((blank = blank_length(*rest)) > 0)
        advance(rest, blank);
    field->start = rest->start;
    while (rest->length > 0 && blank_length(*rest) == 0)
        advance(rest, 1);
    field->length = rest->start - field->start;
    return field->length > 0;
}

/* All ones if low <= value <= high, else 0. */
static int mask_in_range(int value, int low, int high)
{
    return ((low - 1 - value) & (value - high - 1)) >> 8;
}

/* A digit's value, or -1. */
static int digit_value(unsigned char character)
{
    int lower = character | 0x20;
    int decimal = mask_in_range(character, '0', '9');
    int letter = mask_in_range(lower, 'a', 'f');

    return (decimal & (character - '0')) | (letter & (lower - 'a' + 10)) | ~(decimal | letter);
}

/* OpenSSL prints numbers as 00:c3:5f. */
static bool is_byte_separator(struct text digits, size_t index)
{
    return digits.start[index] == ':' && index % 3 == 2 && digits.length % 3 == 2;
}

size_t decode_hex(struct text field, bool whole_bytes, uint8_t *bytes,
                  char problem[HEX_PROBLEM_BYTES])
{
    struct text digits = field;
    size_t count = 0;

    if (field.length >= 2 && (field.start[1] | 0x20) == 'x' && field.start[0] == '0')
        advance(&digits, 2);
    for (size_t i = 0; i < digits.length; i++) {
        unsigned char character = digits.start[i];

        if (digit_value(character) >= 0) {
            count++;
        } else if (!is_byte_separator(digits, i)) {
            snprintf(problem, HEX_PROBLEM_BYTES,
                     isgraph(character) ? "'%c' at character %zu is not a hex digit"
                                        : "byte 0x%02x at character %zu is not a hex digit",
                     character, field.length - digits.length + i + 1);
            return 0;
        }
    }
    if (count == 0) {
        snprintf(problem, HEX_PROBLEM_BYTES, "no hex digits");
        return 0;
    }
    if (count < digits.length && count != (digits.length + 1) / 3 * 2) {
        snprintf(problem, HEX_PROBLEM_BYTES, "a colon is missing between two bytes");
        return 0;
    }
    if (whole_bytes && count % 2) {
        snprintf(problem, HEX_PROBLEM_BYTES,
                 "%zu hex digits are not whole bytes; keep the leading zeros", count);
        return 0;
    }
    size_t length = (count + 1) / 2, nibble = count % 2;

    memset(bytes, 0, length);
    for (size_t i = 0; i < digits.length; i++)
        if (digits.start[i] != ':') {
            bytes[nibble / 2] = bytes[nibble / 2] << 4 | digit_value(digits.start[i]);
            nibble++;
        }
    return length;
}

static void print_digits(const uint8_t *bytes, size_t length, bool started)
{
    for (size_t i = 0; i < 2 * length; i++) {
        int value = bytes[i / 2] >> (i % 2 ? 0 : 4) & 15;

        if (!started)
            started = value != 0 || i == 2 * length - 1;
        if (started)
            putchar('0' + value + (mask_in_range(value, 10, 15) & ('a' - '0' - 10)));
    }
}

void print_number(const uint8_t *bytes, size_t length)
{
    print_digits(bytes, length, false);
}

void print_string(const uint8_t *bytes, size_t length)
{
    print_digits(bytes, length, true);
}
