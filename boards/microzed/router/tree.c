// SPDX-License-Identifier: MIT
// A net's paths, merged. Only the net at hand has a tree, and the chip's nodes point into it.

#include "router.h"

static int add_branch(struct chip *chip, struct tree *tree, int node, int parent, int edge)
{
    const float before = parent < 0 ? 0 : tree->branches[parent].delay;
    const float own = edge < 0 ? 0 : chip->edges[edge].picoseconds / 1000.0f;
    tree->branches[tree->count] = (struct branch){node, parent, edge, before + own, 0};
    chip->nodes[node].tree = tree->number;
    return chip->nodes[node].label = tree->count++;
}

void start_tree(struct chip *chip, struct tree *tree, const struct net *net)
{
    tree->number++;
    tree->count = 0;
    if (net->source >= 0)
        add_branch(chip, tree, net->source, -1, -1);
}

// The node that a step of the path drives. Step -1 gives its source.
int node_after(const struct chip *chip, const struct connection *connection, int step)
{
    const struct path *path = &connection->path;
    return step + 1 < path->length ? chip->edges[path->edges[step + 1]].from : connection->sink;
}

// Returns the sink's branch.
int grow_tree(struct chip *chip, struct tree *tree, const struct connection *connection)
{
    int branch = -1;
    for (int step = -1; step < connection->path.length; step++) {
        const int node = node_after(chip, connection, step);
        const int edge = step < 0 ? -1 : connection->path.edges[step];
        branch = chip->nodes[node].tree == tree->number
                     ? chip->nodes[node].label
                     : add_branch(chip, tree, node, branch, edge);
    }
    return branch;
}

// Times each switch with the load that it really has.
void time_tree(struct chip *chip, struct tree *tree)
{
    struct branch *branches = tree->branches;
    for (int i = tree->count - 1; i >= 0; i--) {
        if (branches[i].parent < 0)
            continue;
        const struct tile_switch *s = switch_of(chip, branches[i].edge);
        const float behind = chip->attofarads[branches[i].node] + branches[i].attofarads;
        branches[branches[i].parent].attofarads += s->attofarads + (s->buffered ? 0 : behind);
    }
    for (struct branch *b = branches; b < branches + tree->count; b++)
        if (b->parent >= 0)
            b->delay = branches[b->parent].delay +
                       switch_delay(chip, switch_of(chip, b->edge), b->node, b->attofarads) / 1000;
}
