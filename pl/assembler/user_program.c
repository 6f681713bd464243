/* SPDX-License-Identifier: MIT */
/* Assembles a user's program against the standard library. */

#include <stdlib.h>
#include <string.h>

#include "assembler.h"

/* Each takes a fraction of a second on a PC. A program that fills a lane needs far less. */
enum {
    MOST_READING_STEPS = 20 * 1000 * 1000,
    MOST_SEARCH_STEPS = 16 * 1000 * 1000,
};

static const char standard_library[] =
#include "standard_library.inc"
    ;

static void define_layout(struct assembler *as)
{
    static const struct {
        const char *name;
        long number;
    } constants[] = {
        {"ModulusLimitAddress", USER_ORIGIN + MODULUS_LIMIT_WORD},
        {"FirstResultAddress", USER_ORIGIN + FIRST_RESULT_WORD},
        {"LastResultAddress", USER_ORIGIN + LAST_RESULT_WORD},
        {"BadModulus", OUTCOME_BAD_MODULUS},
        {"LongModulus", OUTCOME_LONG_MODULUS},
        {"Overflow", OUTCOME_OVERFLOW},
        {"Rejected", OUTCOME_REJECTED},
    };

    for (size_t i = 0; i < sizeof constants / sizeof *constants; i++)
        define(as, token_of(constants[i].name), constant(constants[i].number));
}

static void read_library(struct assembler *as)
{
    as->at =
        (struct cursor){.file = "library", .line = 1, .next = standard_library, .in_library = true};
    define_layout(as);
    parse_source(as);
    as->epilogue = look_up(as, token_of("hand_over_outputs"));
    /* A user's names may hide the library's. */
    as->scope = as->symbol_count;
}

static void read_program(struct assembler *as, const char *file, const char *text)
{
    as->at = (struct cursor){.file = file, .line = 1, .next = text};
    skip_blank_lines(as);
    if (accept_token(as, "assembled")) {
        parse_assembled(as);
    } else {
        parse_source(as);
        link_program(as);
    }
}

static bool build(struct assembler *as, const char *file, char *text, size_t length)
{
    if (setjmp(as->on_error))
        return false;

    as->at = (struct cursor){.file = file, .line = 1};
    if (length > MAX_SOURCE_BYTES)
        fail(as, "the text is longer than %d bytes", MAX_SOURCE_BYTES);
    tidy_text(text);
    if (strlen(text) != length) {
        for (size_t i = 0; text[i]; i++)
            as->at.line += text[i] == '\n';
        fail(as, "the text holds a zero byte; save it as ASCII or UTF-8, not UTF-16");
    }
    read_library(as);
    read_program(as, file, text);
    return true;
}

enum assembly assemble_user_program(const char *file, const char *text, size_t length,
                                    struct user_program *program, char error[ERROR_BYTES])
{
    struct assembler *as = malloc(sizeof *as);
    char *copy = strndup(text, length < MAX_SOURCE_BYTES ? length : MAX_SOURCE_BYTES);
    enum assembly outcome = OUT_OF_MEMORY;

    if (as && copy) {
        memset(program, 0, sizeof *program);
        assembler_init(as, true);
        as->user = program;
        as->reading_steps = MOST_READING_STEPS;
        as->search_steps = MOST_SEARCH_STEPS;
        outcome = build(as, file, copy, length) ? ASSEMBLED : REFUSED;
        memcpy(error, as->error, ERROR_BYTES);
    }
    free(copy);
    free(as);
    return outcome;
}
