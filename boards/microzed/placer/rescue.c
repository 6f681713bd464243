// SPDX-License-Identifier: MIT
// Brings home a slice that its neighbours have left behind.
//
// A carry chain, a LUT memory or a register with an enable of its own cannot come by itself: every
// move would throw whole slices as far the other way. Most of those soon find their way back.

#include <float.h>
#include <stdlib.h>

#include "placer.h"

enum {
    TRIES = 100
};

constexpr float TYPICAL_SHARE = 0.02f;
constexpr float OUTLIER = 1.08f;
constexpr float SAME_PATH_NS = 0.001f;

static int apart(const struct site *one, const struct site *other)
{
    return 2 * abs(one->x - other->x) + abs(one->y - other->y);
}

// The macro at one end of a connection, if that lies on the worst path. Ends are numbered in pairs.
static const struct macro *on_path(const struct problem *problem, int end, float worst)
{
    const struct connection *c = &problem->connections[end / 2];
    if (problem->timing.paths[end / 2] < worst - SAME_PATH_NS)
        return nullptr;
    return &problem->macros[end % 2 ? c->sink : c->driver];
}

static const struct site *farthest_on_path(const struct problem *problem, const struct site *from,
                                           float worst)
{
    const struct site *farthest = from;
    for (int end = 0; end < 2 * problem->connection_count; end++) {
        const struct macro *macro = on_path(problem, end, worst);
        if (macro && apart(macro->site, from) > apart(farthest, from))
            farthest = macro->site;
    }
    return farthest;
}

// What the macro's slices, with all that is in them, would gain by moving there.
static float gain(const struct problem *problem, const struct macro *macro, const struct site *to)
{
    const struct site *from = macro->site;
    const int height = macro->height ? macro->height : 1;
    float total = 0;
    for (int i = 0; i < height * SLOTS; i++) {
        const struct macro *mover = from[i / SLOTS].slots[i % SLOTS].macro;
        if (!mover || mover->site != &from[i / SLOTS] || mover->slot != i % SLOTS)
            continue;
        for (int k = 0; k < mover->link_count; k++) {
            const struct site *other = problem->macros[mover->links[k].other].site;
            if (other->column != from->column || other < from || other >= from + height)
                total += mover->links[k].weight * (apart(from, other) - apart(to, other));
        }
    }
    return total;
}

void rescue(struct problem *problem, float worst)
{
    if (worst < OUTLIER * path_exceeded_by(&problem->timing, TYPICAL_SHARE))
        return;
    const struct macro *stray = nullptr;
    const struct site *home = nullptr;
    float most = -FLT_MAX;
    for (int end = 0; end < 2 * problem->connection_count; end++) {
        const struct macro *macro = on_path(problem, end, worst);
        if (!macro || !(macro->kinds & SLICES))
            continue;
        const struct site *far = farthest_on_path(problem, macro->site, worst);
        const float gained = gain(problem, macro, far);
        if (gained > most)
            most = gained, stray = macro, home = far;
    }
    for (int tries = 0; stray && tries < TRIES && !force_move(problem, stray, home); tries++) {
    }
}
