/* SPDX-License-Identifier: MIT */
/* Formulas on numbers, where * is `mont`, + is `add_mod` and - is `sub_mod`. */

#include "assembler.h"

enum {
    MAX_MULTIPLE = 64
};

static struct value parse_sum(struct assembler *as);

static struct value compute(struct assembler *as, int opcode, struct value a, struct value b)
{
    bool swap = opcode != OpSubMod && (a.number == NumberTable || a.number == NumberUpperTable);
    struct value result = new_number(as);

    check(as, swap ? b : a, 'A');
    check(as, swap ? a : b, 'B');
    emit(as, opcode, result.number, swap ? b : a, swap ? a : b);
    return result;
}

static struct value multiple(struct assembler *as, long times, struct value x)
{
    if (times < 1 || times > MAX_MULTIPLE)
        fail(as, "a constant factor must be from 1 to %d", MAX_MULTIPLE);
    if (times == 1)
        return x;
    if (times % 2)
        return compute(as, OpAddMod, multiple(as, times - 1, x), x);

    struct value half = multiple(as, times / 2, x);

    return compute(as, OpAddMod, half, half);
}

static struct value parse_operand(struct assembler *as)
{
    if (!accept_token(as, "("))
        return parse_factor(as);
    if (++as->nesting > MAX_NESTING)
        fail(as, "brackets nest too deeply");

    struct value inner = parse_sum(as);

    as->nesting--;
    expect(as, ")");
    return inner;
}

static struct value parse_product(struct assembler *as)
{
    struct value product = parse_operand(as);

    while (accept_token(as, "*")) {
        struct value factor = check(as, parse_operand(as), 'B');

        product = product.kind == CONSTANT ? multiple(as, product.number, factor)
                                           : compute(as, OpMont, product, factor);
    }
    return check(as, product, 'B');
}

static struct value parse_sum(struct assembler *as)
{
    struct value sum = token_is(peek_token(as), "-") ? zero_number : parse_product(as);
    bool plus;

    while ((plus = accept_token(as, "+")) || accept_token(as, "-"))
        sum = compute(as, plus ? OpAddMod : OpSubMod, sum, parse_product(as));
    return sum;
}

void parse_formula(struct assembler *as, struct value result)
{
    size_t start = as->words;
    struct value value = parse_sum(as);

    if (as->words == start)
        emit(as, OpAdd, result.number, zero_number, value);
    else
        as->code[as->words - 1].d = result.number;
}
