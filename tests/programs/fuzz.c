/* SPDX-License-Identifier: MIT */
/*
 * fuzz SEED ROUNDS SAMPLE...: assembles mutants of the samples, and prints how many were taken and
 * refused. The last one tried is in the file "mutant".
 */
#include <assert.h>
#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "user_program.h"

#define ARRAY_SIZE(array) (sizeof(array) / sizeof *(array))

enum {
    MAX_TEXT = 32768,
    MAX_SAMPLES = 16,
    MOST_MUTATIONS = 4,
};

struct text {
    char bytes[MAX_TEXT];
    size_t length;
};

static struct text samples[MAX_SAMPLES];
static size_t sample_count;

static size_t below(size_t limit)
{
    return (size_t)random() % limit;
}

static void replace(struct text *text, size_t start, size_t end, const char *bytes, size_t length)
{
    if (text->length - (end - start) + length > MAX_TEXT)
        return;
    memmove(text->bytes + start + length, text->bytes + end, text->length - end);
    memcpy(text->bytes + start, bytes, length);
    text->length += length - (end - start);
}

/* A random stretch between two of the `stops`. */
static void pick(const struct text *text, const char *stops, size_t *start, size_t *end)
{
    *start = *end = below(text->length + 1);
    while (*start > 0 && !strchr(stops, text->bytes[*start - 1]))
        --*start;
    while (*end < text->length && !strchr(stops, text->bytes[*end]))
        ++*end;
}

/* Puts a word or a line of a sample in the place of another, or many times before it. */
static void splice(struct text *text, const struct text *sample, const char *stops, bool repeat)
{
    size_t start, end, from, to;

    pick(text, stops, &start, &end);
    pick(sample, stops, &from, &to);
    if (!repeat)
        replace(text, start, end, sample->bytes + from, to - from);
    for (size_t left = repeat ? 1 + below(1 << below(9)) : 0; left > 0; left--)
        replace(text, start, start, sample->bytes + from, to - from + (to < sample->length));
}

static void mutate(struct text *text, const struct text *original)
{
    static const char *const edges[] = {
        "0",     "1",     "63",  "64", "1023", "1024", "8192", "32767", "99999999999999999999",
        "zero",  "table", "one", "(",  ")",    "-",    "*",    "@",     "modulus",
        "\nend", "\r",    "#",   ",",  "=",    "",     "\xef", "else",  "upper_table",
    };
    const struct text *sample = below(4) ? original : &samples[below(sample_count)];
    const char *edge = edges[below(ARRAY_SIZE(edges))];
    char byte = (char)random();
    size_t start, end;

    pick(text, " \n(),", &start, &end);
    switch (below(16)) {
    case 0:
        replace(text, start, start, &byte, 1);
        break;
    case 1:
        text->length = below(4) ? text->length : start;
        break;
    case 2 ... 5:
        replace(text, start, end, edge, strlen(edge));
        break;
    default:
        splice(text, sample, below(2) ? "\n" : " \n(),", below(3) == 0);
    }
}

/* What is saved must come back as the same program. */
static void check_saving(const struct user_program *program)
{
    static struct user_program again;
    char *saved, error[ERROR_BYTES];
    size_t length;
    FILE *stream = open_memstream(&saved, &length);

    write_assembled(program, stream);
    fclose(stream);
    if (assemble_user_program("saved", saved, length, &again, error) != ASSEMBLED)
        errx(1, "%s", error);
    assert(memcmp(program, &again, sizeof again) == 0);
    free(saved);
}

static bool try(const struct text *text, FILE *record)
{
    static struct user_program program;
    /* Exactly as long as the text, so that a read past its end is caught. */
    char *copy = memcpy(malloc(text->length), text->bytes, text->length), error[ERROR_BYTES];
    int line = 0, cause = 0;

    rewind(record);
    fwrite(copy, 1, text->length, record);
    fflush(record);
    assert(ftruncate(fileno(record), (off_t)text->length) == 0);

    enum assembly outcome = assemble_user_program("mutant", copy, text->length, &program, error);

    free(copy);
    if (outcome == ASSEMBLED)
        check_saving(&program);
    else if (sscanf(error, "mutant:%d: %n", &line, &cause) != 1 || line < 1 || !error[cause])
        errx(1, "no file, line and cause in '%s'", error);
    return outcome == ASSEMBLED;
}

int main(int argc, char **argv)
{
    static struct text text;
    FILE *record = fopen("mutant", "w");
    int rounds = atoi(argv[2]), taken = 0;

    srandom((unsigned)atoi(argv[1]));
    for (int i = 3; i < argc; i++) {
        struct text *sample = &samples[sample_count++];
        FILE *file = fopen(argv[i], "r");

        sample->length = fread(sample->bytes, 1, MAX_TEXT, file);
        fclose(file);
        if (!try(sample, record))
            errx(1, "%s does not assemble", argv[i]);
    }
    for (int round = 0; round < rounds; round++) {
        const struct text *original = &samples[below(sample_count)];

        text = *original;
        for (size_t left = 1 + below(MOST_MUTATIONS); left > 0; left--)
            mutate(&text, original);
        taken += try(&text, record);
    }
    fclose(record);
    printf("%d %d\n", taken, rounds - taken);
    return 0;
}
