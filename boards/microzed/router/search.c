// SPDX-License-Identifier: MIT
// An A* search backwards, from a sink to the tree that its net already has.

#include <err.h>
#include <float.h>
#include <stdlib.h>

#include "router.h"

enum {
    MOST_LABELS = 1 << 22
};

// What the fastest wires take. The search assumes more, and gives up a little delay for much speed.
constexpr float HASTE = 1.4f;
constexpr float LAST_STEP = 0.4f;
constexpr float WORTH_CARE = 0.99f;
constexpr float PER_COLUMN = 0.060f;
constexpr float PER_ROW = 0.034f;
// An output of a DSP block or a block RAM may leave by any switch box of its tile.
constexpr float TILE_HEIGHT = 5 * PER_ROW;
// What a wire costs a connection with slack, before congestion, on top of a share of its delay.
constexpr float WIRE_PRICE = 0.06f;
constexpr float DELAY_SHARE = 0.6f;

// A node that the search has reached, and the way on from it to the sink.
struct label {
    int node, next, edge;
    float cost, delay, estimate;
};

struct entry {
    float key;
    int label;
};

struct search {
    struct chip *chip;
    const struct tree *tree;
    const struct net *net;
    const struct connection *connection;
    float crowding;
    struct box goal;
    float goal_cost;
};

static struct label labels[MOST_LABELS];
static struct entry heap[MOST_LABELS];
static int label_count, heap_count, search_number;

static void push(float key, struct label label)
{
    if (label_count == MOST_LABELS)
        errx(1, "a search has run away");
    int i = heap_count++;
    for (; i && heap[(i - 1) / 2].key > key; i = (i - 1) / 2)
        heap[i] = heap[(i - 1) / 2];
    heap[i] = (struct entry){key, label_count};
    labels[label_count++] = label;
}

static int pop(void)
{
    const struct entry first = heap[0], last = heap[--heap_count];
    int i = 0;
    for (int child = 1; child < heap_count; i = child, child = 2 * child + 1) {
        child += child + 1 < heap_count && heap[child + 1].key < heap[child].key;
        if (heap[child].key >= last.key)
            break;
        heap[i] = heap[child];
    }
    heap[i] = last;
    return first.label;
}

static int gap(int low, int high, int other_low, int other_high)
{
    return low > other_high ? low - other_high : other_low > high ? other_low - high : 0;
}

static float distance(struct box a, struct box b)
{
    return PER_COLUMN * gap(a.left, a.right, b.left, b.right) +
           PER_ROW * gap(a.top, a.bottom, b.top, b.bottom);
}

static const struct node *switch_box_before(const struct chip *chip, const struct node *node)
{
    const struct node *found = node->role == FABRIC ? node : nullptr;
    for (int i = node->first_edge; !found && node->role == INLET && i < node[1].first_edge; i++)
        found = switch_box_before(chip, &chip->nodes[chip->edges[i].from]);
    return found;
}

// Aims at the branch that promises the least cost. Any other will do if the search meets it.
static void choose_goal(struct search *search)
{
    const struct node *nodes = search->chip->nodes;
    const struct node *start = switch_box_before(search->chip, &nodes[search->connection->sink]);
    float least = FLT_MAX;
    for (int i = 0; start && search->net->source >= 0 && i < search->tree->count; i++) {
        const struct branch *branch = &search->tree->branches[i];
        const struct node *node = &nodes[branch->node];
        const float cost = search->connection->criticality * branch->delay;
        if (node->role != INLET && cost + distance(node->box, start->box) < least) {
            least = cost + distance(node->box, start->box);
            search->goal = node->box;
            search->goal_cost = cost;
        }
    }
}

static bool is_end(const struct search *search, const struct node *node)
{
    const int source = search->net->source;
    return node->tree == search->tree->number || (source < 0 && node->role == -source);
}

static float delay_to(const struct search *search, const struct node *node)
{
    return node->tree == search->tree->number ? search->tree->branches[node->label].delay : 0;
}

static bool leads_nowhere(const struct search *search, const struct node *node)
{
    const int source = search->net->source;
    if (node->role == OUTLET)
        return source < 0 || distance(node->box, search->chip->nodes[source].box) > TILE_HEIGHT;
    return node->role >= TIED_LOW;
}

static void expand(const struct search *search, int index)
{
    const struct label here = labels[index];
    const struct node *at = &search->chip->nodes[here.node];
    const float criticality = search->connection->criticality;
    const float haste = criticality > WORTH_CARE ? 1 : HASTE;
    for (int i = at->first_edge; i < at[1].first_edge; i++) {
        const struct edge edge = search->chip->edges[i];
        struct node *node = &search->chip->nodes[edge.from];
        const bool ends = is_end(search, node);
        if (edge.needs > search->connection->freedom || (!ends && leads_nowhere(search, node)))
            continue;
        const float step = edge.picoseconds / 1000.0f, delay = here.delay + step;
        if ((ends || node->role == OUTLET) &&
            delay + delay_to(search, node) < search->connection->least)
            continue;
        float cost = here.cost + (criticality + (1 - criticality) * DELAY_SHARE) * step;
        if (ends) {
            cost += criticality * delay_to(search, node);
        } else {
            const float demand = (1 + node->history) * (1 + search->crowding * node->users);
            cost += (1 - criticality) * WIRE_PRICE * (demand - (node->role != FABRIC));
        }
        if (node->search == search_number && node->cost <= cost)
            continue;
        node->search = search_number;
        node->cost = cost;
        float estimate = ends || node->role == OUTLET ? 0 : here.estimate;
        if (!ends && node->role == FABRIC)
            estimate = search->goal_cost + LAST_STEP * (1 - 0.5f * criticality) +
                       (search->net->source < 0 ? 0 : haste * distance(node->box, search->goal));
        push(cost + estimate, (struct label){edge.from, index, i, cost, delay, estimate});
    }
}

// Returns the label at which the search meets the tree or a constant, or -1.
static int find(const struct search *search)
{
    label_count = heap_count = 0;
    search_number++;
    push(0, (struct label){.node = search->connection->sink, .next = -1});
    while (heap_count) {
        const int index = pop();
        const struct node *node = &search->chip->nodes[labels[index].node];
        if (is_end(search, node))
            return index;
        if (!index || labels[index].cost <= node->cost)
            expand(search, index);
    }
    return -1;
}

static struct path trace(const struct search *search, int end)
{
    const struct node *node = &search->chip->nodes[labels[end].node];
    const struct branch *branches = search->tree->branches;
    const int joint = node->tree == search->tree->number ? node->label : -1;
    int shared = 0, own = 0;
    for (int i = joint; i >= 0 && branches[i].parent >= 0; i = branches[i].parent)
        shared++;
    for (int i = end; i; i = labels[i].next)
        own++;
    const struct path path = {allocate(shared + own, sizeof(int)), shared + own};
    for (int i = end, step = shared; i; i = labels[i].next)
        path.edges[step++] = labels[i].edge;
    for (int i = joint; shared; i = branches[i].parent)
        path.edges[--shared] = branches[i].edge;
    return path;
}

void search(struct chip *chip, const struct tree *tree, const struct net *net,
            struct connection *connection, float crowding)
{
    struct search search = {chip, tree, net, connection, crowding, {0}, 0};
    choose_goal(&search);
    const int end = find(&search);
    if (end < 0)
        errx(1, "no way leads to node %d", connection->sink);
    if (connection->path.edges != connection->best.edges)
        free(connection->path.edges);
    connection->path = trace(&search, end);
}
