/* SPDX-License-Identifier: MIT */
/* Statements that become instructions. */

#include <string.h>

#include "assembler.h"

enum {
    OPCODE_SHIFT = 28,
    D_SHIFT = 17,
    A_SHIFT = 11,
    IMMEDIATE_SHIFT = 10
};

/*
 * Letters say what a result or an argument is, and in which field it goes:
 *   D  a number to write       A  a number, but not the table     B  a number
 *   d  a scalar to write       a  a scalar                        b  a scalar or a constant
 *   +  `a + b`, or one of them
 *   *  `A, B`, for a product that goes first
 *   s, t  like a and b, but for a `seek` that goes first
 */
static const struct form {
    const char *name;
    int opcode;
    char result;
    const char *arguments;
} forms[] = {
    {"mont", OpMont, 'D', "AB"},
    {"mont_second", OpMontSecond, 'D', "AB"},
    {"mont_add", OpAddMod, 'D', "*B"},
    {"add", OpAdd, 'D', "AB"},
    {"sub", OpSub, 'D', "AB"},
    {"add_mod", OpAddMod, 'D', "AB"},
    {"sub_mod", OpSubMod, 'D', "AB"},
    {"halve", OpHalve, 'D', "A"},
    {"select", OpSelect, 'D', "AB"},
    {"select_changed", OpSelectChanged, 'D', "AB"},
    {"power_of_two", OpPowerOfTwo, 'D', "b"},
    {"load", OpLoad, 'D', "st"},
    {"store", OpStore, 0, "Bst"},
    {"fetch", OpFetch, 'd', "+"},
    {"peek", OpPeek, 'd', "ab"},
    {"scan", OpScan, 0, "ab"},
    {"set_index", OpSetIndex, 0, "b"},
    {"size", OpSize, 0, "ab"},
    {"sync", OpSync, 0, ""},
    {"seek", OpSeek, 0, "ab"},
    {"release", OpRelease, 0, "ab"},
    {"finish", OpRelease, 0, "st"},
    {"fail", OpFail, 0, "b"},
};

uint64_t encode(struct instruction instruction)
{
    return (uint64_t)instruction.opcode << OPCODE_SHIFT | (uint64_t)instruction.d << D_SHIFT |
           (uint64_t)instruction.a.number << A_SHIFT |
           (uint64_t)(instruction.b.kind == CONSTANT) << IMMEDIATE_SHIFT |
           (uint64_t)instruction.b.number;
}

static void expect_room(struct assembler *as)
{
    /* A user's program has only to fit once it is linked. */
    size_t limit = as->own ? OWN_CODE_WORDS : CODE_WORDS;

    if (as->words == (as->user ? CODE_WORDS : limit))
        fail(as, "more than %zu instructions", limit - ENTRY_WORDS);
}

size_t emit(struct assembler *as, int opcode, long d, struct value a, struct value b)
{
    expect_room(as);
    if (b.kind == CONSTANT && (b.number < 0 || b.number > MAX_IMMEDIATE))
        fail(as, "%ld does not fit an instruction, which takes 0 to %d", b.number, MAX_IMMEDIATE);
    as->code[as->words] = (struct instruction){opcode, d, {a.kind, a.number}, {b.kind, b.number}};
    if (is_product(&as->code[as->words]) && (a.number == NumberZero || b.number == NumberZero))
        fail(as, "'zero' cannot be a factor");
    return as->words++;
}

size_t emit_jump(struct assembler *as, size_t target)
{
    return emit(as, OpIfEqual, (long)target, zero_scalar, zero_scalar);
}

/* Points a jump, emitted with target 0, at the next instruction. */
void land_here(struct assembler *as, size_t jump)
{
    expect_room(as);
    as->code[jump].d = (long)as->words;
}

struct value check(struct assembler *as, struct value value, char letter)
{
    if (strchr("DAB", letter) && value.kind == INTEGER)
        fail(as, "expected a number, not an integer; 'read' and 'write' go between the two");
    if (strchr("DAB", letter) && value.kind != NUMBER)
        fail(as, "expected a number");
    if (strchr("AB", letter) && value.number >= NumberModulus && value.number < NumberTable)
        fail(as, "the modulus and the inverses cannot be read");
    if (letter == 'A' && (value.number == NumberTable || value.number == NumberUpperTable))
        fail(as, "the table can only be the second operand");
    if (strchr("dab", letter) && value.kind != SCALAR && (letter != 'b' || value.kind != CONSTANT))
        fail(as, letter == 'b' ? "expected a scalar or a constant" : "expected a scalar");
    return value;
}

/* Reads `a + b`, `a - b` or a lone value. True for a difference. */
static bool parse_sum(struct assembler *as, struct value *a, struct value *b)
{
    struct value first = parse_value(as);
    bool minus = accept_token(as, "-");

    if (minus || accept_token(as, "+")) {
        *a = check(as, first, 'a');
        /* Only a sum may go on, or `a - 1 + 2` would subtract 3. */
        *b = check(as, minus ? parse_term(as) : parse_value(as), 'b');
    } else {
        *a = zero_scalar;
        *b = check(as, first, 'b');
    }
    return minus;
}

