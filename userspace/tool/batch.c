/* SPDX-License-Identifier: MIT */
#include "batch.h"

#include <err.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hex.h"

/* How far the device may run ahead of a slow job whose result must be printed first. */
#define WINDOW 64

struct slot {
    size_t line; /* 0 for the command line */
    bool ended;
    enum zpka_status status;
    uint32_t cycles;
    struct result result;
};

/* It all holds secrets, so it is one object that is wiped at exit. */
static struct {
    const struct batch *batch;
    const struct options *options;
    struct zpka_device *device;
    struct zpka_info info;
    int field_count;
    size_t submitted, collected, printed;
    struct slot slots[WINDOW];
    struct lines lines;
    uint8_t operands[MAX_FIELDS][LINE_MAX_BYTES / 2];
} run;

static void wipe(void)
{
    explicit_bzero(&run, sizeof run);
}

static void begin_error(size_t line)
{
    fflush(stdout);
    fputs("zpka: ", stderr);
    if (line > 0)
        fprintf(stderr, "line %zu: ", line);
}

static void screen(enum zpka_status status)
{
    if (run.batch->screen)
        run.batch->screen(status);
}

static const char *label(int index)
{
    return run.batch->fields[index].label;
}

static void print_result(const struct slot *slot)
{
    if (slot->status != ZPKA_OK) {
        screen(slot->status);
        begin_error(slot->line);
        fputs(zpka_strerror(slot->status), stderr);
        if (run.batch->print_limit)
            run.batch->print_limit(slot->status);
        fputc('\n', stderr);
        exit(exit_code_of(slot->status));
    }
    run.batch->print(&slot->result);
    if (run.options->cycles)
        printf(" %u", slot->cycles);
    putchar('\n');
}

/* Waits for one job, then prints what is next in order. */
static void collect(void)
{
    struct zpka_completion completion;

    require(zpka_collect(run.device, true, &completion));
    struct slot *slot = completion.context;

    slot->ended = true;
    slot->status = completion.status;
    slot->cycles = completion.cycles;
    run.collected++;
    while (run.printed < run.submitted && run.slots[run.printed % WINDOW].ended)
        print_result(&run.slots[run.printed++ % WINDOW]);
    if (fflush(stdout) != 0)
        err(EXIT_FAILED, "standard output");
}

static void drain(void)
{
    while (run.collected < run.submitted)
        collect();
}

/* Finishes the lines before the current one and stops, so that no result is out of place. */
__attribute__((noreturn, format(printf, 1, 2))) static void refuse(const char *format, ...)
{
    va_list arguments;

    drain();
    begin_error(run.lines.number);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(EXIT_BAD_INPUT);
}

__attribute__((noreturn)) static void refuse_too_long(int index)
{
    refuse("%s: too long; the limit is %u bits", label(index), run.batch->max_bits);
}

static void explain_refusal(enum zpka_status status)
{
    const char *blamed = zpka_blamed_operand();

    screen(status);
    for (int i = 0; blamed && i < run.field_count; i++) {
        if (strcmp(blamed, run.batch->fields[i].operand) != 0)
            continue;
        if (status == ZPKA_ERR_TOO_LONG)
            refuse_too_long(i);
        refuse("%s: %s", label(i), zpka_strerror(status));
    }
    if (run.batch->named && exit_code_of(status) == EXIT_BAD_INPUT)
        refuse("%s%s%s", blamed ?: "", blamed ? ": " : "", zpka_strerror(status));
    drain();
    require(status);
}

static struct zpka_number decode(int index, struct text field)
{
    char problem[HEX_PROBLEM_BYTES];

    if (field.length > LINE_MAX_BYTES)
        refuse_too_long(index);
    size_t length =
        decode_hex(field, run.batch->fields[index].is_string, run.operands[index], problem);

    if (length == 0)
        refuse("%s: %s", label(index), problem);
    return (struct zpka_number){run.operands[index], length};
}

/* The fields of one job, which come from a line or from several arguments. */
struct fields {
    struct zpka_number numbers[MAX_FIELDS];
    int count;
};

