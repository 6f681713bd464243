/* SPDX-License-Identifier: MIT */
/* Hex as people paste it. Digits may be secret: none picks a branch or reaches a message. */
#ifndef HEX_H
#define HEX_H

#include <stdint.h>

#include "lines.h"

/* Takes the next blank-separated field off the front of `rest`. False if there is none. */
bool next_field(struct text *rest, struct text *field);

#define HEX_PROBLEM_BYTES 80

/*
 * Decodes a field into `bytes`, which has room for field.length, keeping leading zeros. Returns
 * the number of bytes, or 0 with the cause in `problem`.
 */
size_t decode_hex(struct text field, bool whole_bytes, uint8_t *bytes,
                  char problem[HEX_PROBLEM_BYTES]);

/* These print in lower case: a number without its leading zeros, and a string with them. */
void print_number(const uint8_t *bytes, size_t length);
void print_string(const uint8_t *bytes, size_t length);

#endif