static struct value parse_product(struct assembler *as)
{
    struct value x = check(as, parse_value(as), 'A'), product = new_number(as);

    expect(as, ",");
    emit(as, OpMont, product.number, x, check(as, parse_value(as), 'B'));
    return product;
}

static void parse_arguments(struct assembler *as, const struct form *form, long d)
{
    /* Unused fields name zero, which rarely makes an instruction wait for another. */
    struct value a = form->opcode == OpRelease ? zero_scalar : zero_number, b = a;
    struct value first = zero_scalar;

    expect(as, "(");
    for (const char *letter = form->arguments; *letter; letter++) {
        if (letter != form->arguments)
            expect(as, ",");
        if (*letter == '+') {
            if (parse_sum(as, &a, &b))
                fail(as, "an address is a sum");
            continue;
        }
        if (*letter == '*') {
            a = parse_product(as);
            continue;
        }
        if (*letter == 's') {
            first = check(as, parse_value(as), 'a');
            continue;
        }
        if (*letter == 't') {
            bool read_only = form->opcode != OpStore;

            emit(as, OpSeek, read_only, first, check(as, parse_value(as), 'b'));
            continue;
        }

        struct value value = check(as, parse_value(as), *letter);

        if (*letter == 'A' || *letter == 'a')
            a = value;
        else
            b = value;
    }
    expect(as, ")");
    emit(as, form->opcode, d, a, b);
}

static const struct form *find_form(struct token name)
{
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        if (token_is(name, forms[i].name))
            return &forms[i];
    }
    return NULL;
}

bool is_instruction(struct token name)
{
    return find_form(name);
}

/* Reads what follows an instruction's name. False, and nothing read, if `name` is none. */
bool parse_instruction(struct assembler *as, struct token name, const struct value *result)
{
    const struct form *form = find_form(name);

    if (!form)
        return false;
    if (!result != !form->result)
        fail(as, result ? "'%s' has no result" : "'%s' needs a result", form->name);
    if (as->user && form->opcode == OpSync)
        fail(as, "'sync' needs a second lane, and a user's program runs on one");
    if (as->user && form->opcode == OpHalve && !as->at.in_library)
        fail(as, "'halve' needs the modulus that the library has replaced; use 'divide_by_two'");
    parse_arguments(as, form, result ? check(as, *result, form->result).number : NumberZero);
    return true;
}

static bool parse_instruction_for(struct assembler *as, struct value result)
{
    struct cursor start = as->at;

    if (parse_instruction(as, take_token(as), &result))
        return true;
    as->at = start;
    return false;
}

static void parse_number_assignment(struct assembler *as, struct value result)
{
    bool opened = open_run(as);

    expect(as, "=");
    if (!parse_instruction_for(as, result))
        parse_formula(as, result);
    if (opened)
        close_run(as);
}

static void parse_scalar_assignment(struct assembler *as, struct value result)
{
    bool minus = accept_token(as, "-=");
    struct value a = result, b;

    if (minus || accept_token(as, "+=")) {
        b = check(as, parse_value(as), 'b');
    } else {
        expect(as, "=");
        if (parse_instruction_for(as, result))
            return;
        minus = parse_sum(as, &a, &b);
    }
    emit(as, minus ? OpMinus : OpPlus, check(as, result, 'd').number, a, b);
}

/* Reads what follows the name of a number or a scalar. */
void parse_assignment(struct assembler *as, struct value result)
{
    if (result.kind == INTEGER)
        fail(as, "an integer cannot be assigned; 'write' puts a number in it");
    if (result.kind == NUMBER)
        parse_number_assignment(as, result);
    else
        parse_scalar_assignment(as, result);
}

/* Reads a condition, and emits a jump for when it is false. */
size_t parse_jump_unless(struct assembler *as)
{
    static const struct {
        const char *sign;
        int opposite;
        bool mirrored; /* The hardware only knows `<`. */
    } comparisons[] = {
        {"==", OpIfUnequal, false}, {"!=", OpIfEqual, false}, {"<", OpIfNotLess, false},
        {">=", OpIfLess, false},    {">", OpIfNotLess, true}, {"<=", OpIfLess, true},
    };

    if (accept_token(as, "zero_result"))
        return emit(as, OpIfNonzero, 0, zero_scalar, zero_scalar);
    if (accept_token(as, "nonzero_result"))
        return emit(as, OpIfZero, 0, zero_scalar, zero_scalar);

    struct value a = check(as, parse_value(as), 'a');

    for (size_t i = 0; i < sizeof comparisons / sizeof *comparisons; i++) {
        if (!accept_token(as, comparisons[i].sign))
            continue;

        struct value b = check(as, parse_value(as), 'b');
        int opcode = comparisons[i].opposite;

        if (!comparisons[i].mirrored)
            return emit(as, opcode, 0, a, b);
        if (b.kind == SCALAR)
            return emit(as, opcode, 0, b, a);
        return emit(as, opcode ^ 1, 0, a, constant(b.number + 1));
    }
    fail(as, "expected a comparison");
}
