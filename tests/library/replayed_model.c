/* SPDX-License-Identifier: MIT */
/*
 * Stands in for libzpka_model.so. Run natively, it records what the RTL in REAL_MODEL answers.
 * Under Valgrind it plays that back, since a simulator branches on its data and would take hours.
 * Results are undefined once an undefined word has gone in.
 */
#include <assert.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <valgrind/memcheck.h>

#include "zpka_model.h"
#include "zpka_regs.h"

#define REAL(name) ((typeof(zpka_model_##name) *)dlsym(real_model, "zpka_model_" #name))
#define TAPED(value) tape(real_model ? (value) : 0)

static void *real_model;
static FILE *recording;
static bool holds_secret;

static uint64_t tape(uint64_t value)
{
    if (real_model)
        assert(fwrite(&value, sizeof value, 1, recording) == 1);
    else
        assert(fread(&value, sizeof value, 1, recording) == 1);
    return value;
}

struct zpka_model *zpka_model_create(void)
{
    assert((recording = fopen(getenv("RECORDING"), RUNNING_ON_VALGRIND ? "r" : "w")));
    if (RUNNING_ON_VALGRIND)
        return NULL;
    assert((real_model = dlopen(REAL_MODEL, RTLD_NOW | RTLD_DEEPBIND)));
    return REAL(create)();
}

void zpka_model_destroy(struct zpka_model *model)
{
    if (real_model)
        REAL(destroy)(model);
    assert(fclose(recording) == 0);
}

bool zpka_model_read(struct zpka_model *model, uint32_t offset, uint32_t *value)
{
    bool answered = TAPED(REAL(read)(model, offset, value));

    *value = TAPED(*value);
    if (offset == ZPKA__RESULT_offset && holds_secret)
        VALGRIND_MAKE_MEM_UNDEFINED(value, sizeof *value);
    return answered;
}

bool zpka_model_write(struct zpka_model *model, uint32_t offset, uint32_t value)
{
    uint32_t undefined = 0;

    (void)VALGRIND_GET_VBITS(&value, &undefined, sizeof value);
    holds_secret |= undefined != 0;
    if (offset != ZPKA__DATA_offset)
        VALGRIND_CHECK_VALUE_IS_DEFINED(value);
    assert(TAPED(offset) == offset);
    return TAPED(REAL(write)(model, offset, value));
}

uint64_t zpka_model_run(struct zpka_model *model, uint64_t cycles)
{
    return TAPED(REAL(run)(model, cycles));
}

uint64_t zpka_model_cycles(const struct zpka_model *model)
{
    return TAPED(REAL(cycles)(model));
}

bool zpka_model_irq(const struct zpka_model *model)
{
    return TAPED(REAL(irq)(model));
}
