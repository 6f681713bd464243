/* SPDX-License-Identifier: MIT */
/*
 * A model of when a lane of nine cells starts each instruction. It only guides the scheduler: the
 * lane itself waits for whatever an instruction needs, so any order is right.
 */

#include "assembler.h"

enum {
    PASS_BITS = 9 * 24,
    PASS_MARGIN = 53,

    INSTRUCTION_CYCLES = 4,
    BUFFER_READ_CYCLES = 9,
    LOOP_CYCLES = 11,
    RING_CYCLES = 50,
    PRODUCT_CYCLES = 54, /* From the start of its last pass until a result can be used. */
    SUM_CYCLES = 8,      /* From the end of its pass. */
    ADDER_IDLE_CYCLES = 13,
    PRODUCTS = 4,

    LOOP_ROUNDS = 3,
    UNKNOWN = -1,
};

/* A pass of a product, on its way round the ring. */
struct pass {
    long back_at, passes_left, result;
};

struct lane {
    long frame, passes;
    long now, ring_free, adder_free;
    long ready[NUMBER_NAMES];
    struct pass circling[PRODUCTS];
    unsigned head, tail;
    long ends[PRODUCTS]; /* Of the latest products to end. */
    unsigned begun, ended;
};

bool is_product(const struct instruction *instruction)
{
    return instruction->opcode == OpMont || instruction->opcode == OpMontSecond;
}

bool is_sum(const struct instruction *instruction)
{
    return instruction->opcode == OpSelectChanged ||
           (instruction->opcode >= OpPowerOfTwo && instruction->opcode <= OpStore);
}

bool reads_buffer(const struct instruction *instruction)
{
    return instruction->opcode >= OpFetch && instruction->opcode <= OpScan;
}

static long later(long a, long b)
{
    return a > b ? a : b;
}

static void launch(struct lane *lane, long start, long passes_left, long result)
{
    lane->ring_free = start + lane->frame;
    if (passes_left > 1) {
        lane->circling[lane->tail++ % PRODUCTS] =
            (struct pass){start + RING_CYCLES, passes_left - 1, result};
        lane->ready[result] = UNKNOWN;
    } else {
        lane->ready[result] = lane->ends[lane->ended++ % PRODUCTS] = start + PRODUCT_CYCLES;
    }
}

static void resume(struct lane *lane)
{
    struct pass pass = lane->circling[lane->head++ % PRODUCTS];

    launch(lane, later(lane->ring_free, pass.back_at), pass.passes_left, pass.result);
}

static void wait_for(struct lane *lane, long number)
{
    if (number == NumberZero)
        return;
    while (lane->ready[number] == UNKNOWN)
        resume(lane);
    lane->now = later(lane->now, lane->ready[number]);
}

static void start_product(struct lane *lane, long result)
{
    if (lane->begun - lane->ended == PRODUCTS) {
        for (unsigned ended = lane->ended; lane->ended == ended;)
            resume(lane);
    }
    lane->now = later(lane->now, lane->ends[lane->begun++ % PRODUCTS]);

    while (lane->head != lane->tail &&
           lane->circling[lane->head % PRODUCTS].back_at <= later(lane->now, lane->ring_free))
        resume(lane);
    lane->now = later(lane->now, lane->ring_free);
    launch(lane, lane->now, lane->passes, result);
}

static void start(struct lane *lane, const struct instruction *instruction)
{
    if (is_product(instruction) || is_sum(instruction)) {
        wait_for(lane, instruction->d);
        wait_for(lane, instruction->a.number);
        if (instruction->b.kind == NUMBER)
            wait_for(lane, instruction->b.number);
    }

    if (is_product(instruction)) {
        start_product(lane, instruction->d);
    } else if (is_sum(instruction)) {
        lane->now = later(lane->now, lane->adder_free);
        lane->adder_free = lane->now + lane->frame;
        lane->ready[instruction->d] = lane->adder_free + SUM_CYCLES;
    } else if (reads_buffer(instruction) || instruction->opcode == OpSeek) {
        lane->now = later(lane->now, lane->adder_free + ADDER_IDLE_CYCLES);
    }
    lane->now += reads_buffer(instruction) ? BUFFER_READ_CYCLES : INSTRUCTION_CYCLES;
}

long passes_for(long modulus_bits)
{
    return (modulus_bits + PASS_MARGIN + PASS_BITS - 1) / PASS_BITS;
}

long estimate_time(const struct instruction *const *order, size_t count, long modulus_bits)
{
    struct lane lane = {
        .frame = 2 * ((modulus_bits + FRAME_MARGIN + LIMB_BITS - 1) / LIMB_BITS),
        .passes = passes_for(modulus_bits),
    };

    for (int round = 0; round < LOOP_ROUNDS; round++) {
        for (size_t i = 0; i < count; i++)
            start(&lane, order[i]);
        lane.now += LOOP_CYCLES;
    }
    return lane.now;
}
