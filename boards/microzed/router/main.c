// SPDX-License-Identifier: MIT
// Routes every net, then again and again those that share a wire or lie on the longest paths.

#include <err.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "router.h"

enum {
    MOST_BRANCHES = 1 << 20,
    MOST_PASSES = 300,
    PASSES_THAT_TUNE = 25,
    ROUNDS_A_LINE = 20
};

constexpr float FIRST_CROWDING = 0.5f;
constexpr float FIRST_GROWTH = 1.35f;
constexpr float LATER_CROWDING = 6;
constexpr float LATER_GROWTH = 1.6f;
constexpr float MOST_CROWDING = 100000;
constexpr float HISTORY_STEP = 0.4f;
constexpr float HISTORY_KEPT = 0.9f;
constexpr float MOST_CRITICAL = 0.985f;
constexpr float WORTH_TUNING = 0.85f;
constexpr float MEMORY = 0.97f;
constexpr float SHARE_ABOVE_REFERENCE = 0.002f;
constexpr float FIRST_SHARE_URGED = 0.01f;
constexpr float LAST_SHARE_URGED = 0.0003f;
constexpr float URGENCY_STEP = 0.2f;
constexpr float URGENCY_PER_NS = 5;
constexpr float CALMING = 0.02f;
constexpr float MOST_URGENCY = 6;

constexpr float UNROUTED = FLT_MAX;

static struct chip chip;
static struct timing timing;
static struct tree tree;
static struct net *nets;
static struct connection *connections;
static int net_count, connection_count;

static void read_nets(void)
{
    net_count = read_integer();
    connection_count = read_integer();
    nets = allocate(net_count, sizeof(*nets));
    connections = allocate(connection_count, sizeof(*connections));
    for (int i = 0, first = 0; i < net_count; first += nets[i++].count) {
        nets[i].source = read_integer();
        nets[i].count = read_integer();
        nets[i].first = first;
        for (struct connection *c = &connections[first]; c < connections + first + nets[i].count;
             c++) {
            c->sink = read_integer();
            c->freedom = read_integer();
            c->least = read_fraction();
        }
    }
}

static void occupy(int change)
{
    for (int i = 0; i < tree.count; i++)
        chip.nodes[tree.branches[i].node].users += change;
}

static bool needs_routing(const struct connection *connection, bool tuning)
{
    if (connection->due || (tuning && connection->criticality > WORTH_TUNING))
        return true;
    for (int step = 0; step < connection->path.length; step++)
        if (chip.nodes[node_after(&chip, connection, step)].users > 1)
            return true;
    return false;
}

static int more_critical_first(const void *one, const void *other)
{
    const int a = *(const int *)one, b = *(const int *)other;
    const float lead = connections[a].criticality - connections[b].criticality;
    return lead ? (lead > 0 ? -1 : 1) : a - b;
}

static void route_net(const struct net *net, float crowding, bool tuning)
{
    static int *work;
    if (!work)
        work = allocate(connection_count, sizeof(int));
    const int end = net->first + net->count;
    int count = 0;
    for (int i = net->first; i < end; i++)
        if (needs_routing(&connections[i], tuning))
            work[count++] = i;
    if (!count)
        return;

    start_tree(&chip, &tree, net);
    if (connections[net->first].path.edges) {
        for (int i = net->first; i < end; i++)
            grow_tree(&chip, &tree, &connections[i]);
        occupy(-1);
    }
    start_tree(&chip, &tree, net);
    for (int i = net->first, next = 0; i < end; i++) {
        if (next < count && work[next] == i)
            next++;
        else
            grow_tree(&chip, &tree, &connections[i]);
    }
    qsort(work, count, sizeof(int), more_critical_first);
    for (int i = 0; i < count; i++) {
        search(&chip, &tree, net, &connections[work[i]], crowding);
        connections[work[i]].due = false;
        grow_tree(&chip, &tree, &connections[work[i]]);
    }
    occupy(+1);
    time_tree(&chip, &tree);
    for (int i = net->first; i < end; i++)
        timing.delays[i] = tree.branches[chip.nodes[connections[i].sink].label].delay;
}

