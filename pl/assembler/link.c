/* SPDX-License-Identifier: MIT */
/* Drops the instructions and numbers that a user's program never reaches, and packs the rest. */

#include "assembler.h"

enum {
    NUMBER_MEMORY_LIMBS = 2048,
    MAX_FRAME_LIMBS = 256,
};

/* By address and by register: what it becomes, or 0 if it is not needed. Registers count from 1. */
struct moves {
    uint16_t addresses[CODE_WORDS];
    uint8_t numbers[NumberModulus], number_count;
};

static bool has_target(const struct instruction *instruction)
{
    int opcode = instruction->opcode;

    return opcode == OpCall || opcode == OpLoop || (opcode >= OpIfEqual && opcode <= OpIfNonzero);
}

static bool goes_on(const struct instruction *instruction)
{
    int opcode = instruction->opcode;
    bool always_jumps = opcode == OpIfEqual && instruction->b.kind == SCALAR &&
                        instruction->a.number == instruction->b.number;

    return !always_jumps && opcode != OpReturn && opcode != OpFail && opcode != OpRelease;
}

static void mark_reachable(const struct assembler *as, uint16_t reached[CODE_WORDS])
{
    uint16_t targets[CODE_WORDS];
    size_t count = 0;

    targets[count++] = (uint16_t)as->code[ENTRY_WORDS].d;
    while (count > 0) {
        for (size_t at = targets[--count]; !reached[at]; at++) {
            reached[at] = true;
            if (has_target(&as->code[at]))
                targets[count++] = (uint16_t)as->code[at].d;
            if (!goes_on(&as->code[at]))
                break;
        }
    }
}

static void move_number(struct moves *moves, long *number)
{
    if (*number >= NumberModulus)
        return;
    if (!moves->numbers[*number])
        moves->numbers[*number] = ++moves->number_count;
    *number = moves->numbers[*number] - 1;
}

static uint64_t encode_moved(struct moves *moves, struct instruction instruction)
{
    if (has_target(&instruction))
        instruction.d = moves->addresses[instruction.d];
    if (is_product(&instruction) || is_sum(&instruction))
        move_number(moves, &instruction.d);
    if (instruction.a.kind == NUMBER)
        move_number(moves, &instruction.a.number);
    if (instruction.b.kind == NUMBER)
        move_number(moves, &instruction.b.number);
    return encode(instruction);
}

/* Numbers share their memory: each doubling of their count halves the longest frame. */
static uint64_t longest_modulus(unsigned numbers)
{
    unsigned limbs = MAX_FRAME_LIMBS;

    while (numbers * limbs > NUMBER_MEMORY_LIMBS)
        limbs /= 2;

    unsigned bits = limbs * LIMB_BITS - FRAME_MARGIN;

    return bits < MAX_MODULUS_BITS ? bits : MAX_MODULUS_BITS;
}

void link_program(struct assembler *as)
{
    struct user_program *program = as->user;
    struct moves moves = {0};
    size_t start = first_code_word(program), count = start;

    if (!as->program_at.file)
        fail(as, "there is no 'program' block");
    as->at = as->program_at;

    mark_reachable(as, moves.addresses);
    for (size_t at = 0; at < as->words; at++) {
        if (moves.addresses[at])
            moves.addresses[at] = (uint16_t)(USER_ORIGIN + count++);
    }
    if (count > USER_WORDS)
        fail(as, "the program has %zu instructions, and there is room for %zu", count - start,
             USER_WORDS - start);

    program->word_count = count;
    program->words[0] = encode_moved(&moves, as->code[ENTRY_WORDS]);
    for (size_t at = 0; at < as->words; at++) {
        if (moves.addresses[at])
            program->words[moves.addresses[at] - USER_ORIGIN] = encode_moved(&moves, as->code[at]);
    }
    program->words[MODULUS_LIMIT_WORD] = longest_modulus(moves.number_count);
}
