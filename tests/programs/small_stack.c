/* SPDX-License-Identifier: MIT */
/* small_stack FILE...: assembles all at once, each in a thread with a small stack. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <zpka.h>

#define STACK_BYTES (64 * 1024)

static void *assemble(void *path)
{
    char *text = malloc(ZPKA_MAX_SOURCE), *outcome = malloc(ZPKA_MESSAGE_SIZE);
    FILE *file = fopen(path, "r");
    size_t length = fread(text, 1, ZPKA_MAX_SOURCE, file);
    struct zpka_program *program;

    if (zpka_assemble("text", text, length, &program, outcome) == ZPKA_OK)
        sprintf(outcome, "%u instructions", zpka_program_info(program)->instructions);
    return outcome;
}

int main(int argc, char **argv)
{
    pthread_t threads[argc];
    pthread_attr_t attributes;
    void *outcome;

    pthread_attr_init(&attributes);
    if (pthread_attr_setstacksize(&attributes, STACK_BYTES) != 0)
        return 1;
    for (int i = 1; i < argc; i++)
        pthread_create(&threads[i], &attributes, assemble, argv[i]);
    for (int i = 1; i < argc; i++) {
        pthread_join(threads[i], &outcome);
        puts(outcome);
    }
    return 0;
}
