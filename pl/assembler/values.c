/* SPDX-License-Identifier: MIT */
/* Names, and expressions of constants. */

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

static enum audience reader(const struct assembler *as)
{
    return as->at.in_library ? LIBRARY : PROGRAM;
}

static const struct symbol *find(struct assembler *as, enum audience audience, struct token name,
                                 size_t from)
{
    spend(as, as->symbol_count - from);
    for (size_t i = as->symbol_count; i-- > from;) {
        const struct symbol *symbol = &as->symbols[i];

        if ((symbol->audience == audience || symbol->audience == EVERYONE) &&
            symbol->name.length == name.length &&
            memcmp(symbol->name.text, name.text, name.length) == 0)
            return symbol;
    }
    return NULL;
}

void define_for(struct assembler *as, enum audience audience, struct token name, struct value value)
{
    if (find(as, audience, name, as->scope))
        fail(as, "'%.*s' is already defined", (int)name.length, name.text);
    if (as->symbol_count == MAX_SYMBOLS)
        fail(as, "more than %d names", MAX_SYMBOLS);
    as->symbols[as->symbol_count++] = (struct symbol){name, value, audience};
}

/* Whether a statement or a condition that starts with this word has a meaning of its own. */
static bool is_reserved(struct token name)
{
    static const char *const keywords[] = {
        "alias",  "const",  "else",   "end",      "if",    "let",        "nonzero_result",
        "number", "repeat", "scalar", "schedule", "while", "zero_result"};

    for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++) {
        if (token_is(name, keywords[i]))
            return true;
    }
    return is_instruction(name);
}

void define(struct assembler *as, struct token name, struct value value)
{
    if (is_reserved(name))
        fail(as, "'%.*s' is a word of the language, and cannot be a name", (int)name.length,
             name.text);
    define_for(as, reader(as), name, value);
}

struct value look_up(struct assembler *as, struct token name)
{
    const struct symbol *symbol = find(as, reader(as), name, 0);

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

/* In the standard library, `@x` is the address of an integer's entry. */
static struct value parse_entry_address(struct assembler *as)
{
    struct value value = look_up(as, expect_name(as));

    if (value.kind != INTEGER)
        fail(as, "expected an input, an output or an integer");
    return constant(entry_address((size_t)value.number));
}

struct value parse_factor(struct assembler *as)
{
    if (as->at.in_library && accept_token(as, "@"))
        return parse_entry_address(as);
    if (accept_token(as, "(")) {
        if (++as->nesting > MAX_NESTING)
            fail(as, "brackets nest too deeply");
        struct value inner = parse_value(as);

        as->nesting--;
        expect(as, ")");
        return inner;
    }
    if (!is_digit(*peek_token(as).text))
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

    while ((times = accept_token(as, "*")) || accept_token(as, "/")) {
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

    while (sum.kind == CONSTANT && ((plus = accept_token(as, "+")) || accept_token(as, "-"))) {
        long term = as_constant(as, parse_term(as));

        sum = checked_constant(as, sum.number + (plus ? term : -term));
    }
    return sum;
}

long parse_constant(struct assembler *as)
{
    return as_constant(as, parse_value(as));
}
