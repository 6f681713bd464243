/* SPDX-License-Identifier: MIT */
/* Declarations, routines, macros and control flow. */

#include <limits.h>
#include <string.h>

#include "assembler.h"

static void parse_statement(struct assembler *as);

/* What a block gives back at its end. */
struct scope {
    size_t symbols;
    int local_scalars;
};

static struct scope enter_scope(struct assembler *as)
{
    struct scope outer = {as->scope, as->local_scalars};

    if (++as->nesting > MAX_NESTING)
        fail(as, "blocks and macros nest too deeply");
    as->scope = as->symbol_count;
    return outer;
}

static void leave_scope(struct assembler *as, struct scope outer)
{
    as->nesting--;
    as->symbol_count = as->scope;
    as->scope = outer.symbols;
    as->local_scalars = outer.local_scalars;
}

static void next_line_of_block(struct assembler *as)
{
    expect_line_end(as);
    if (!skip_blank_lines(as))
        fail(as, "missing 'end'");
}

/* Reads the rest of the line, then statements up to `end` or `else`, which is left unread. */
static void parse_body(struct assembler *as)
{
    struct scope outer = enter_scope(as);

    next_line_of_block(as);
    while (!token_is(peek_token(as), "end") && !token_is(peek_token(as), "else")) {
        parse_statement(as);
        next_line_of_block(as);
    }
    leave_scope(as, outer);
}

static void parse_block(struct assembler *as)
{
    parse_body(as);
    expect(as, "end");
}

static void parse_if(struct assembler *as)
{
    size_t skip = parse_jump_unless(as);

    parse_body(as);
    if (accept_token(as, "else")) {
        size_t skip_else = emit_jump(as, 0);

        land_here(as, skip);
        skip = skip_else;
        parse_body(as);
    }
    expect(as, "end");
    land_here(as, skip);
}

static void parse_while(struct assembler *as)
{
    size_t test = parse_jump_unless(as);

    parse_block(as);
    emit_jump(as, test);
    land_here(as, test);
}

static void parse_repeat(struct assembler *as)
{
    struct value count = parse_value(as), counter = new_scalar(as);

    if (count.kind != SCALAR && count.kind != CONSTANT)
        fail(as, "expected a scalar or a constant");
    emit(as, OpPlus, counter.number, zero_scalar, count);
    size_t skip = emit(as, OpIfLess, 0, counter, constant(1));

    parse_block(as);
    emit(as, OpLoop, (long)skip + 1, counter, constant(1));
    land_here(as, skip);
    as->local_scalars--;
}

static void parse_schedule(struct assembler *as)
{
    expect(as, "for");
    long modulus_bits = parse_constant(as);

    if (modulus_bits < 1 || modulus_bits > MAX_MODULUS_BITS)
        fail(as, "expected the length of a modulus");
    if (!open_run(as))
        fail(as, "schedules do not nest");
    parse_block(as);
    schedule(as, modulus_bits);
    close_run(as);
}

static void parse_let(struct assembler *as)
{
    if (!as->run.open)
        fail(as, "'let' belongs in a schedule");

    struct token name = expect_name(as);
    struct value value = new_number(as);

    parse_assignment(as, value);
    define(as, name, value);
}

/* A body sees the names of the place that expands it, and its parameters. */
static void expand_macro(struct assembler *as, struct token name, struct value macro)
{
    struct value arguments[MAX_ARGUMENTS];
    size_t given = 0, wanted = 0;

    while (!accept_token(as, ")")) {
        if (given == MAX_ARGUMENTS)
            fail(as, "more than %d arguments", MAX_ARGUMENTS);
        if (given > 0)
            expect(as, ",");
        arguments[given++] = parse_value(as);
    }

    struct cursor caller = as->at;
    struct scope outer = enter_scope(as);

    if (!caller.in_library) {
        as->user_at = caller;
        as->used_macro = name;
    }
    as->at = macro.source;
    if (accept_token(as, "(") && !accept_token(as, ")")) {
        do {
            struct token parameter = expect_name(as);

            if (wanted++ < given)
                define(as, parameter, arguments[wanted - 1]);
        } while (accept_token(as, ","));
        expect(as, ")");
    }
    if (wanted != given) {
        as->at = caller;
        fail(as, "expected %zu arguments, not %zu", wanted, given);
    }
    parse_block(as);
    leave_scope(as, outer);
    as->at = caller;
}

static void emit_call(struct assembler *as, struct value routine)
{
    if (routine.call_depth > MAX_CALL_DEPTH)
        fail(as, "calls nest more than %d deep", MAX_CALL_DEPTH);
    if (routine.call_depth >= as->routine.call_depth)
        as->routine.call_depth = routine.call_depth + 1;
    if (routine.local_scalars > as->callee_scalars)
        as->callee_scalars = routine.local_scalars;
    emit(as, OpCall, routine.number, zero_scalar, zero_scalar);
}

/* False, and nothing read, if the line declares no constant, alias, scalar or number. */
static bool parse_declaration(struct assembler *as)
{
    if (accept_token(as, "const")) {
        struct token name = expect_name(as);

        expect(as, "=");
        define(as, name, constant(parse_constant(as)));
        return true;
    }

    if (accept_token(as, "alias")) {
        struct token name = expect_name(as);

        expect(as, "=");
        define(as, name, parse_value(as));
        return true;
    }

    bool scalar = accept_token(as, "scalar");

    if (!scalar && !accept_token(as, "number"))
        return false;
    do {
        struct token name = expect_name(as);

        define(as, name, scalar ? new_scalar(as) : new_number(as));
    } while (accept_token(as, ","));
    return true;
}

