// SPDX-License-Identifier: MIT
// Every move swaps the same slots of two runs of sites, so the placement is always legal.

#include <err.h>
#include <math.h>
#include <stdlib.h>

#include "placer.h"

constexpr int BLOCK_SPACING = 10; // Columns of slices between those of DSP blocks or RAMs.
constexpr int SCATTER_TRIES = 1000000;

// How often, out of 256, a macro of one position takes the rest of its slice along.
constexpr int WHOLE_SLICE_ODDS = 10;
// How often a macro goes to one that it is connected to, however far that is.
constexpr int LEAP_ODDS = 64;
constexpr int LEAP_RANGE = 3;

struct swap {
    struct site *sites[2];
    int first_slot[2];
    int slots, height;
};

static uint64_t state;

void seed_moves(uint64_t seed)
{
    state = seed;
}

// The top half of a linear congruential generator: the same on every machine.
static int below(int limit)
{
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (state >> 32) * limit >> 32;
}

static bool agree(int *shared, int own)
{
    if (own && !*shared)
        *shared = own;
    return !own || own == *shared;
}

// Whether a site's slots can live together, with `count` from `first` on replaced by `guests`.
static bool legal(const struct site *site, int first, int count, const struct slot *guests)
{
    int control = 0, memory = 0, clock = 0;
    for (int i = 0; i < SLOTS; i++) {
        const bool guest = i >= first && i < first + count && guests;
        const struct slot *slot = guest ? &guests[i - first] : &site->slots[i];
        if (!agree(&control, slot->control) || !agree(&memory, slot->memory) ||
            !agree(&clock, slot->clock))
            return false;
        if (guest && slot->macro && !(slot->macro->kinds & site->kind))
            return false;
    }
    return true;
}

static void settle(struct problem *problem, struct macro *macro, struct site *site, int slot)
{
    macro->site = site;
    macro->slot = slot;
    problem->points[macro - problem->macros] = (struct point){site->x, site->y};
}

static bool put(struct problem *problem, struct macro *macro, struct site *site, int position)
{
    const int height = macro->height ? macro->height : 1;
    const int first = macro->height ? 0 : 2 * position, count = macro->height ? SLOTS : 2;
    if (site->row + height > problem->columns[site->column].count)
        return false;
    for (int commit = 0; commit < 2; commit++) {
        for (int row = 0; row < height; row++) {
            struct slot merged[SLOTS];
            for (int i = 0; i < count; i++) {
                const struct slot *own = &macro->shape[row * SLOTS + i];
                struct slot *there = &site[row].slots[first + i];
                if (own->macro && there->macro)
                    return false;
                merged[i] = own->macro ? *own : *there;
                if (commit)
                    *there = merged[i];
            }
            if (!legal(&site[row], first, count, merged))
                return false;
        }
    }
    settle(problem, macro, site, first + !macro->shape[0].macro);
    return true;
}

// Macros come tallest first. Each that is free goes beside the one before if it fits, and else
// anywhere.
void scatter(struct problem *problem)
{
    struct site *site = problem->columns[0].sites;
    struct macro *const end = problem->macros + problem->macro_count;
    for (struct macro *macro = problem->macros; macro < end; macro++)
        if (macro->pinned && !put(problem, macro, macro->site, 0))
            errx(1, "two cells are pinned to one site");
    for (struct macro *macro = problem->macros; macro < end; macro++) {
        for (int tries = 0; !macro->pinned && !put(problem, macro, site, tries % POSITIONS);
             tries++) {
            if (tries == SCATTER_TRIES)
                errx(1, "the design does not fit the chip");
            if (tries % POSITIONS == POSITIONS - 1) {
                const struct column *column = &problem->columns[below(problem->column_count)];
                site = &column->sites[below(column->count)];
            }
        }
    }
}

// A macro must move whole or not at all.
static bool cuts_nothing(const struct swap *swap, int end)
{
    const struct site *low = swap->sites[end];
    for (int row = 0; row < swap->height; row++) {
        for (int i = 0; i < swap->slots; i++) {
            const struct macro *macro = low[row].slots[swap->first_slot[end] + i].macro;
            if (!macro)
                continue;
            if (macro->pinned ||
                (swap->slots == 1 && macro->shape[0].macro && macro->shape[1].macro))
                return false;
            if (macro->height && (swap->slots < SLOTS || macro->site->row < low->row ||
                                  macro->site->row + macro->height > low->row + swap->height))
                return false;
        }
    }
    return true;
}

static bool allowed(const struct swap *swap)
{
    for (int end = 0; end < 2; end++) {
        if (!cuts_nothing(swap, end))
            return false;
        for (int row = 0; row < swap->height; row++) {
            const struct slot *guests = &swap->sites[!end][row].slots[swap->first_slot[!end]];
            if (!legal(&swap->sites[end][row], swap->first_slot[end], swap->slots, guests))
                return false;
        }
    }
    return true;
}

// Macros move one at a time, so a connection between two of them is counted once.
static float shift_cost(const struct problem *problem, const struct macro *macro,
                        const struct site *to)
{
    const struct site *from = macro->site;
    float change = 0;
    for (const struct link *link = macro->links; link < macro->links + macro->link_count; link++) {
        const struct point other = problem->points[link->other];
        const int y = other.y - link->rise;
        change += link_cost(link, to->x - other.x, to->y - y) -
                  link_cost(link, from->x - other.x, from->y - y);
    }
    return change;
}

