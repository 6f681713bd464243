/* SPDX-License-Identifier: MIT */
/*
 * A timing-driven router that negotiates congestion, after McMurchie and Ebeling's PathFinder.
 * flow/routing.py writes its input and reads its output. Delays are in nanoseconds.
 */
#ifndef ROUTER_H
#define ROUTER_H

#include <stdint.h>

#include "../common/common.h"

/* A switch, seen from the node that it drives. */
struct edge {
    int from;
    uint16_t picoseconds; /* With one typical switch as its load. */
    uint8_t needs;        /* The freedom to swap LUT pins that a connection must have to use it. */
};

struct tile_switch {
    int driven, driver, picoseconds, ohms, attofarads, buffered, needs;
};

enum role {
    INLET,  /* Between a switch box and a cell's input. */
    FABRIC, /* Driven in a switch box. */
    OUTLET, /* Between a cell's output and a switch box. */
    TIED_LOW,
    TIED_HIGH,
};

struct box {
    uint8_t left, right, top, bottom;
};

struct node {
    int first_edge; /* The next node's is the end. */
    struct box box; /* The switch boxes that can drive it, or that an outlet leads to. */
    uint8_t role, users;
    float history;
    int search, tree; /* The last search that reached it, and the last tree that held it. */
    float cost;       /* To the sink in that search. */
    int label;        /* Its label in that search, or its place in that tree. */
};

struct chip {
    struct node *nodes;
    struct edge *edges;
    uint32_t *origins; /* Of each edge: its tile in the top half, its switch there in the bottom. */
    const struct tile_switch **switches; /* Of each tile. */
    const int *ohms, *attofarads;        /* Of each node. */
    int node_count;
};

/* Edges from the source to a sink. */
struct path {
    int *edges;
    int length;
};

struct connection {
    int sink, freedom;
    float least; /* The delay that the sink's hold time calls for. */
    float criticality;
    float urgency; /* Grows for as long as it lies on one of the longest paths. */
    bool due;      /* It gets a new path even if it shares no wire. */
    struct path path, best;
};

struct net {
    int source; /* A node, or minus the role of the constant. */
    int first, count;
};

/* A node of the net being routed. */
struct branch {
    int node, parent, edge;
    float delay, attofarads;
};

struct tree {
    struct branch *branches;
    int count, number;
};

/* chip.c */
void read_chip(struct chip *chip);
const struct tile_switch *switch_of(const struct chip *chip, int edge);
float switch_delay(const struct chip *chip, const struct tile_switch *s, int node,
                   float attofarads);

/* tree.c */
void start_tree(struct chip *chip, struct tree *tree, const struct net *net);
int grow_tree(struct chip *chip, struct tree *tree, const struct connection *connection);
void time_tree(struct chip *chip, struct tree *tree);
int node_after(const struct chip *chip, const struct connection *connection, int step);

/* search.c: finds the connection's path from the tree. `crowding` prices a wire that is in use. */
void search(struct chip *chip, const struct tree *tree, const struct net *net,
            struct connection *connection, float crowding);

#endif
