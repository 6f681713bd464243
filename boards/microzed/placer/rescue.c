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

void rescue(struct problem *problem, float worst)
{
    if (worst < OUTLIER * path_exceeded_by(&problem->timing, TYPICAL_SHARE))
        return;

    const struct macro *stray = NULL;
    const struct site *home = NULL;
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < problem->connection_count; i++) {
            const struct connection *c = &problem->connections[i];
            if (problem->timing.paths[i] < worst - SAME_PATH_NS)
                continue;
            for (int end = 0; end < 2; end++) {
                const struct macro *macro = &problem->macros[end ? c->sink : c->driver];
                if (round == 0 && macro->height && macro->kinds & SLICES)
                    stray = macro;
                if (round == 1 && stray &&
                    (!home || apart(macro->site, stray->site) > apart(home, stray->site)))
                    home = macro->site;
            }
        }
    }
    for (int tries = 0; home && tries < TRIES && !force_move(problem, stray, home); tries++) {
    }
}
