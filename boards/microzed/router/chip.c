// SPDX-License-Identifier: MIT
// Expands the tile types into one graph, in which each node lists the switches that drive it.

#include "router.h"

constexpr float TYPICAL_LOAD_ATTOFARADS = 8500;
constexpr float OHM_ATTOFARADS_PER_PICOSECOND = 1e6f;

struct tile_type {
    struct tile_switch *switches;
    int *ties; /* The role of each wire that is tied, or 0. */
    int switch_count, wire_count;
    bool is_switch_box;
};

struct tile {
    const struct tile_type *type;
    int x, y;
    int *nodes;
};

static int *read_integers(int count)
{
    int *values = allocate(count, sizeof(int));
    for (int i = 0; i < count; i++)
        values[i] = read_integer();
    return values;
}

static void read_type(struct tile_type *type)
{
    type->is_switch_box = read_integer();
    type->wire_count = read_integer();
    type->ties = read_integers(type->wire_count);
    type->switch_count = read_integer();
    const int fields = sizeof(struct tile_switch) / sizeof(int);
    type->switches = (struct tile_switch *)read_integers(fields * type->switch_count);
}

static void widen(struct node *node, struct box at)
{
    const struct box old = node->role == FABRIC ? node->box : at;
    node->role = FABRIC;
    node->box = (struct box){
        old.left < at.left ? old.left : at.left,
        old.right > at.right ? old.right : at.right,
        old.top < at.top ? old.top : at.top,
        old.bottom > at.bottom ? old.bottom : at.bottom,
    };
}

static void mark_outlet(struct chip *chip, struct node *node, struct box at)
{
    if (node->role != INLET)
        return;
    node->role = OUTLET;
    node->box = at;
    for (int i = node->first_edge; i < node[1].first_edge; i++)
        mark_outlet(chip, &chip->nodes[chip->edges[i].from], at);
}

static struct box box_of(const struct tile *tile)
{
    return (struct box){tile->x, tile->x, tile->y, tile->y};
}

const struct tile_switch *switch_of(const struct chip *chip, int edge)
{
    return &chip->switches[chip->origins[edge] >> 16][chip->origins[edge] & 0xffff];
}

// In picoseconds, as in flow/timing.py. `attofarads` are those of the switches on the node.
float switch_delay(const struct chip *chip, const struct tile_switch *s, int node, float attofarads)
{
    const float ohms = s->ohms + chip->ohms[node] / 2.0f,
                load = chip->attofarads[node] + attofarads;
    return s->picoseconds + ohms * load / OHM_ATTOFARADS_PER_PICOSECOND;
}

// Each node's `first_edge` starts at its end, and comes down as the edges go in.
static void add_edges(struct chip *chip, const struct tile *tile, int number)
{
    chip->switches[number] = tile->type->switches;
    for (int i = 0; i < tile->type->switch_count; i++) {
        const struct tile_switch *s = &tile->type->switches[i];
        const int to = tile->nodes[s->driven], edge = --chip->nodes[to].first_edge;
        const float picoseconds = switch_delay(chip, s, to, TYPICAL_LOAD_ATTOFARADS);
        chip->edges[edge] = (struct edge){tile->nodes[s->driver], picoseconds, s->needs};
        chip->origins[edge] = (uint32_t)number << 16 | i;
        if (tile->type->is_switch_box)
            widen(&chip->nodes[to], box_of(tile));
    }
    for (int wire = 0; wire < tile->type->wire_count; wire++)
        if (tile->type->ties[wire])
            chip->nodes[tile->nodes[wire]].role = tile->type->ties[wire];
}

void read_chip(struct chip *chip)
{
    chip->node_count = read_integer();
    chip->nodes = allocate(chip->node_count + 1, sizeof(struct node));
    chip->ohms = read_integers(chip->node_count);
    chip->attofarads = read_integers(chip->node_count);

    const int type_count = read_integer();
    struct tile_type *types = allocate(type_count, sizeof(*types));
    for (int i = 0; i < type_count; i++)
        read_type(&types[i]);

    const int tile_count = read_integer();
    struct tile *tiles = allocate(tile_count, sizeof(*tiles));
    for (struct tile *tile = tiles; tile < tiles + tile_count; tile++) {
        tile->type = &types[read_integer()];
        tile->x = read_integer();
        tile->y = read_integer();
        tile->nodes = read_integers(tile->type->wire_count);
        for (int i = 0; i < tile->type->switch_count; i++)
            chip->nodes[tile->nodes[tile->type->switches[i].driven]].first_edge++;
    }
    for (int i = 1; i <= chip->node_count; i++)
        chip->nodes[i].first_edge += chip->nodes[i - 1].first_edge;
    const int edge_count = chip->nodes[chip->node_count].first_edge;
    chip->edges = allocate(edge_count, sizeof(struct edge));
    chip->origins = allocate(edge_count, sizeof(uint32_t));
    chip->switches = allocate(tile_count, sizeof(*chip->switches));
    for (int i = 0; i < tile_count; i++)
        add_edges(chip, &tiles[i], i);

    for (const struct tile *tile = tiles; tile < tiles + tile_count; tile++) {
        for (int i = 0; tile->type->is_switch_box && i < tile->type->switch_count; i++) {
            struct node *driver = &chip->nodes[tile->nodes[tile->type->switches[i].driver]];
            mark_outlet(chip, driver, box_of(tile));
        }
    }
}
