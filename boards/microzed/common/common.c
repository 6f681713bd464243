// SPDX-License-Identifier: MIT

#include "common.h"

#include <err.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    END_NODE = 1 // Of every path. As in flow/native.py.
};

void *allocate(long count, int size)
{
    void *memory = calloc(count + 1, size);
    if (!memory)
        errx(1, "out of memory");
    return memory;
}

int read_integer(void)
{
    int32_t value;
    if (fread_unlocked(&value, sizeof(value), 1, stdin) != 1)
        errx(1, "the input ends early");
    return value;
}

float read_fraction(void)
{
    return read_integer() / 1000.0f;
}

void read_timing(struct timing *timing, int connection_count)
{
    timing->connection_count = connection_count;
    timing->delays = allocate(connection_count, sizeof(float));
    timing->paths = allocate(connection_count, sizeof(float));
    timing->node_count = read_integer();
    timing->arrival = allocate(timing->node_count, sizeof(float));
    timing->remaining = allocate(timing->node_count, sizeof(float));
    timing->push = allocate(timing->node_count, sizeof(float));
    timing->shares = allocate(timing->node_count, sizeof(float));
    timing->arc_count = read_integer();
    timing->arcs = allocate(timing->arc_count, sizeof(struct arc));
    for (struct arc *arc = timing->arcs; arc < timing->arcs + timing->arc_count; arc++) {
        arc->from = read_integer();
        arc->to = read_integer();
        arc->connection = read_integer();
        arc->delay = read_fraction();
    }
}

static float delay_of(const struct timing *timing, const struct arc *arc)
{
    return arc->delay + (arc->connection < 0 ? 0 : timing->delays[arc->connection]);
}

float analyse(struct timing *timing)
{
    float *arrival = timing->arrival, *remaining = timing->remaining, worst = 0;
    memset(arrival, 0, timing->node_count * sizeof(float));
    memset(timing->paths, 0, timing->connection_count * sizeof(float));
    memset(remaining, 0, timing->node_count * sizeof(float));
    for (const struct arc *arc = timing->arcs; arc < timing->arcs + timing->arc_count; arc++)
        arrival[arc->to] = fmaxf(arrival[arc->to], arrival[arc->from] + delay_of(timing, arc));
    for (int i = timing->arc_count - 1; i >= 0; i--) {
        const struct arc *arc = &timing->arcs[i];
        const float rest = remaining[arc->to] + delay_of(timing, arc);
        remaining[arc->from] = fmaxf(remaining[arc->from], rest);
        if (arc->connection >= 0)
            timing->paths[arc->connection] =
                fmaxf(timing->paths[arc->connection], arrival[arc->from] + rest);
        worst = fmaxf(worst, arrival[arc->from] + rest);
    }
    return worst;
}

static float urge(struct arc *end, float lateness)
{
    const float RATE = 0.3f, MOST_EARLY_NS = 0.1f, MOST_LATE_NS = 0.5f, MOST_URGENCY = 5;
    end->urgency += RATE * fminf(fmaxf(lateness, -MOST_EARLY_NS), MOST_LATE_NS);
    end->urgency = fminf(fmaxf(end->urgency, 0), MOST_URGENCY);
    return end->urgency > 0 ? expm1f(end->urgency) : 0;
}

void push_on_late_ends(struct timing *timing, float share, float *pushes)
{
    const float SPREAD_NS = 0.08f;
    const float goal = path_exceeded_by(timing, share), *arrival = timing->arrival;
    memset(timing->push, 0, timing->node_count * sizeof(float));
    memset(timing->shares, 0, timing->node_count * sizeof(float));
    for (struct arc *arc = timing->arcs; arc < timing->arcs + timing->arc_count; arc++) {
        const float lead = arrival[arc->to] - arrival[arc->from] - delay_of(timing, arc);
        arc->share = lead < 8 * SPREAD_NS ? expf(-lead / SPREAD_NS) : 0;
        timing->shares[arc->to] += arc->share;
    }
    for (int i = timing->arc_count - 1; i >= 0; i--) {
        struct arc *arc = &timing->arcs[i];
        const float push = arc->to == END_NODE
                               ? urge(arc, arrival[arc->from] + arc->delay - goal)
                               : timing->push[arc->to] * arc->share / timing->shares[arc->to];
        timing->push[arc->from] += push;
        if (arc->connection >= 0)
            pushes[arc->connection] = push;
    }
}

float path_exceeded_by(const struct timing *timing, float share)
{
    enum {
        BINS = 4096,
        BINS_PER_NS = 200
    };
    int histogram[BINS] = {0}, bin = BINS;
    for (int i = 0; i < timing->connection_count; i++)
        histogram[(int)fminf(timing->paths[i] * BINS_PER_NS, BINS - 1)]++;
    for (int above = 0; above < share * timing->connection_count;)
        above += histogram[--bin];
    return (bin + 1.0f) / BINS_PER_NS;
}
