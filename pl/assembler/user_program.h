/* SPDX-License-Identifier: MIT */
/*
 * A user's program, as the assembler hands it to libzpka. docs/programs.md describes the language.
 *
 * A job's buffer holds, from limb USER_ORIGIN: a jump, the header, an entry for each integer, the
 * code, and then the integers. libzpka fills in what depends on the lengths of a job's inputs.
 */
#ifndef ZPKA_USER_PROGRAM_H
#define ZPKA_USER_PROGRAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum {
    LIMB_BITS = 34,
    USER_ORIGIN = 64,
    USER_WORDS = 960,
    MAX_INTEGERS = 32,
    MAX_OUTPUTS = 16,
    MAX_NAME = 63,
    MAX_SOURCE_BYTES = 256 * 1024,
    ERROR_BYTES = 512,
};

/* Places among a program's words. */
enum {
    MODULUS_LIMIT_WORD = 1,
    FIRST_RESULT_WORD,
    LAST_RESULT_WORD,
    INTEGER_LIST_WORD,
};

/* An integer's entry, as in the list that the loader writes. */
enum {
    BEFORE_FIELD,
    TOP_FIELD,
    BITS_FIELD,
    LAST_FIELD,
    FIELDS_AN_ENTRY,
};

/* The outcomes with which the standard library fails a job. */
enum user_outcome {
    OUTCOME_BAD_MODULUS = 2,
    OUTCOME_LONG_MODULUS = 3,
    OUTCOME_DAMAGED = 4,
    OUTCOME_OVERFLOW = 5,
    OUTCOME_REJECTED = 6,
};

enum direction {
    INPUT,
    OUTPUT,
    INTERNAL,
};

/* A plain number in the buffer. Unless it is an input, its length is `bits` plus multiples. */
struct integer {
    char name[MAX_NAME + 1];
    enum direction direction;
    uint16_t bits;
    uint8_t multiples[MAX_INTEGERS]; /* Of the length of each integer before it. */
};

struct user_program {
    struct integer integers[MAX_INTEGERS];
    size_t integer_count;
    uint64_t words[USER_WORDS];
    size_t word_count;
};

/* Where the code starts among the words. */
static inline size_t first_code_word(const struct user_program *program)
{
    return INTEGER_LIST_WORD + FIELDS_AN_ENTRY * program->integer_count;
}

enum assembly {
    ASSEMBLED,
    REFUSED, /* `error` holds file, line and cause. */
    OUT_OF_MEMORY,
};

/* Takes a source, or what write_assembled wrote. Any bytes end in bounded time and stack. */
enum assembly assemble_user_program(const char *file, const char *text, size_t length,
                                    struct user_program *program, char error[ERROR_BYTES]);

void write_assembled(const struct user_program *program, FILE *stream);

#endif
