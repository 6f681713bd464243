/* SPDX-License-Identifier: MIT */
/* Splits lines into tokens, and reports errors by file and line. */

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "assembler.h"

enum {
    SHOWN_PATH = 200
};

void fail(struct assembler *as, const char *format, ...)
{
    char cause[3 * MAX_NAME];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    /* A fault inside the library lies in how the user called it. */
    bool called = as->at.in_library && as->user_at.file;
    struct cursor at = called ? as->user_at : as->at;
    struct token macro = called ? as->used_macro : token_of("");
    size_t excess = strlen(at.file) > SHOWN_PATH ? strlen(at.file) - SHOWN_PATH : 0;

    snprintf(as->error, sizeof as->error, "%s%s:%d: %.*s%s%s", excess ? "..." : "",
             at.file + excess, at.line, (int)macro.length, macro.text, called ? ": " : "", cause);
    longjmp(as->on_error, 1);
}

void spend(struct assembler *as, size_t steps)
{
    as->reading_steps -= (long)steps;
    if (as->reading_steps < 0)
        fail(as, "macros expand to too much text");
}

void tidy_text(char *text)
{
    /* The no-break and zero-width spaces, and the byte order mark. */
    static const char *const blanks[] = {"\u00a0", "\u200b", "\ufeff", "\t", "\f"};

    for (; *text; text++) {
        if (*text == '\r')
            *text = text[1] == '\n' ? ' ' : '\n';
        for (size_t i = 0; i < sizeof blanks / sizeof *blanks; i++) {
            if (*text == *blanks[i] && strncmp(text, blanks[i], strlen(blanks[i])) == 0)
                memset(text, ' ', strlen(blanks[i]));
        }
    }
}

/* Not <ctype.h>, which follows the locale of the program that uses libzpka. */
static bool is_word_character(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_';
}

struct token token_of(const char *text)
{
    return (struct token){text, strlen(text)};
}

/* The token at a line's end is empty. */
struct token peek_token(const struct assembler *as)
{
    struct token token = {as->at.next + strspn(as->at.next, " "), 0};

    if (*token.text == '#')
        token.text += strcspn(token.text, "\n");
    while (is_word_character(token.text[token.length]))
        token.length++;
    if (token.length == 0 && *token.text != '\0' && *token.text != '\n')
        token.length = strchr("+-<>=!", token.text[0]) && token.text[1] == '=' ? 2 : 1;
    return token;
}

struct token take_token(struct assembler *as)
{
    struct token token = peek_token(as);

    spend(as, (size_t)(token.text - as->at.next) + token.length + 1);
    if (token.length > MAX_NAME)
        fail(as, "a word has more than %d characters", MAX_NAME);
    if (token.length > 0 && (*token.text < '!' || *token.text > '~'))
        fail(as, "byte 0x%02x is allowed only in a comment", (unsigned char)*token.text);
    as->at.next = token.text + token.length;
    return token;
}

bool token_is(struct token token, const char *text)
{
    return token.length == strlen(text) && memcmp(token.text, text, token.length) == 0;
}

bool accept_token(struct assembler *as, const char *text)
{
    if (!token_is(peek_token(as), text))
        return false;
    take_token(as);
    return true;
}

void expect(struct assembler *as, const char *text)
{
    if (!token_is(take_token(as), text))
        fail(as, "expected '%s'", text);
}

struct token expect_name(struct assembler *as)
{
    struct token name = take_token(as);

    if (!is_word_character(*name.text) || is_digit(*name.text))
        fail(as, "expected a name");
    return name;
}

void expect_line_end(struct assembler *as)
{
    struct token extra = take_token(as);

    if (extra.length > 0)
        fail(as, "unexpected '%.*s'", (int)extra.length, extra.text);
}

/* Moves on to the next token. False at the end of the text. */
bool skip_blank_lines(struct assembler *as)
{
    struct token token;

    while ((token = peek_token(as)).length == 0 && *token.text == '\n') {
        spend(as, (size_t)(token.text - as->at.next) + 1);
        as->at.next = token.text + 1;
        as->at.line++;
    }
    return token.length > 0;
}
