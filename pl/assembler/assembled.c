/* SPDX-License-Identifier: MIT */
/*
 * The form in which users keep an assembled program: its declarations, and then its words in hex.
 *
 * FORMAT must rise when a word that is saved today would come to mean something else.
 */

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "assembler.h"

enum {
    FORMAT = 1,
    WORD_DIGITS = 9,
};

static void write_integer(const struct user_program *program, size_t index, FILE *stream)
{
    const struct integer *integer = &program->integers[index];
    const char *before = ":";

    fprintf(stream, "%s %s", direction_words[integer->direction], integer->name);
    for (size_t i = 0; i < index; i++) {
        if (!integer->multiples[i])
            continue;
        fprintf(stream, "%s %d * %s", before, integer->multiples[i], program->integers[i].name);
        before = " +";
    }
    if (integer->bits)
        fprintf(stream, "%s %d", before, integer->bits);
    fputc('\n', stream);
}

void write_assembled(const struct user_program *program, FILE *stream)
{
    fprintf(stream, "assembled %d\n", FORMAT);
    for (size_t i = 0; i < program->integer_count; i++)
        write_integer(program, i, stream);
    fprintf(stream, "words %zu\n", program->word_count);
    for (size_t i = 0; i < program->word_count; i++)
        fprintf(stream, "%0*" PRIx64 "\n", WORD_DIGITS, program->words[i]);
}

static void next_line(struct assembler *as)
{
    expect_line_end(as);
    if (!skip_blank_lines(as))
        fail(as, "the assembled program is cut short");
}

static uint64_t parse_word(struct assembler *as)
{
    struct token digits = take_token(as);
    uint64_t word = strtoull(digits.text, NULL, 16);

    if (digits.length != WORD_DIGITS ||
        strspn(digits.text, "0123456789abcdefABCDEF") != WORD_DIGITS || word >> LIMB_BITS)
        fail(as, "expected a word of %d bits, in %d hex digits", LIMB_BITS, WORD_DIGITS);
    return word;
}

void parse_assembled(struct assembler *as)
{
    struct user_program *program = as->user;
    long format = parse_constant(as);

    if (format != FORMAT)
        fail(as, "this library reads format %d, not %ld; assemble the source again", FORMAT,
             format);
    do
        next_line(as);
    while (parse_integers(as));

    expect(as, "words");
    long count = parse_constant(as), least = (long)first_code_word(program);

    if (count < least || count > USER_WORDS)
        fail(as, "expected from %ld to %d words", least, USER_WORDS);
    while (program->word_count < (size_t)count) {
        next_line(as);
        program->words[program->word_count++] = parse_word(as);
    }
    expect_line_end(as);
    if (skip_blank_lines(as))
        fail(as, "more than %ld words", count);
}
