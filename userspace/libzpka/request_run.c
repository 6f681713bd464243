/* SPDX-License-Identifier: MIT */
/*
 * Lays out a lane's buffer for a run of a user's program: its words, the inputs, the outputs and
 * the other integers. The first two are sent, as one long number; the rest starts as zeros.
 */
#include <string.h>
#include <sys/param.h>

#include "program.h"
#include "verdict.h"

/* Four limbs are whole bytes. So outputs, and the parts of the image, take groups of four. */
#define GROUP_LIMBS 4
#define GROUP_BYTES (GROUP_LIMBS * LIMB_BITS / 8)
#define PART_BYTES (60 * GROUP_BYTES)

#define MAX_INTEGER_BITS (8 * ZPKA_IOC_MAX_LENGTH)

_Static_assert(ZPKA_MAX_CYCLES == ZPKA_IOC_USER_MAX_CYCLES, "zpka.h states the driver's cap");

/* By integer, and then the ends of the three regions. Addresses count limbs. */
struct layout {
    const uint8_t *bytes[MAX_INTEGERS];
    uint32_t bits[MAX_INTEGERS], address[MAX_INTEGERS];
    uint32_t end[INTERNAL + 1];
};

static uint32_t whole(uint32_t count, uint32_t unit)
{
    return (count + unit - 1) / unit;
}

static enum zpka_status take_input(const struct user_program *code, struct zpka_named input,
                                   struct layout *layout)
{
    size_t i = 0;

    if (!input.name)
        return ZPKA_ERR_ARGUMENT;
    while (i < code->integer_count && strcmp(code->integers[i].name, input.name) != 0)
        i++;
    if (i == code->integer_count || code->integers[i].direction != INPUT || layout->bits[i])
        return blame_name(ZPKA_ERR_UNKNOWN_INPUT, input.name);

    enum zpka_status status = check_number(input.number);

    if (status != ZPKA_OK)
        return blame_name(status, code->integers[i].name);
    layout->bytes[i] = input.number.bytes;
    layout->bits[i] = 8 * input.number.length;
    return ZPKA_OK;
}

static enum zpka_status find_lengths(const struct zpka_run *job, struct layout *layout)
{
    const struct user_program *code = &job->program->code;

    for (size_t i = 0; i < job->input_count; i++) {
        enum zpka_status status = take_input(code, job->inputs[i], layout);

        if (status != ZPKA_OK)
            return status;
    }
    for (size_t i = 0; i < code->integer_count; i++) {
        const struct integer *integer = &code->integers[i];

        layout->bits[i] += integer->bits;
        for (size_t other = 0; other < i; other++)
            layout->bits[i] += integer->multiples[other] * layout->bits[other];
        if (layout->bits[i] == 0)
            return blame_name(ZPKA_ERR_MISSING_OPERAND, integer->name);
        if (layout->bits[i] > MAX_INTEGER_BITS)
            return blame_name(ZPKA_ERR_TOO_LONG, integer->name);
    }
    return ZPKA_OK;
}

static uint32_t result_length(const struct layout *layout)
{
    return (layout->end[OUTPUT] - layout->end[INPUT]) / GROUP_LIMBS * GROUP_BYTES;
}

static enum zpka_status find_addresses(const struct user_program *code, struct layout *layout)
{
    uint32_t next = USER_ORIGIN + code->word_count;

    for (enum direction direction = INPUT; direction <= INTERNAL; direction++) {
        uint32_t grain = direction == OUTPUT ? GROUP_LIMBS : 1;

        for (size_t i = 0; i < code->integer_count; i++) {
            if (code->integers[i].direction != direction)
                continue;
            layout->address[i] = next;
            next += grain * whole(layout->bits[i], grain * LIMB_BITS);
        }
        layout->end[direction] = next;
    }
    if (next > ZPKA_IOC_USER_MAX_LIMBS || result_length(layout) > ZPKA_IOC_MAX_LENGTH)
        return ZPKA_ERR_NO_ROOM;
    return ZPKA_OK;
}

/* The image is a big-endian number that ends with its array. */
static void put_bits(struct run_request *run, uint32_t address, uint32_t place, uint64_t bits,
                     uint32_t count)
{
    place += (address - USER_ORIGIN) * LIMB_BITS;
    bits <<= place % 8;
    for (uint32_t byte = place / 8; byte < whole(place + count, 8); byte++, bits >>= 8)
        run->image[sizeof run->image - 1 - byte] |= (uint8_t)bits;
}

static void put_word(struct run_request *run, size_t word, uint64_t value)
{
    put_bits(run, USER_ORIGIN + word, 0, value, LIMB_BITS);
}

