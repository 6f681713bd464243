/* SPDX-License-Identifier: MIT */
/* Hands out the lane's scalars and numbers. */

#include "assembler.h"

/* A wipe clears scalar 0, and no name stands for it. */
const struct value zero_scalar = {.kind = SCALAR, .number = 0};
const struct value zero_number = {.kind = NUMBER, .number = NumberZero};

static const char *whose(const struct assembler *as)
{
    return as->user ? ", with the library's" : "";
}

/* Global scalars count up from 1, and those of blocks down from the top. */
struct value new_scalar(struct assembler *as)
{
    long number = as->nesting ? SCALARS - ++as->local_scalars : ++as->global_scalars;

    if (as->nesting && as->local_scalars > as->routine.local_scalars)
        as->routine.local_scalars = as->local_scalars;
    if (as->local_scalars > as->most_local_scalars)
        as->most_local_scalars = as->local_scalars;
    if (as->global_scalars + as->most_local_scalars >= SCALARS)
        fail(as, "more than %d scalars and repeats at once%s", SCALARS - 1, whose(as));
    return (struct value){.kind = SCALAR, .number = number};
}

static int new_register(struct assembler *as)
{
    if (as->numbers == NumberModulus)
        fail(as, "more than %d numbers and temporaries%s", NumberModulus, whose(as));
    return as->numbers++;
}

struct value new_number(struct assembler *as)
{
    if (!as->run.open)
        return (struct value){.kind = NUMBER, .number = new_register(as)};
    if (as->run.temporaries == MAX_RUN)
        fail(as, "more than %d temporaries", MAX_RUN);
    return (struct value){.kind = NUMBER, .number = FIRST_TEMPORARY + as->run.temporaries++};
}

bool open_run(struct assembler *as)
{
    if (as->run.open)
        return false;
    as->run = (struct run){.open = true, .start = as->words};
    return true;
}

/* The fields of an instruction that name a temporary, the result last. Returns their count. */
static size_t find_temporaries(struct instruction *instruction, long *fields[3])
{
    size_t count = 0;

    if (instruction->a.kind == NUMBER && instruction->a.number >= FIRST_TEMPORARY)
        fields[count++] = &instruction->a.number;
    if (instruction->b.kind == NUMBER && instruction->b.number >= FIRST_TEMPORARY)
        fields[count++] = &instruction->b.number;
    if ((is_product(instruction) || is_sum(instruction)) && instruction->d >= FIRST_TEMPORARY)
        fields[count++] = &instruction->d;
    return count;
}

/* A register of the pool that nothing needs after instruction `now`. It is then taken `until`. */
static int take_from_pool(struct assembler *as, size_t *taken_until, size_t now, size_t until)
{
    int place = 0;

    while (place < as->pool_size && taken_until[place] > now)
        place++;
    if (place == as->pool_size) {
        int fresh = new_register(as);

        as->pool[as->pool_size++] = fresh;
    }
    taken_until[place] = until;
    return as->pool[place];
}

/* A result may take the register of its own operand: reading runs ahead of writing. */
void close_run(struct assembler *as)
{
    size_t last_use[NUMBER_NAMES], taken_until[NumberModulus] = {0};
    long registers[NUMBER_NAMES], *fields[3];

    as->run.open = false;
    if (as->surveying)
        return;

    for (size_t i = as->run.start; i < as->words; i++) {
        for (size_t field = find_temporaries(&as->code[i], fields); field-- > 0;) {
            last_use[*fields[field]] = i;
            registers[*fields[field]] = -1;
        }
    }
    for (size_t i = as->run.start; i < as->words; i++) {
        size_t count = find_temporaries(&as->code[i], fields);

        for (size_t field = 0; field < count; field++) {
            long name = *fields[field];

            if (registers[name] < 0 && fields[field] != &as->code[i].d)
                fail(as, "a number of this block is read before it is written");
            if (registers[name] < 0)
                registers[name] = take_from_pool(as, taken_until, i, last_use[name]);
            *fields[field] = registers[name];
        }
    }
}