static void parse_named_statement(struct assembler *as, struct token name)
{
    struct value value = look_up(as, name);

    if (value.kind != MACRO && value.kind != ROUTINE) {
        parse_assignment(as, value);
        return;
    }
    expect(as, "(");
    if (value.kind == MACRO) {
        expand_macro(as, name, value);
    } else {
        expect(as, ")");
        emit_call(as, value);
    }
}

static void parse_statement(struct assembler *as)
{
    if (parse_declaration(as))
        return;

    struct token name = expect_name(as);

    if (token_is(name, "if"))
        parse_if(as);
    else if (token_is(name, "while"))
        parse_while(as);
    else if (token_is(name, "repeat"))
        parse_repeat(as);
    else if (token_is(name, "schedule"))
        parse_schedule(as);
    else if (token_is(name, "let"))
        parse_let(as);
    else if (!parse_instruction(as, name, NULL))
        parse_named_statement(as, name);
}

/* A macro's body is only read when it is expanded; here its end is found. */
static void parse_macro(struct assembler *as)
{
    struct token name = expect_name(as);

    define(as, name, (struct value){.kind = MACRO, .source = as->at});
    for (int open_blocks = 1; open_blocks > 0;) {
        as->at.next += strcspn(as->at.next, "\n");
        next_line_of_block(as);
        if (accept_token(as, "if") || accept_token(as, "while") || accept_token(as, "repeat") ||
            accept_token(as, "schedule"))
            open_blocks++;
        else if (accept_token(as, "end"))
            open_blocks--;
    }
}

static void read_body(struct assembler *as, int callee_scalars)
{
    as->routine = (struct value){.kind = ROUTINE,
                                 .number = (long)as->words,
                                 .call_depth = 1,
                                 .local_scalars = callee_scalars};
    as->local_scalars = as->callee_scalars = callee_scalars;
    parse_block(as);
}

/* A body's scalars lie beyond those of all that it calls, which a first reading finds. */
static void parse_callers_body(struct assembler *as)
{
    struct cursor start = as->at;
    int numbers = as->numbers;

    as->surveying = true;
    read_body(as, 0);

    as->at = start;
    as->words = (size_t)as->routine.number;
    as->numbers = numbers;
    as->surveying = false;
    read_body(as, as->callee_scalars);
}

/* A routine gets its name only after its body, which rules out recursion. */
static void parse_routine(struct assembler *as)
{
    struct token name = expect_name(as);

    parse_callers_body(as);
    emit(as, OpReturn, 0, zero_scalar, zero_scalar);
    define(as, name, as->routine);
}

static long parse_entry(struct assembler *as)
{
    long program = parse_constant(as), role = RoleAlone;

    if (accept_token(as, "leader"))
        role = RoleLeader;
    else if (accept_token(as, "follower"))
        role = RoleFollower;
    else
        expect(as, "alone");

    long entry = program * (RoleRefused + 1) + role;

    if (entry < 0 || entry >= ENTRY_WORDS)
        fail(as, "there is no program number %ld", program);
    return entry;
}

static void parse_program(struct assembler *as)
{
    long entry = as->own ? ENTRY_WORDS : parse_entry(as);

    if (as->code[entry].opcode != OpFail)
        fail(as, "this program is already defined");
    as->program_at = as->at;
    as->code[entry] = as->code[emit_jump(as, 0)];
    as->words--;
    land_here(as, (size_t)entry);
    parse_callers_body(as);
    if (as->user)
        emit_call(as, as->epilogue);
    /* Running off the end is a mistake, and must not run the next program. */
    emit(as, OpFail, 0, zero_scalar, zero_scalar);
}

/* Shows users' programs a name of the library: `export name`, or `export name = other`. */
static void parse_export(struct assembler *as)
{
    struct token name = expect_name(as);

    define_for(as, PROGRAM, name, look_up(as, accept_token(as, "=") ? expect_name(as) : name));
}

static void refuse_top_level(struct assembler *as)
{
    struct token word = take_token(as);

    fail(as, "expected a declaration, a macro, a routine or a program, not '%.*s'",
         (int)word.length, word.text);
}

void assembler_init(struct assembler *as, bool own)
{
    static const struct {
        const char *name;
        long number;
    } numbers[] = {{"modulus", NumberModulus},
                   {"inverse", NumberInverse},
                   {"second_inverse", NumberSecondInverse},
                   {"table", NumberTable},
                   {"upper_table", NumberUpperTable},
                   {"zero", NumberZero}};

    memset(as, 0, sizeof *as);
    as->own = own;
    as->words = own ? ENTRY_WORDS + 1 : ENTRY_WORDS;
    as->reading_steps = as->search_steps = LONG_MAX;
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        define_for(as, EVERYONE, token_of(numbers[i].name),
                   (struct value){.kind = NUMBER, .number = numbers[i].number});
}

void parse_source(struct assembler *as)
{
    while (skip_blank_lines(as)) {
        if (accept_token(as, "macro"))
            parse_macro(as);
        else if (accept_token(as, "routine"))
            parse_routine(as);
        else if (accept_token(as, "program"))
            parse_program(as);
        else if (as->at.in_library && accept_token(as, "export"))
            parse_export(as);
        else if (!parse_declaration(as) && !parse_integers(as))
            refuse_top_level(as);
        expect_line_end(as);
    }
}