static void put_integer(struct run_request *run, const struct layout *layout, size_t index)
{
    size_t entry = INTEGER_LIST_WORD + FIELDS_AN_ENTRY * index;
    uint32_t address = layout->address[index], bits = layout->bits[index];

    put_word(run, entry + BEFORE_FIELD, address - 1);
    put_word(run, entry + TOP_FIELD, (bits - 1) % LIMB_BITS);
    put_word(run, entry + BITS_FIELD, bits);
    put_word(run, entry + LAST_FIELD, address + (bits - 1) / LIMB_BITS);
    for (uint32_t place = 0; layout->bytes[index] && place < bits; place += 8)
        put_bits(run, address, place, layout->bytes[index][(bits - place) / 8 - 1], 8);
}

static void fill_image(const struct user_program *code, const struct layout *layout,
                       uint32_t device_bits, struct run_request *run)
{
    memset(run->image, 0, sizeof run->image);
    for (size_t word = 0; word < code->word_count; word++) {
        uint64_t value = code->words[word];

        put_word(run, word, word == MODULUS_LIMIT_WORD ? MIN(value, device_bits) : value);
    }
    put_word(run, FIRST_RESULT_WORD, layout->end[INPUT]);
    put_word(run, LAST_RESULT_WORD, layout->end[OUTPUT] - 1);
    for (size_t i = 0; i < code->integer_count; i++)
        put_integer(run, layout, i);
}

static struct zpka_number setting(uint8_t bytes[4], uint32_t value)
{
    for (int i = 4; i-- > 0; value >>= 8)
        bytes[i] = (uint8_t)value;
    return (struct zpka_number){bytes, 4};
}

static enum zpka_status add_run_operands(struct run_request *run, const struct layout *layout,
                                         uint32_t max_cycles)
{
    const uint32_t settings[] = {
        [ZPKA_IOC_USER_CYCLES] = max_cycles ?: ZPKA_MAX_CYCLES,
        [ZPKA_IOC_USER_LIMBS] = layout->end[INTERNAL],
        [ZPKA_IOC_USER_RESULT] = result_length(layout),
    };
    struct zpka_number numbers[ZPKA_IOC_USER_PART + ZPKA_IOC_USER_PARTS];
    uint32_t left = whole(layout->end[INPUT] - USER_ORIGIN, GROUP_LIMBS) * GROUP_BYTES;
    const uint8_t *end = run->image + sizeof run->image;
    int operand = 0;

    for (; operand < ZPKA_IOC_USER_PART; operand++)
        numbers[operand] = setting(run->settings[operand], settings[operand]);
    for (; left > 0; operand++) {
        uint32_t length = left < PART_BYTES ? left : PART_BYTES;

        end -= length;
        left -= length;
        numbers[operand] = (struct zpka_number){end, length};
    }
    return add_operands(&run->request, numbers, 0, operand - 1);
}

static void point_at_outputs(const struct user_program *code, const struct layout *layout,
                             struct zpka_outputs *outputs)
{
    outputs->count = 0;
    for (size_t i = 0; i < code->integer_count; i++) {
        if (code->integers[i].direction != OUTPUT)
            continue;
        uint32_t end = (layout->end[OUTPUT] - layout->address[i]) / GROUP_LIMBS * GROUP_BYTES;
        uint32_t length = whole(layout->bits[i], 8);

        outputs->values[outputs->count++] =
            (struct zpka_named){code->integers[i].name, {outputs->storage + end - length, length}};
    }
}

enum zpka_status describe_run(struct zpka_device *device, const struct zpka_run *job,
                              struct zpka_outputs *outputs, struct run_request *run)
{
    struct layout layout = {0};
    struct zpka_info info;

    blame_nothing();
    if (!job || !job->program || (job->input_count && !job->inputs) || !outputs)
        return ZPKA_ERR_ARGUMENT;
    if (job->max_cycles > ZPKA_MAX_CYCLES)
        return ZPKA_ERR_LONG_DEADLINE;
    const struct user_program *code = &job->program->code;
    enum zpka_status status = find_lengths(job, &layout) ?: find_addresses(code, &layout) ?: zpka_get_info(device, &info);

    if (status != ZPKA_OK)
        return status;
    fill_image(code, &layout, info.coprocessor_max_bits, run);
    point_at_outputs(code, &layout, outputs);
    begin_request(&run->request, ZPKA_IOC_USER, outputs->storage, result_length(&layout));
    return add_run_operands(run, &layout, job->max_cycles);
}