static int find_label(struct text name)
{
    for (int i = 0; i < run.field_count; i++)
        if (strlen(label(i)) == name.length && memcmp(label(i), name.start, name.length) == 0)
            return i;
    /* A misplaced secret must not reach the message. */
    refuse("a field names no input; 'zpka asm' lists them");
}

/* Takes NAME=HEX, which starts with `field`. Blanks may stand round the sign. */
static void add_named_field(struct fields *fields, struct text field, struct text *rest)
{
    const char *sign = memchr(field.start, '=', field.length);
    struct text name = {field.start, sign ? (size_t)(sign - field.start) : field.length};

    if (!sign && !(next_field(rest, &field) && *(sign = field.start) == '='))
        refuse("a field lacks its name; give %s", run.batch->synopsis);
    int index = find_label(name);
    struct text digits = {sign + 1, field.start + field.length - (sign + 1)};

    if (fields->numbers[index].length > 0)
        refuse("%s is given twice", label(index));
    if (digits.length == 0)
        next_field(rest, &digits);
    fields->numbers[index] = decode(index, digits);
    fields->count++;
}

static void add_fields(struct fields *fields, struct text text)
{
    struct text field;

    while (next_field(&text, &field)) {
        if (run.batch->named) {
            add_named_field(fields, field, &text);
            continue;
        }
        if (fields->count == run.field_count)
            refuse("too many fields; give %s, with no blank inside a number", run.batch->synopsis);
        fields->numbers[fields->count] = decode(fields->count, field);
        fields->count++;
    }
}

static void submit(const struct fields *fields)
{
    for (int i = 0; i < run.field_count - run.batch->optional; i++)
        if (fields->numbers[i].length == 0)
            refuse("%s is missing; give %s", label(i), run.batch->synopsis);
    while (run.submitted - run.printed == WINDOW ||
           run.submitted - run.collected == run.info.queue_depth)
        collect();

    struct slot *slot = &run.slots[run.submitted % WINDOW];
    enum zpka_status status;

    /* Other clients' jobs can fill the device. */
    while ((status = run.batch->submit(run.device, fields->numbers, &slot->result, slot)) ==
               ZPKA_ERR_QUEUE_FULL &&
           run.collected < run.submitted)
        collect();
    if (status != ZPKA_OK)
        explain_refusal(status);
    slot->line = run.lines.number;
    slot->ended = false;
    run.submitted++;
}

static struct fields read_arguments(void)
{
    struct fields fields = {0};

    for (int i = 0; i < run.options->argument_count; i++) {
        const char *argument = run.options->arguments[i];
        int before = fields.count;

        add_fields(&fields, (struct text){argument, strlen(argument)});
        if (fields.count == before && before < run.field_count && !run.batch->named)
            refuse("%s: no hex digits", label(before));
    }
    return fields;
}

static void submit_lines(const struct fields *common)
{
    for (;;) {
        struct fields fields = *common;
        struct text line;

        /* Whoever writes the next line may be waiting for a result, so block only when idle. */
        switch (next_line(&run.lines, run.collected == run.submitted, &line)) {
        case LINE_READ:
            if (memchr(line.start, 0, line.length))
                refuse("holds a zero byte; save the input as ASCII or UTF-8, not UTF-16");
            add_fields(&fields, line);
            if (fields.count > common->count)
                submit(&fields);
            break;
        case LINE_NOT_YET:
            collect();
            break;
        case LINE_TOO_LONG:
            refuse("too long; the limit is %u bits for each number", run.batch->max_bits);
        case LINE_END:
            /* This names the input that the arguments lack. */
            if (common->count > 0 && run.submitted == 0)
                submit(common);
            return;
        }
    }
}

void run_batch(const struct batch *batch, struct zpka_device *device, const struct options *options)
{
    atexit(wipe);
    run.batch = batch;
    run.device = device;
    run.options = options;
    require(zpka_get_info(device, &run.info));
    while (run.field_count < MAX_FIELDS && label(run.field_count))
        run.field_count++;

    struct fields given = read_arguments();

    if (batch->named ? given.count == run.field_count : options->argument_count > 0)
        submit(&given);
    else
        submit_lines(&given);
    drain();
}
