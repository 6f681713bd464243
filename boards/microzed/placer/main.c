// SPDX-License-Identifier: MIT
// The annealing schedule.

#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "placer.h"

enum {
    STEPS = 1600,
    STEPS_A_LINE = 320,
    STEPS_A_RESCUE = 24,
    FIRST_RESCUE = 300,
    LAST_RESCUE = 1100,
    STEPS_TO_PICK_FROM = 160
};

constexpr float HOT = 12;
constexpr float COLD = 0.025f;
constexpr float WIDEST_RANGE = 40;
constexpr float WANTED_ACCEPTANCE = 0.12f;
constexpr float REWEIGH_RATE = 0.015f;

static float wire_length(const struct problem *problem)
{
    float total = 0;
    for (int i = 0; i < problem->connection_count; i++) {
        const struct connection *c = &problem->connections[i];
        const struct point a = problem->points[c->driver], b = problem->points[c->sink];
        total += c->wire_weight * (abs(a.x - b.x) + abs(a.y + c->driver_row - b.y - c->sink_row));
    }
    return total;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        errx(2, "usage: placer SEED MOVES_PER_MACRO < problem > placement");
    struct problem problem = {0};
    read_problem(&problem);
    seed_moves(atoi(argv[1]));
    scatter(&problem);

    const long moves = atol(argv[2]) * problem.macro_count / STEPS + 1;
    float range = WIDEST_RANGE;
    struct macro *best = allocate(problem.macro_count, sizeof(*best));
    float best_path = reweigh(&problem, 1, HOT);
    for (int step = 1; step <= STEPS; step++) {
        const float temperature = HOT * powf(COLD / HOT, (float)step / STEPS);
        long accepted = 0;
        for (long move = 0; move < moves; move++)
            accepted += try_move(&problem, temperature, range);
        const float acceptance = (float)accepted / moves;
        range = fminf(fmaxf(range * (1 + acceptance - WANTED_ACCEPTANCE), 1.5f), WIDEST_RANGE);
        const float worst = reweigh(&problem, REWEIGH_RATE, temperature);
        if (step < STEPS - STEPS_TO_PICK_FROM || worst < best_path) {
            best_path = worst;
            memcpy(best, problem.macros, problem.macro_count * sizeof(*best));
        }
        if (step % STEPS_A_RESCUE == 0 && step > FIRST_RESCUE && step < LAST_RESCUE)
            rescue(&problem, worst);
        if (step % STEPS_A_LINE == 0)
            fprintf(stderr, "placer: %3d%%, wire length %.0f, longest path about %.2f ns\n",
                    100 * step / STEPS, wire_length(&problem), worst);
    }
    write_placement(best, problem.macro_count);
}