// Carries out a swap, which undoes itself. Returns the change in cost if `priced`.
static float exchange(struct problem *problem, const struct swap *swap, bool priced)
{
    float change = 0;
    for (int row = 0; row < swap->height; row++) {
        struct site *sites[2] = {swap->sites[0] + row, swap->sites[1] + row};
        const bool regroups = priced && swap->slots < SLOTS;
        if (regroups)
            change -= slice_cost(sites[0]) + slice_cost(sites[1]);
        for (int i = 0; i < swap->slots; i++) {
            const int index[2] = {swap->first_slot[0] + i, swap->first_slot[1] + i};
            const struct slot old[2] = {sites[0]->slots[index[0]], sites[1]->slots[index[1]]};
            for (int end = 0; end < 2; end++) {
                struct macro *macro = old[end].macro;
                sites[!end]->slots[index[!end]] = old[end];
                if (!macro || macro->site != sites[end] || macro->slot != index[end])
                    continue;
                if (priced)
                    change += shift_cost(problem, macro, sites[!end]);
                settle(problem, macro, sites[!end], index[!end]);
            }
        }
        if (regroups)
            change += slice_cost(sites[0]) + slice_cost(sites[1]);
    }
    return change;
}

// A site for the macro within about `range` rows and columns of sites from `centre`.
static struct site *near(const struct problem *problem, const struct macro *macro,
                         const struct site *centre, int range)
{
    const int spacing = macro->kinds & SLICES ? 1 : BLOCK_SPACING;
    const int columns = range + 2 * spacing, rows = range + (spacing > 1 ? 5 : 1);
    for (int tries = 0; tries < 4 * spacing; tries++) {
        const int index = centre->column + below(2 * columns + 1) - columns;
        if (index < 0 || index >= problem->column_count)
            continue;
        const struct column *column = &problem->columns[index];
        const int y = centre->y + below(2 * rows + 1) - rows;
        const int row = (y * column->count + below(column->count)) / problem->rows;
        if (y >= 0 && row + (macro->height ? macro->height : 1) <= column->count &&
            column->sites[row].kind & macro->kinds)
            return &column->sites[row];
    }
    return nullptr;
}

static struct site *destination(const struct problem *problem, const struct macro *macro, int range)
{
    if (!macro->link_count || below(256) >= LEAP_ODDS)
        return near(problem, macro, macro->site, range);
    const struct link *link = &macro->links[below(macro->link_count)];
    return near(problem, macro, problem->macros[link->other].site, LEAP_RANGE);
}

static bool holds_tall_macro(const struct site *sites, int height)
{
    for (int i = 0; i < height * SLOTS; i++) {
        const struct macro *macro = sites[i / SLOTS].slots[i % SLOTS].macro;
        if (macro && macro->height)
            return true;
    }
    return false;
}

// Moves a macro's slices to near `centre` at any cost, if only small ones have to make way.
bool force_move(struct problem *problem, const struct macro *macro, const struct site *centre)
{
    struct site *to = near(problem, macro, centre, LEAP_RANGE);
    const struct swap swap = {{macro->site, to}, {0, 0}, SLOTS, macro->height ? macro->height : 1};
    if (!to || to == macro->site || holds_tall_macro(to, swap.height) || !allowed(&swap))
        return false;
    exchange(problem, &swap, false);
    return true;
}

static bool accept(float change, float temperature)
{
    return change <= 0 || below(1 << 24) < (1 << 24) * expf(-change / temperature);
}

// Moves a tall macro up or down by a row: the slice in its way passes through it.
static float slide(struct problem *problem, const struct macro *macro, int rise, bool priced)
{
    struct site *site = macro->site + (rise > 0 ? macro->height : -1);
    float change = 0;
    for (int row = macro->height; row > 0; row--, site -= rise)
        change += exchange(problem, &(struct swap){{site, site - rise}, {0, 0}, SLOTS, 1}, priced);
    return change;
}

static bool try_slide(struct problem *problem, const struct macro *macro, int rise,
                      float temperature)
{
    const struct column *column = &problem->columns[macro->site->column];
    const int row = macro->site->row + (rise > 0 ? macro->height : -1);
    if (row < 0 || row >= column->count || holds_tall_macro(&column->sites[row], 1))
        return false;
    if (accept(slide(problem, macro, rise, true), temperature))
        return true;
    slide(problem, macro, -rise, false);
    return false;
}

bool try_move(struct problem *problem, float temperature, float range)
{
    // Tall macros come first. They are few and hard to move, so they get more turns.
    const struct macro *macro =
        &problem->macros[below(below(8) ? problem->macro_count : problem->tall_count)];
    struct site *to = macro->pinned ? nullptr : destination(problem, macro, range);
    if (!to)
        return false;
    struct swap swap = {{macro->site, to}, {0, 0}, SLOTS, macro->height ? macro->height : 1};
    if (to->column == macro->site->column && abs(to->row - macro->site->row) < swap.height)
        return swap.height > 1 && try_slide(problem, macro, to > macro->site ? 1 : -1, temperature);
    if (!macro->height && below(256) >= WHOLE_SLICE_ODDS) {
        const int position = below(POSITIONS), side = macro->slot % 2;
        const struct macro *other = to->slots[2 * position].macro;
        const bool both = (macro->shape[0].macro && macro->shape[1].macro) ||
                          (other && !other->height && other->shape[1].macro);
        swap.slots = both ? 2 : 1;
        swap.first_slot[0] = macro->slot - (both ? side : 0);
        swap.first_slot[1] = 2 * position + (both ? 0 : side);
    }
    if (!allowed(&swap))
        return false;
    if (accept(exchange(problem, &swap, true), temperature))
        return true;
    exchange(problem, &swap, false);
    return false;
}
