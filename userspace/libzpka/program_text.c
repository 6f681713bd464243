/* SPDX-License-Identifier: MIT */
/* Programs from text, and to text. */
#include <stdlib.h>
#include <string.h>

#include "program.h"

_Static_assert(ZPKA_MESSAGE_SIZE == ERROR_BYTES && ZPKA_MAX_OUTPUTS == MAX_OUTPUTS &&
                   ZPKA_MAX_INPUTS == MAX_INTEGERS && ZPKA_MAX_SOURCE == MAX_SOURCE_BYTES,
               "zpka.h states the assembler's limits");

static void describe(struct zpka_program *program)
{
    const struct user_program *code = &program->code;
    struct zpka_program_info *info = &program->info;

    *info = (struct zpka_program_info){
        .input_names = program->input_names,
        .output_names = program->output_names,
        .instructions = code->word_count - first_code_word(code),
        .max_instructions = USER_WORDS - first_code_word(code),
        .max_modulus_bits = code->words[MODULUS_LIMIT_WORD],
    };
    for (size_t i = 0; i < code->integer_count; i++) {
        const struct integer *integer = &code->integers[i];

        if (integer->direction == INPUT)
            program->input_names[info->input_count++] = integer->name;
        if (integer->direction == OUTPUT)
            program->output_names[info->output_count++] = integer->name;
    }
}

static enum zpka_status assemble(const char *file, const char *text, size_t length,
                                 struct zpka_program **program, char error[ERROR_BYTES])
{
    if (!file || !text || !program)
        return ZPKA_ERR_ARGUMENT;
    struct zpka_program *fresh = malloc(sizeof *fresh);
    enum assembly outcome =
        fresh ? assemble_user_program(file, text, length, &fresh->code, error) : OUT_OF_MEMORY;

    if (outcome != ASSEMBLED) {
        free(fresh);
        return outcome == REFUSED ? ZPKA_ERR_BAD_PROGRAM : ZPKA_ERR_RESOURCES;
    }
    describe(fresh);
    *program = fresh;
    return ZPKA_OK;
}

enum zpka_status zpka_assemble(const char *file, const char *text, size_t length,
                               struct zpka_program **program, char message[ZPKA_MESSAGE_SIZE])
{
    char error[ERROR_BYTES];
    enum zpka_status status = assemble(file, text, length, program, error);

    if (status != ZPKA_OK && message)
        strcpy(message, status == ZPKA_ERR_BAD_PROGRAM ? error : zpka_strerror(status));
    return status;
}

void zpka_free_program(struct zpka_program *program)
{
    free(program);
}

const struct zpka_program_info *zpka_program_info(const struct zpka_program *program)
{
    return program ? &program->info : NULL;
}

enum zpka_status zpka_save_program(const struct zpka_program *program, char **text)
{
    char *written = NULL;
    size_t length;

    if (!program || !text)
        return ZPKA_ERR_ARGUMENT;
    FILE *stream = open_memstream(&written, &length);

    if (!stream)
        return ZPKA_ERR_RESOURCES;
    write_assembled(&program->code, stream);
    bool failed = ferror(stream);

    if (fclose(stream) != 0 || failed) {
        free(written);
        return ZPKA_ERR_RESOURCES;
    }
    *text = written;
    return ZPKA_OK;
}
