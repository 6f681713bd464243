// SPDX-License-Identifier: MIT
// Brings home a carry chain or LUT memory that its neighbours have left behind.
//
// It cannot come by itself: every move would throw whole slices as far the other way. Those are
// small macros, though, which soon find their way back.

#include <stdlib.h>

#include "placer.h"

enum {
    TRIES = 100
};

static const float TYPICAL_SHARE = 0.02f, OUTLIER = 1.08f, SAME_PATH_NS = 0.001f;

static int apart(const struct site *one, const struct site *other)
{
    return 2 * abs(one->x - other->x) + abs(one->y - other->y);
}

// The macro at one end of a connection, if that lies on the worst path. Ends are numbered in pairs.
static const struct macro *on_path(const struct problem *problem, int end, float worst)
{
    const struct connection *c = &problem->connections[end / 2];
    if (problem->timing.paths[end / 2] < worst - SAME_PATH_NS)
        return NULL;
    return &problem->macros[end % 2 ? c->sink : c->driver];
}

static const struct macro *find_stray(const struct problem *problem, float worst)
{
    for (int end = 2 * problem->connection_count - 1; end >= 0; end--) {
        const struct macro *macro = on_path(problem, end, worst);
        if (macro && macro->height && macro->kinds & SLICES)
            return macro;
    }
    return NULL;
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

void rescue(struct problem *problem, float worst)
{
    const struct macro *stray = find_stray(problem, worst);
    if (!stray || worst < OUTLIER * path_exceeded_by(&problem->timing, TYPICAL_SHARE))
        return;
    const struct site *home = farthest_on_path(problem, stray->site, worst);
    for (int tries = 0; tries < TRIES && !force_move(problem, stray, home); tries++) {
    }
}