// Makes shared wires dearer for good, and counts them.
static int charge_shared_wires(void)
{
    int shared = 0;
    tree.number++;
    for (const struct connection *c = connections; c < connections + connection_count; c++) {
        for (int step = 0; step < c->path.length; step++) {
            struct node *node = &chip.nodes[node_after(&chip, c, step)];
            if (node->users > 1 && node->tree != tree.number) {
                node->tree = tree.number;
                node->history += HISTORY_STEP * (node->users - 1);
                shared++;
            }
        }
    }
    return shared;
}

static float update_criticalities(void)
{
    const float worst = analyse(&timing);
    const float reference = path_exceeded_by(&timing, SHARE_ABOVE_REFERENCE);
    for (int i = 0; i < connection_count; i++) {
        struct connection *c = &connections[i];
        const float share = timing.paths[i] / reference;
        float now = fminf(share * share * share, MOST_CRITICAL);
        if (c->urgency > 0)
            now = 1 - (1 - now) * expf(-c->urgency);
        c->criticality = fmaxf(now, MEMORY * c->criticality);
    }
    return worst;
}

// Picks the connections of the longest paths for the next round, and lets them win more wires.
static void urge(float share)
{
    const float goal = path_exceeded_by(&timing, share);
    for (int i = 0; i < connection_count; i++) {
        struct connection *c = &connections[i];
        c->due = timing.paths[i] > goal;
        c->urgency += c->due ? URGENCY_STEP + URGENCY_PER_NS * (timing.paths[i] - goal) : -CALMING;
        c->urgency = fminf(fmaxf(c->urgency, 0), MOST_URGENCY);
    }
    for (int i = 0; i < chip.node_count; i++)
        chip.nodes[i].history *= HISTORY_KEPT;
    update_criticalities();
}

// Returns the longest path once no wire is shared.
static float negotiate(float crowding, float growth, int passes_that_tune)
{
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        for (int i = 0; i < net_count; i++)
            route_net(&nets[i], crowding, pass < passes_that_tune);
        const int shared = charge_shared_wires();
        const float worst = update_criticalities();
        if (!shared)
            return worst;
        crowding = fminf(crowding * growth, MOST_CROWDING);
    }
    return UNROUTED;
}

static void keep_routes(void)
{
    for (struct connection *c = connections; c < connections + connection_count; c++) {
        if (c->best.edges != c->path.edges)
            free(c->best.edges);
        c->best = c->path;
    }
}

// A line a net: for each switch its origin, negated if it starts from the source or a constant.
static void write_routes(void)
{
    for (const struct net *net = nets; net < nets + net_count; net++) {
        start_tree(&chip, &tree, net);
        for (int i = net->first; i < net->first + net->count; i++) {
            connections[i].path = connections[i].best;
            grow_tree(&chip, &tree, &connections[i]);
        }
        for (const struct branch *b = tree.branches; b < tree.branches + tree.count; b++)
            if (b->parent >= 0)
                printf("%s%u ", tree.branches[b->parent].parent < 0 ? "-" : "",
                       chip.origins[b->edge]);
        putchar('\n');
    }
}

int main(int argc, char **argv)
{
    if (argc != 2)
        errx(2, "usage: router ROUNDS < problem > routes");
    read_chip(&chip);
    read_nets();
    read_timing(&timing, connection_count);
    tree.branches = allocate(MOST_BRANCHES, sizeof(struct branch));
    for (int i = 0; i < connection_count; i++) {
        connections[i].criticality = 0.5f;
        connections[i].due = true;
    }

    float best = negotiate(FIRST_CROWDING, FIRST_GROWTH, PASSES_THAT_TUNE);
    if (best == UNROUTED)
        errx(1, "the design is too congested to route");
    keep_routes();

    // Each round disturbs some other paths. Ever fewer are urged, so that ever fewer are disturbed.
    const int rounds = atoi(argv[1]);
    for (int round = 1; round <= rounds; round++) {
        urge(FIRST_SHARE_URGED * powf(LAST_SHARE_URGED / FIRST_SHARE_URGED, (float)round / rounds));
        const float worst = negotiate(LATER_CROWDING, LATER_GROWTH, 0);
        if (worst < best) {
            best = worst;
            keep_routes();
        }
        if (round % ROUNDS_A_LINE == 0)
            fprintf(stderr, "router: %3d%%, longest path %.2f ns\n", 100 * round / rounds, best);
    }
    write_routes();
}
