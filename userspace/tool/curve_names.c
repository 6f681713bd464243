/* SPDX-License-Identifier: MIT */
/* How the command line gives a curve: by name, or as P,A,B,GX,GY,N. */
#include <err.h>
#include <stdio.h>
#include <string.h>

#include "hex.h"
#include "tool.h"

#define PARAMETERS 6
#define MAX_CHARACTERS 512

static struct zpka_number parse_parameter(struct text text, int index)
{
    static const char *const labels[PARAMETERS] = {"P", "A", "B", "GX", "GY", "N"};
    static uint8_t bytes[PARAMETERS][MAX_CHARACTERS];
    char problem[HEX_PROBLEM_BYTES];
    struct text field, extra;

    next_field(&text, &field);
    if (next_field(&text, &extra))
        errx(EXIT_BAD_INPUT, "CURVE: %s: there is a blank inside the number", labels[index]);
    if (field.length > MAX_CHARACTERS)
        errx(EXIT_BAD_INPUT, "CURVE: %s: too long; the limit is %d bits", labels[index],
             ZPKA_CURVE_MAX_BITS);
    size_t length = decode_hex(field, false, bytes[index], problem);

    if (length == 0)
        errx(EXIT_BAD_INPUT, "CURVE: %s: %s", labels[index], problem);
    return (struct zpka_number){bytes[index], length};
}

static const struct zpka_curve *parse_parameters(const char *text)
{
    static struct zpka_curve curve;
    struct zpka_number *numbers[] = {&curve.p, &curve.a, &curve.b, &curve.gx, &curve.gy, &curve.n};

    for (int index = 0; index < PARAMETERS; index++) {
        size_t length = strcspn(text, ",");

        if ((text[length] == ',') != (index < PARAMETERS - 1))
            errx(EXIT_BAD_INPUT, "CURVE: give the six numbers P,A,B,GX,GY,N");
        *numbers[index] = parse_parameter((struct text){text, length}, index);
        text += length + 1;
    }
    return &curve;
}

const struct zpka_curve *parse_curve(const char *text)
{
    const struct zpka_curve *curve =
        strchr(text, ',') ? parse_parameters(text) : zpka_named_curve(text);

    /* The text is not repeated: it is the key, if the curve was left out. */
    if (!curve)
        errx(EXIT_BAD_INPUT, "the first argument is no known curve; 'zpka curves' lists the names");
    return curve;
}

static void print_parameters(const struct zpka_curve *curve)
{
    const struct zpka_number numbers[] = {curve->p,  curve->a,  curve->b,
                                          curve->gx, curve->gy, curve->n};

    for (int index = 0; index < PARAMETERS; index++) {
        print_number(numbers[index].bytes, numbers[index].length);
        putchar(index < PARAMETERS - 1 ? ',' : '\n');
    }
}

enum exit_code command_curves(const struct options *options)
{
    for (int i = 0; i < options->argument_count; i++) {
        const struct zpka_curve *curve = zpka_named_curve(options->arguments[i]);

        if (!curve)
            errx(EXIT_BAD_INPUT, "'%s' is no known curve of the form y^2 = x^3 + ax + b",
                 options->arguments[i]);
        print_parameters(curve);
    }
    if (options->argument_count == 0) {
        for (size_t i = 0; zpka_curve_name(i); i++)
            puts(zpka_curve_name(i));
        puts("x25519");
    }
    return EXIT_OK;
}
