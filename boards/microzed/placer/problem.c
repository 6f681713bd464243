// SPDX-License-Identifier: MIT
// Reads the problem from standard input, and writes where each macro went.

#include <stdio.h>

#include "placer.h"

static void read_columns(struct problem *problem)
{
    problem->column_count = read_integer();
    problem->columns = allocate(problem->column_count, sizeof(struct column));
    for (int i = 0; i < problem->column_count; i++) {
        struct column *column = &problem->columns[i];
        const int x = read_integer(), kind = read_integer();
        column->count = read_integer();
        if (column->count > problem->rows)
            problem->rows = column->count;
        column->sites = allocate(column->count, sizeof(struct site));
        for (int row = 0; row < column->count; row++)
            column->sites[row] =
                (struct site){.x = x, .y = read_integer(), .kind = kind, .column = i, .row = row};
    }
}

static void read_macro(struct problem *problem, struct macro *macro)
{
    macro->kinds = read_integer();
    macro->height = read_integer();
    problem->tall_count += macro->height > 0;
    const int column = read_integer(), row = read_integer();
    macro->pinned = column >= 0;
    if (macro->pinned)
        macro->site = &problem->columns[column].sites[row];
    macro->shape = allocate(SLOTS * (macro->height + 1), sizeof(struct slot));
    for (int count = read_integer(); count > 0; count--) {
        struct slot *slot = &macro->shape[read_integer()];
        slot->macro = macro;
        slot->control = read_integer();
        slot->memory = read_integer();
        slot->clock = read_integer();
        slot->has_flip_flop = read_integer();
    }
}

static void add_link(struct macro *macro, int other, int rise, int connection)
{
    macro->links[macro->link_count++] = (struct link){other, rise, connection, 0, 0};
}

static void read_connections(struct problem *problem)
{
    problem->connection_count = read_integer();
    problem->connections = allocate(problem->connection_count, sizeof(struct connection));
    for (int i = 0; i < problem->connection_count; i++) {
        struct connection *c = &problem->connections[i];
        c->driver = read_integer();
        c->driver_row = read_integer();
        c->sink = read_integer();
        c->sink_row = read_integer();
        c->wire_weight = read_fraction();
        c->pull = read_fraction();
        problem->macros[c->driver].link_count++;
        problem->macros[c->sink].link_count++;
        problem->macros[c->sink].inputs += c->wire_weight > 0;
    }
    struct link *links = allocate(2 * problem->connection_count, sizeof(struct link));
    for (int i = 0; i < problem->macro_count; i++) {
        problem->macros[i].links = links;
        links += problem->macros[i].link_count;
        problem->macros[i].link_count = 0;
    }
    for (int i = 0; i < problem->connection_count; i++) {
        const struct connection *c = &problem->connections[i];
        if (c->driver == c->sink)
            continue;
        add_link(&problem->macros[c->driver], c->sink, c->driver_row - c->sink_row, i);
        add_link(&problem->macros[c->sink], c->driver, c->sink_row - c->driver_row, i);
    }
}

void read_problem(struct problem *problem)
{
    read_columns(problem);
    problem->macro_count = read_integer();
    problem->macros = allocate(problem->macro_count, sizeof(struct macro));
    problem->points = allocate(problem->macro_count, sizeof(struct point));
    for (int i = 0; i < problem->macro_count; i++)
        read_macro(problem, &problem->macros[i]);
    read_connections(problem);
    problem->pushes = allocate(problem->connection_count, sizeof(float));
    read_timing(&problem->timing, problem->connection_count);
}

void write_placement(const struct macro *macros, int count)
{
    for (const struct macro *macro = macros; macro < macros + count; macro++)
        printf("%d %d %d\n", macro->site->column, macro->site->row, macro->slot / 2);
}
