/* SPDX-License-Identifier: MIT */
/*
 * A timing-driven annealing placer. flow/placement.py writes its input and reads its output.
 *
 * A site is a slice, a DSP block or a block RAM. A slice has four positions, A to D, with two slots
 * each: a main slot (the LUT and its flip-flop) and a side slot (the X input, the second flip-flop
 * and the MUX output). A macro is a group of cells that moves as one.
 */
#ifndef PLACER_H
#define PLACER_H

#include <stdint.h>

#include "../common/common.h"

enum {
    POSITIONS = 4,
    SLOTS = 2 * POSITIONS,
    MAIN = 1,
    SIDE = 2,
    SLICES = 3 /* The kinds of both sorts of slice. */
};

struct slot {
    struct macro *macro;
    int control; /* Flip-flops in one slice share their enable and reset; 0 for none. */
    int memory;  /* LUT memories in one slice share their write enable; 0 for none. */
    int clock;   /* All of them share their clock; 0 for none. */
    bool has_flip_flop;
};

struct site {
    int x, y; /* In switch boxes. */
    int kind; /* One bit. */
    int column, row;
    struct slot slots[SLOTS];
};

/* Sites of one kind, one above the other. */
struct column {
    struct site *sites;
    int count;
};

/* A connection, seen from one of its ends. */
struct link {
    int other;
    int rise; /* How far this end's pin is above its macro, less the same for the other's. */
    int connection;
    float weight, budget;
};

struct point {
    int16_t x, y;
};

struct macro {
    int kinds;  /* The kinds of site that it fits. */
    int height; /* The sites that it spans; 0 if it takes one position of a slice. */
    bool pinned;
    struct slot *shape; /* SLOTS for each site. */
    struct site *site;  /* The lowest. */
    int slot;           /* The first that it takes there. */
    int inputs;         /* Connections that end at it. */
    float output_weight;
    struct link *links;
    int link_count;
};

struct connection {
    int driver, driver_row, sink, sink_row;
    float wire_weight, timing_weight, push_weight;
    float pull;   /* Weight for each degree of temperature, so it fades as the placement sets. */
    float budget; /* The delay up to which its paths stay harmless. */
};

struct problem {
    struct column *columns;
    struct macro *macros;
    struct point *points; /* Where each macro is, kept apart for the cache's sake. */
    struct connection *connections;
    float *pushes;
    struct timing timing;
    int rows, column_count, macro_count, tall_count, connection_count;
};

/* problem.c */
void read_problem(struct problem *problem);
void write_placement(const struct macro *macros, int count);

/* timing.c */
float link_cost(const struct link *link, int dx, int dy);
float slice_cost(const struct site *site);
float reweigh(struct problem *problem, float rate, float temperature);

/* moves.c */
void seed_moves(uint64_t seed);
void scatter(struct problem *problem);
bool force_move(struct problem *problem, const struct macro *macro, const struct site *centre);
bool try_move(struct problem *problem, float temperature, float range);

/* rescue.c */
void rescue(struct problem *problem, float worst);

#endif
