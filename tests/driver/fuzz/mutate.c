/* SPDX-License-Identifier: MIT */
#include "mutate.h"

#include <string.h>

/* Each operand ends a slot of zeros, so that it can grow to the left. */
#define SLOT_SIZE 3072

#define PICK(...) ((uint64_t[]){__VA_ARGS__})[below(sizeof((uint64_t[]){__VA_ARGS__}) / 8)]

static uint8_t *slot_end(unsigned operand)
{
    return user_memory + (operand + 2) * SLOT_SIZE;
}

static struct zpka_ioc_buffer ending_at(uint8_t *end, uint32_t length)
{
    return (struct zpka_ioc_buffer){.data = (uintptr_t)end - length, .length = length};
}

struct zpka_ioc_buffer whole_output(void)
{
    return ending_at(user_memory + USER_SIZE, ZPKA_IOC_MAX_LENGTH);
}

struct zpka_ioc_wide_job lay_out(const struct job *job)
{
    struct zpka_ioc_wide_job request = job->wide;

    memset(user_memory, 0, USER_SIZE);
    for (unsigned operand = 0; operand < ZPKA_IOC_WIDE_OPERANDS; operand++) {
        struct zpka_ioc_buffer *buffer = zpka_ioc_operand(&request, operand);

        if (buffer->length)
            memcpy(slot_end(operand) - buffer->length, (void *)buffer->data, buffer->length);
        *buffer = ending_at(slot_end(operand), buffer->length);
    }
    return request;
}

static uint32_t awkward_length(uint32_t old)
{
    uint32_t limit = PICK(32, 66, 512, 1024, ZPKA_IOC_CURVE_MAX_LENGTH, ZPKA_IOC_MAX_LENGTH);

    return PICK(0, 1, old - 1, old + 1, old + 4, 2 * old, limit - 1, limit, limit + 1);
}

void mutate_field(void *request, size_t size)
{
    uint32_t *field = (uint32_t *)request + below(size / 4);

    /* The middle ones wrap when they are turned into bits, or added. */
    *field = PICK(below(16), awkward_length(*field), 1U << 29, (1U << 29) + 1, 1U << 31, UINT32_MAX,
                  UINT32_MAX - 3, *field ^ 1U << below(32), random());
}

static void mutate_value(uint8_t *end, uint32_t length)
{
    uint8_t *start = end - length;

    switch (below(6)) {
    case 0:
        memset(start, PICK(0, 0xff), length);
        break;
    case 1:
        memset(start, 0, length);
        end[-1] = below(4);
        break;
    case 2:
        end[-1] ^= 1;
        break;
    case 3:
        *start = PICK(0, 1, 0x7f, 0x80, 0xff);
        break;
    default:
        start[below(length)] ^= 1 << below(8);
    }
}

/* Mostly one that is in use. */
static unsigned some_operand(struct zpka_ioc_wide_job *request)
{
    unsigned operand, tries = 12;

    do
        operand = below(ZPKA_IOC_WIDE_OPERANDS);
    while (!zpka_ioc_operand(request, operand)->length && tries--);
    return operand;
}

void mutate(struct zpka_ioc_wide_job *request)
{
    unsigned operand = some_operand(request);
    struct zpka_ioc_buffer *buffer = zpka_ioc_operand(request, operand);
    uint64_t last = (uintptr_t)user_memory + USER_SIZE - buffer->length;

    switch (below(12)) {
    case 0:
    case 1:
        mutate_field(request, sizeof(*request));
        break;
    case 2:
        mutate_field(buffer, sizeof(*buffer));
        break;
    case 3:
        buffer->data = PICK(0, last, last + 1, (uintptr_t)ARGUMENT, -(uint64_t)buffer->length);
        break;
    case 4:
        *buffer = *zpka_ioc_operand(request, some_operand(request));
        break;
    case 5:
        *(below(2)   ? &request->job.unit
          : below(2) ? &request->flags
                     : &request->job.operation) = below(below(4) ? 3 : 24);
        break;
    case 6:
    case 7:
        *buffer = ending_at(slot_end(operand), awkward_length(buffer->length));
        /* fall through */
    default:
        if (buffer->length && buffer->length <= SLOT_SIZE && below(4))
            mutate_value(slot_end(operand), buffer->length);
    }
}
