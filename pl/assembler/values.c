/* SPDX-License-Identifier: MIT */
/* Names, and expressions of constants. */

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "assembler.h"

/* Far above any use, and low enough that a product cannot overflow. */
enum {
    MAX_CONSTANT = 32767
};

struct value constant(long number)
{
    return (struct value){.kind = CONSTANT, .number = number};
}

static const struct symbol *find(const struct assembler *as, struct token name, size_t from)
{
    for (size_t i = as->symbol_count; i-- > from;) {
        struct token other = as->symbols[i].name;

        if (other.length == name.length && memcmp(other.text, name.text, name.length) == 0)
            return &as->symbols[i];
    }
    return NULL;
}

void define(struct assembler *as, struct token name, struct value value)
{
    if (find(as, name, as->scope))
        fail(as, "'%.*s' is already defined", (int)name.length, name.text);
    if (as->symbol_count == MAX_SYMBOLS)
        fail(as, "more than %d names", MAX_SYMBOLS);
    as->symbols[as->symbol_count++] = (struct symbol){name, value};
}

struct value look_up(struct assembler *as, struct token name)
{
    const struct symbol *symbol = find(as, name, 0);

    if (!symbol)
        fail(as, "'%.*s' is not defined", (int)name.length, name.text);
    return symbol->value;
}

static struct value checked_constant(struct assembler *as, long number)
{
    if (number > MAX_CONSTANT || number < -MAX_CONSTANT)
        fail(as, "a constant must be within %d of zero", MAX_CONSTANT);
    return constant(number);
}

static long as_constant(struct assembler *as, struct value value)
{
    if (value.kind != CONSTANT)
        fail(as, "expected a constant");
    return value.number;
}

struct value parse_factor(struct assembler *as)
{
    if (accept(as, "(")) {
        if (++as->nesting > MAX_NESTING)
            fail(as, "brackets nest too deeply");
        struct value inner = parse_value(as);

        as->nesting--;
        expect(as, ")");
        return inner;
    }
    if (!isdigit((unsigned char)*peek_token(as).text))
        return look_up(as, expect_name(as));

    struct token digits = take_token(as);
    char *end;
    long number = strtol(digits.text, &end, 10);

    if (end != digits.text + digits.length)
        fail(as, "'%.*s' is not a decimal number", (int)digits.length, digits.text);
    return checked_constant(as, number);
}

struct value parse_term(struct assembler *as)
{
    struct value term = parse_factor(as);
    bool times;

    while ((times = accept(as, "*")) || accept(as, "/")) {
        long left = as_constant(as, term), right = as_constant(as, parse_factor(as));

        if (!times && right == 0)
            fail(as, "division by zero");
        term = checked_constant(as, times ? left * right : left / right);
    }
    return term;
}

/* A name, or a constant expression. A sign after anything else is left for the caller. */
struct value parse_value(struct assembler *as)
{
    struct value sum = parse_term(as);
    bool plus;

    while (sum.kind == CONSTANT && ((plus = accept(as, "+")) || accept(as, "-"))) {
        long term = as_constant(as, parse_term(as));

        sum = checked_constant(as, sum.number + (plus ? term : -term));
    }
    return sum;
}

long parse_constant(struct assembler *as)
{
    return as_constant(as, parse_value(as));
}
