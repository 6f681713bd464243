// SPDX-License-Identifier: MIT
// The simulation model with more to touch: its pins, and every bit of its state.

#include "../../pl/sim/zpka_model.cpp"

#include <cstring>

#include "Vzpka__Syms.h"

namespace
{
// Runs `action` on the port of this name.
template <typename Action> bool with_pin(zpka_model *model, const char *name, Action action)
{
#define PIN(pin) (strcmp(name, #pin) == 0 && (action(model->top.pin), true))
#define CHANNEL(c) (PIN(s_axi_##c##valid) || PIN(s_axi_##c##ready))
#define BURST(c)                                                                                   \
    (PIN(s_axi_##c##id) || PIN(s_axi_##c##addr) || PIN(s_axi_##c##len) || PIN(s_axi_##c##size) ||  \
     PIN(s_axi_##c##burst))
    return CHANNEL(aw) || CHANNEL(w) || CHANNEL(b) || CHANNEL(ar) || CHANNEL(r) || BURST(aw) ||
           BURST(ar) || PIN(s_axi_wdata) || PIN(s_axi_wstrb) || PIN(s_axi_bid) ||
           PIN(s_axi_bresp) || PIN(s_axi_rid) || PIN(s_axi_rdata) || PIN(s_axi_rresp) ||
           PIN(s_axi_rlast) || PIN(rst_ni);
}
} // namespace

#pragma GCC visibility push(default)
extern "C" {

bool bench_set(zpka_model *model, const char *name, uint32_t value)
{
    return with_pin(model, name, [&](auto &pin) { pin = value; });
}

bool bench_get(zpka_model *model, const char *name, uint32_t *value)
{
    return with_pin(model, name, [&](auto &pin) { *value = pin; });
}

void bench_tick(zpka_model *model)
{
    model->tick();
}

// A rising edge of either clock, or of both.
void bench_edge(zpka_model *model, bool bus, bool core)
{
    model->top.bus_clk_i = model->top.clk_i = 0;
    model->top.eval();
    model->top.bus_clk_i = bus;
    model->top.clk_i = core;
    model->top.eval();
}

void bench_flip_buffer_bit(zpka_model *model, int limb, int bit)
{
    model->top.rootp
        ->zpka_axi3__DOT__u_zpka__DOT__gen_coprocessor__DOT__gen_pairs__BRA__0__KET____DOT__u_pair__DOT__u_buffer__DOT__u_limbs__DOT__memory
            [limb] ^= 1ull << bit;
}

// Verilator keeps every register and memory of the design in this one object.
const void *bench_state(zpka_model *model, size_t *size)
{
    *size = sizeof(Vzpka__Syms);
    return model->top.rootp->vlSymsp;
}
}
#pragma GCC visibility pop
