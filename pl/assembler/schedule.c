/* SPDX-License-Identifier: MIT */
/*
 * Orders a run of instructions so that the multiplier and the adder seldom wait.
 *
 * A lane issues in order, and its ring takes products in bursts, which defeats list scheduling. So
 * this anneals: it moves one instruction at a time, as far as its dependences allow, and keeps a
 * move that costs less than a falling threshold. The same source always gives the same order.
 */

#include <string.h>

#include "assembler.h"

enum {
    MOVES_AN_INSTRUCTION = 2000,
    FIRST_THRESHOLD = 24,
};

/* What instructions read and write: a number's name, or one of these. */
enum {
    NOTHING = -1,
    FIRST_SCALAR = NUMBER_NAMES,
    INDEX = FIRST_SCALAR + SCALARS,
    BUFFER_PORT,
};

struct uses {
    short reads[4], writes[2];
};

struct search {
    const struct instruction *source;
    size_t count;
    uint8_t bound[MAX_RUN][MAX_RUN / 8]; /* A bit for each two that must keep their order. */
    const struct instruction *order[MAX_RUN];
    uint32_t random;
};

static long resource_of_number(long number)
{
    if (number == NumberZero)
        return NOTHING;
    if (number == NumberInverse || number == NumberSecondInverse)
        return NumberModulus;
    return number == NumberUpperTable ? NumberTable : number;
}

static long resource_of(struct operand operand)
{
    if (operand.kind == NUMBER)
        return resource_of_number(operand.number);
    return operand.kind == SCALAR ? FIRST_SCALAR + operand.number : NOTHING;
}

static struct uses uses_of(struct assembler *as, const struct instruction *instruction)
{
    int opcode = instruction->opcode;
    struct uses uses = {
        .reads = {resource_of(instruction->a), resource_of(instruction->b), NOTHING, NOTHING},
        .writes = {NOTHING, NOTHING},
    };

    if (is_product(instruction) || is_sum(instruction)) {
        uses.writes[0] = resource_of_number(instruction->d);
        uses.reads[2] = NumberModulus;
    } else if (opcode == OpPlus || opcode == OpMinus || opcode == OpFetch || opcode == OpPeek) {
        uses.writes[0] = FIRST_SCALAR + instruction->d;
    } else if (opcode == OpScan || opcode == OpSetIndex) {
        uses.writes[0] = INDEX;
    } else if (opcode != OpSeek) {
        fail(as, "a schedule cannot branch, call, sync, resize or end the job");
    }

    if (opcode == OpSelect || opcode == OpSelectChanged || uses.reads[1] == NumberTable ||
        uses.writes[0] == NumberTable)
        uses.reads[3] = INDEX;
    if (reads_buffer(instruction) || opcode == OpSeek || opcode == OpLoad || opcode == OpStore)
        uses.writes[1] = BUFFER_PORT;
    return uses;
}

static bool disturbs(const struct uses *writer, const struct uses *other)
{
    for (size_t w = 0; w < 2; w++) {
        long written = writer->writes[w];
        bool used = written == other->writes[w];

        for (size_t r = 0; r < 4; r++)
            used |= written == other->reads[r];
        if (used && written != NOTHING)
            return true;
    }
    return false;
}

static void find_dependences(struct assembler *as, struct search *search)
{
    struct uses uses[MAX_RUN];

    for (size_t i = 0; i < search->count; i++) {
        uses[i] = uses_of(as, &search->source[i]);
        for (size_t j = 0; j < i; j++) {
            if (disturbs(&uses[i], &uses[j]) || disturbs(&uses[j], &uses[i])) {
                search->bound[i][j / 8] |= 1 << j % 8;
                search->bound[j][i / 8] |= 1 << i % 8;
            }
        }
    }
}

static size_t random_below(struct search *search, size_t limit)
{
    search->random = search->random * 1664525 + 1013904223;
    return (search->random >> 12) % limit;
}

static bool may_pass(const struct search *search, size_t i, size_t j)
{
    ptrdiff_t one = search->order[i] - search->source, other = search->order[j] - search->source;

    return !(search->bound[one][other / 8] >> other % 8 & 1);
}

static size_t choose_new_place(struct search *search, size_t from)
{
    size_t low = from, high = from;

    while (low > 0 && may_pass(search, from, low - 1))
        low--;
    while (high + 1 < search->count && may_pass(search, from, high + 1))
        high++;
    return low + random_below(search, high - low + 1);
}

static void move(const struct instruction **order, size_t from, size_t to)
{
    const struct instruction *moved = order[from];

    if (from < to)
        memmove(order + from, order + from + 1, (to - from) * sizeof *order);
    else
        memmove(order + to + 1, order + to, (from - to) * sizeof *order);
    order[to] = moved;
}

/* Any order is right, so a search takes at most half of the steps that are left. */
static long take_moves(struct assembler *as, size_t count, long modulus_bits)
{
    long steps_a_move = (long)count * passes_for(modulus_bits) + 1;
    long moves = MOVES_AN_INSTRUCTION * (long)count, most = as->search_steps / 2 / steps_a_move;

    if (moves > most)
        moves = most;
    as->search_steps -= moves * steps_a_move;
    return moves;
}

/* Writes the best order that it meets to `best`. */
static void anneal(struct search *search, long moves, long modulus_bits, struct instruction *best)
{
    long time = estimate_time(search->order, search->count, modulus_bits), best_time = time;

    for (long left = moves; left > 0; left--) {
        size_t from = random_below(search, search->count), to = choose_new_place(search, from);
        long threshold = (long)random_below(search, (size_t)(FIRST_THRESHOLD * left / moves) + 1);

        if (to == from)
            continue;
        move(search->order, from, to);

        long new_time = estimate_time(search->order, search->count, modulus_bits);

        if (new_time > time + threshold) {
            move(search->order, to, from);
            continue;
        }
        time = new_time;
        if (time < best_time) {
            best_time = time;
            for (size_t i = 0; i < search->count; i++)
                best[i] = *search->order[i];
        }
    }
}

void schedule(struct assembler *as, long modulus_bits)
{
    struct instruction source[MAX_RUN];
    struct search search = {.source = source, .count = as->words - as->run.start};

    if (search.count > MAX_RUN)
        fail(as, "a schedule takes at most %d instructions", MAX_RUN);
    for (size_t i = 0; i < search.count; i++) {
        source[i] = as->code[as->run.start + i];
        search.order[i] = &source[i];
    }
    find_dependences(as, &search);
    if (!as->surveying)
        anneal(&search, take_moves(as, search.count, modulus_bits), modulus_bits,
               &as->code[as->run.start]);
}
