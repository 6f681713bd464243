/* SPDX-License-Identifier: MIT */
/* A user program's inputs, outputs and other integers, and their lengths. */

#include <string.h>

#include "assembler.h"

enum {
    MAX_LENGTH_BITS = 16384,
    MAX_LENGTH_MULTIPLE = 64,
};

const char *const direction_words[] = {
    [INPUT] = "input", [OUTPUT] = "output", [INTERNAL] = "integer"};

long entry_address(size_t integer)
{
    return USER_ORIGIN + INTEGER_LIST_WORD + FIELDS_AN_ENTRY * (long)integer;
}

/* A term is a product of constants, and at most one integer for its length. */
static void parse_length_term(struct assembler *as, struct integer *integer)
{
    long times = 1, other = -1;

    do {
        struct value factor = parse_factor(as);

        if (factor.kind == INTEGER && other < 0)
            other = factor.number;
        else if (factor.kind == CONSTANT && factor.number > 0)
            times *= factor.number;
        else
            fail(as, "expected a length in bits, such as 256, n or 2 * n + 1");
        if (times > MAX_LENGTH_BITS)
            break;
    } while (accept_token(as, "*"));

    times += other < 0 ? integer->bits : integer->multiples[other];
    if (other < 0 && times > MAX_LENGTH_BITS)
        fail(as, "an integer has at most %d bits", MAX_LENGTH_BITS);
    if (other >= 0 && times > MAX_LENGTH_MULTIPLE)
        fail(as, "a length takes another at most %d times", MAX_LENGTH_MULTIPLE);
    if (other < 0)
        integer->bits = (uint16_t)times;
    else
        integer->multiples[other] = (uint8_t)times;
}

static void parse_length(struct assembler *as, struct integer *integer)
{
    if (!accept_token(as, ":"))
        fail(as, "'%s' needs a length in bits, as in '%s: 256'", integer->name, integer->name);
    do
        parse_length_term(as, integer);
    while (accept_token(as, "+"));
}

static size_t count_outputs(const struct user_program *program)
{
    size_t count = 0;

    for (size_t i = 0; i < program->integer_count; i++)
        count += program->integers[i].direction == OUTPUT;
    return count;
}

static void parse_integer(struct assembler *as, enum direction direction)
{
    struct user_program *program = as->user;
    struct token name = expect_name(as);

    if (program->integer_count == MAX_INTEGERS)
        fail(as, "more than %d inputs, outputs and integers", MAX_INTEGERS);
    if (direction == OUTPUT && count_outputs(program) == MAX_OUTPUTS)
        fail(as, "more than %d outputs", MAX_OUTPUTS);

    struct integer *integer = &program->integers[program->integer_count];

    memcpy(integer->name, name.text, name.length);
    integer->direction = direction;
    if (direction != INPUT)
        parse_length(as, integer);
    else if (token_is(peek_token(as), ":"))
        fail(as, "an input is as long as the caller makes it");
    define(as, name, (struct value){.kind = INTEGER, .number = (long)program->integer_count++});
}

bool parse_integers(struct assembler *as)
{
    for (enum direction direction = INPUT; as->user && direction <= INTERNAL; direction++) {
        if (!accept_token(as, direction_words[direction]))
            continue;
        do
            parse_integer(as, direction);
        while (accept_token(as, ","));
        return true;
    }
    return false;
}
