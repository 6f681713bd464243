/* SPDX-License-Identifier: MIT */
/* The assembler's parts. docs/instruction-set.md describes the language. */
#ifndef ZPKA_ASSEMBLER_H
#define ZPKA_ASSEMBLER_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "user_program.h"
#include "zpka_isa.h"

enum {
    CODE_WORDS = 2048,
    OWN_CODE_WORDS = 1024,
    /* Built-in code starts with a table of this many entries. A lane's own starts past them. */
    ENTRY_WORDS = 64,
    MAX_IMMEDIATE = 1023,
    MAX_MODULUS_BITS = 8192,
    FRAME_MARGIN = 50,
    MAX_CALL_DEPTH = 8,
    SCALARS = 64,
    MAX_ARGUMENTS = 12,
    MAX_SYMBOLS = 512,
    MAX_NESTING = 64,
    /* Names from here on are temporaries, which get their registers when their run is complete. */
    FIRST_TEMPORARY = 64,
    MAX_RUN = 192,
    NUMBER_NAMES = FIRST_TEMPORARY + MAX_RUN,
};

/* A piece of a source text, which outlives it. */
struct token {
    const char *text;
    size_t length;
};

/* A reading position. A copy remembers it. */
struct cursor {
    const char *file;
    int line;
    const char *next;
    bool in_library; /* The text is the standard library of users' programs. */
};

enum kind {
    SCALAR,
    CONSTANT,
    NUMBER,
    INTEGER,
    ROUTINE,
    MACRO
};

struct value {
    enum kind kind;
    long number;          /* The constant, register, integer's index or routine's address. */
    int call_depth;       /* Of a routine: the return addresses that calling it takes. */
    int local_scalars;    /* Of a routine: how many it and its callees take. */
    struct cursor source; /* Of a macro: just after its name. */
};

/* Who sees a name. So a user's names and the library's never capture each other. */
enum audience {
    PROGRAM,
    LIBRARY,
    EVERYONE
};

struct symbol {
    struct token name;
    struct value value;
    enum audience audience;
};

struct operand {
    enum kind kind;
    long number;
};

struct instruction {
    int opcode;
    long d;
    struct operand a, b;
};

/* Instructions without a jump, among which temporaries live: a formula, or a `schedule` block. */
struct run {
    bool open;
    size_t start;
    int temporaries;
};

struct assembler {
    struct cursor at;
    struct symbol symbols[MAX_SYMBOLS];
    size_t symbol_count;
    size_t scope; /* Symbols from here on belong to the innermost block. */
    bool own;     /* The code is for a USER job. */
    int nesting;
    int global_scalars, local_scalars, most_local_scalars, numbers;
    int pool[NumberModulus], pool_size; /* The numbers that temporaries share. */
    struct value routine;               /* What the body being read needs so far. */
    int callee_scalars;
    bool surveying; /* The body will be read again. */
    struct run run;
    struct instruction code[CODE_WORDS];
    size_t words;
    long reading_steps, search_steps; /* What is left of each. */

    /* For a user's program; otherwise `user` is NULL. */
    struct user_program *user;
    struct value epilogue;    /* The routine that ends it. */
    struct cursor program_at; /* Where it starts. */
    struct cursor user_at;    /* Where it last used a macro of the library, */
    struct token used_macro;  /* and which. */

    char error[ERROR_BYTES];
    jmp_buf on_error;
};

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* scanner.c */
_Noreturn void fail(struct assembler *as, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Gives up once macros have made the text too much to read. */
void spend(struct assembler *as, size_t steps);
/* Turns every kind of line end into LF, and what editors and web pages add into blanks. */
void tidy_text(char *text);
struct token token_of(const char *text);
struct token peek_token(const struct assembler *as);
struct token take_token(struct assembler *as);
bool token_is(struct token token, const char *text);
bool accept_token(struct assembler *as, const char *text);
void expect(struct assembler *as, const char *text);
struct token expect_name(struct assembler *as);
void expect_line_end(struct assembler *as);
bool skip_blank_lines(struct assembler *as);

/* values.c */
struct value constant(long number);
void define(struct assembler *as, struct token name, struct value value);
void define_for(struct assembler *as, enum audience audience, struct token name,
                struct value value);
struct value look_up(struct assembler *as, struct token name);
struct value parse_factor(struct assembler *as);
struct value parse_term(struct assembler *as);
struct value parse_value(struct assembler *as);
long parse_constant(struct assembler *as);

/* registers.c */
extern const struct value zero_scalar, zero_number;
struct value new_scalar(struct assembler *as);
struct value new_number(struct assembler *as);
/* False if a run is open already. */
bool open_run(struct assembler *as);
void close_run(struct assembler *as);

/* formulas.c */
void parse_formula(struct assembler *as, struct value result);

/* schedule.c */
/* Orders the open run's instructions to be quick in a loop, for a modulus of this many bits. */
void schedule(struct assembler *as, long modulus_bits);

/* timing.c */
bool is_product(const struct instruction *instruction);
bool is_sum(const struct instruction *instruction);
bool reads_buffer(const struct instruction *instruction);
long passes_for(long modulus_bits);
/* About how long a loop over these instructions takes; only comparisons mean anything. */
long estimate_time(const struct instruction *const *order, size_t count, long modulus_bits);

/* instructions.c */
uint64_t encode(struct instruction instruction);
struct value check(struct assembler *as, struct value value, char letter);
size_t emit(struct assembler *as, int opcode, long d, struct value a, struct value b);
size_t emit_jump(struct assembler *as, size_t target);
void land_here(struct assembler *as, size_t jump);
bool is_instruction(struct token name);
bool parse_instruction(struct assembler *as, struct token name, const struct value *result);
void parse_assignment(struct assembler *as, struct value result);
size_t parse_jump_unless(struct assembler *as);

/* blocks.c */
void assembler_init(struct assembler *as, bool own);
/* Adds the text at the cursor, which must stay valid. */
void parse_source(struct assembler *as);

/* integers.c */
extern const char *const direction_words[];
long entry_address(size_t integer);
/* False, and nothing read, if the line declares no input, output or integer. */
bool parse_integers(struct assembler *as);

/* link.c */
void link_program(struct assembler *as);

/* assembled.c */
void parse_assembled(struct assembler *as);

#endif
