/* SPDX-License-Identifier: MIT */
/* What the placer and the router share: their input's form, and the timing graph. */
#ifndef COMMON_H
#define COMMON_H

/* Zeroed memory, or the program ends. */
void *allocate(long count, int size);

/* Standard input is 32-bit integers in the machine's order. Fractions come as thousandths. */
int read_integer(void);
float read_fraction(void);

/* An edge of the timing graph. Edges come sorted, each after all that lead to it. */
struct arc {
    int from, to;
    int connection; /* Whose delay adds to the fixed one, or -1. */
    float delay;
    float share;   /* Of the push on its `to`, unscaled. */
    float urgency; /* If it ends a path: grows for as long as that is late. */
};

struct timing {
    struct arc *arcs;
    int arc_count, node_count, connection_count;
    float *arrival, *remaining, *push, *shares; /* By node. */
    float *delays;                              /* Of each connection: the caller fills them in. */
    float *paths;                               /* The longest through each connection. */
};

void read_timing(struct timing *timing, int connection_count);

/* Fills in `paths`, and returns the longest. */
float analyse(struct timing *timing);

/*
 * After `analyse`: leans harder on each path's end that is still among the latest `share`, and
 * eases off the others. The push flows back along the latest ways there, and `pushes` gets what
 * reaches each connection. So a cell is pulled as hard from before as from behind.
 */
void push_on_late_ends(struct timing *timing, float share, float *pushes);

/* After `analyse`: the length that this share of the connections have a longer path than. */
float path_exceeded_by(const struct timing *timing, float share);

#endif
