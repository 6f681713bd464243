// SPDX-License-Identifier: MIT
// Estimates delays, and weighs each connection by how close its longest path is to the worst.
// The estimates only steer: the route is timed on the chip's own data afterwards.

#include <math.h>
#include <stdlib.h>

#include "placer.h"

// Fitted to routed connections of critical paths, in nanoseconds.
constexpr float PER_COLUMN = 0.062f;
constexpr float PER_ROW = 0.036f;
constexpr float FIRST_HOP = 0.13f;
constexpr float MUX_EXIT = 0.209f;

// A connection's weight grows e-fold for each such share of the reference path that its own gains.
constexpr float SHARPNESS = 0.07f;
constexpr float MOST_WEIGHT = 60;
constexpr float WEIGHT_AT_REFERENCE = 3;
constexpr float SHARE_ABOVE_REFERENCE = 0.02f;
// On top of that, paths that stay among the very longest get heavier until they give way.
constexpr float SHARE_PUSHED = 0.005f;
constexpr float WEIGHT_OF_A_PUSH = 3;
constexpr float PUSH_RATE = 0.2f;

constexpr int ROOMY_INPUTS = 18;
constexpr float CROWDING_WEIGHT = 0.02f;

// How much of its slack a connection may use up in one step, and what it pays beyond that.
struct leash {
    float share_above_limit, slack_share, least_slack, overrun_weight;
};

// Once the placement has set, a step must not spoil what the steps before have gained.
static const struct leash LOOSE = {0.02f, 0.7f, 0.2f, 200}, TIGHT = {0.001f, 0.5f, 0.04f, 2000};
constexpr float SETTING_TEMPERATURE = 0.15f;
static const struct leash *leash = &LOOSE;

static float wire_delay(int dx, int dy)
{
    return PER_COLUMN * abs(dx) + PER_ROW * abs(dy) + (dx || dy ? FIRST_HOP : 0);
}

// Weights describe the placement as it is. The budget keeps a light macro from being thrown far.
float link_cost(const struct link *link, int dx, int dy)
{
    const float delay = wire_delay(dx, dy);
    return link->weight * delay + leash->overrun_weight * fmaxf(delay - link->budget, 0);
}

// A lone flip-flop has the fast output of its position, unless the main slot's takes it.
static bool leaves_by_mux(const struct site *site, int side)
{
    return site->slots[side].has_flip_flop && site->slots[side - 1].has_flip_flop;
}

static float exit_cost(const struct site *site)
{
    float weight = 0;
    for (int side = 1; side < SLOTS; side += 2)
        if (leaves_by_mux(site, side))
            weight += site->slots[side].macro->output_weight;
    return MUX_EXIT * weight;
}

// A switch box with many inputs to serve has to send some of them the long way round.
static float crowding_cost(const struct site *site)
{
    int excess = -ROOMY_INPUTS;
    for (int i = 0; i < SLOTS; i++) {
        const struct macro *macro = site->slots[i].macro;
        if (macro && !macro->height && macro->slot == i)
            excess += macro->inputs;
    }
    return excess > 0 ? CROWDING_WEIGHT * excess * excess : 0;
}

float slice_cost(const struct site *site)
{
    return exit_cost(site) + crowding_cost(site);
}

static float estimate(const struct problem *problem, const struct connection *c)
{
    const struct point from = problem->points[c->driver], to = problem->points[c->sink];
    const struct macro *driver = &problem->macros[c->driver];
    const bool slow_exit = driver->slot % 2 && leaves_by_mux(driver->site, driver->slot);
    return (slow_exit ? MUX_EXIT : 0) +
           wire_delay(from.x - to.x, from.y + c->driver_row - to.y - c->sink_row);
}

// Moves the weights toward what the placement now calls for, and returns its worst path.
float reweigh(struct problem *problem, float rate, float temperature)
{
    struct timing *timing = &problem->timing;
    for (int i = 0; i < problem->connection_count; i++)
        timing->delays[i] = estimate(problem, &problem->connections[i]);
    const float worst = analyse(timing);
    // A few hopeless paths must not make all others look easy, so the reference is not the worst.
    const float reference = path_exceeded_by(timing, SHARE_ABOVE_REFERENCE);
    leash = temperature < SETTING_TEMPERATURE ? &TIGHT : &LOOSE;
    const float limit = path_exceeded_by(timing, leash->share_above_limit);
    push_on_late_ends(timing, SHARE_PUSHED, problem->pushes);
    for (int i = 0; i < problem->macro_count; i++)
        problem->macros[i].output_weight = 0;
    for (int i = 0; i < problem->connection_count; i++) {
        struct connection *c = &problem->connections[i];
        const float wanted =
            WEIGHT_AT_REFERENCE * expf((timing->paths[i] / reference - 1) / SHARPNESS);
        c->timing_weight += rate * (fminf(wanted, MOST_WEIGHT) - c->timing_weight);
        c->push_weight += PUSH_RATE * (WEIGHT_OF_A_PUSH * problem->pushes[i] - c->push_weight);
        const float slack =
            fmaxf(leash->slack_share * (limit - timing->paths[i]), leash->least_slack);
        c->budget = timing->delays[i] + slack;
        problem->macros[c->driver].output_weight += c->timing_weight + c->push_weight;
    }
    for (int i = 0; i < problem->macro_count; i++) {
        struct macro *macro = &problem->macros[i];
        for (struct link *link = macro->links; link < macro->links + macro->link_count; link++) {
            const struct connection *c = &problem->connections[link->connection];
            link->weight =
                c->wire_weight + c->timing_weight + c->push_weight + c->pull * temperature;
            link->budget = c->budget;
        }
    }
    return worst;
}
