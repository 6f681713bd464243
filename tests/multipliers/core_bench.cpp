// SPDX-License-Identifier: MIT
// Clocks a Verilated multiplier core for core_bench.py, which speaks its protocol.

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "Vcore_bench.h"
#include "Vcore_bench__Syms.h"

extern "C" {

// Registers and memories start random, so that nothing can rely on their power-up values.
Vcore_bench *bench_create(int seed)
{
    Verilated::randReset(2);
    Verilated::randSeed(seed);
    return new Vcore_bench;
}

// Runs from 1 to `limit` cycles on steady inputs, until an output in `watched` is high. Returns how
// many it ran.
uint32_t bench_run(Vcore_bench *core, const uint8_t *in, bool clear, uint64_t watched,
                   uint32_t limit, uint64_t *out)
{
    memcpy(core->in_i.data(), in, sizeof(core->in_i));
    core->clear_i = clear;
    uint32_t cycles = 0;
    do {
        core->clk_i = 0;
        core->eval();
        core->clk_i = 1;
        core->eval();
    } while (++cycles < limit && !(core->out_o & watched));
    *out = core->out_o;
    return cycles;
}

// Verilator keeps every register and memory of the design in this one object.
const void *bench_state(const Vcore_bench *core, size_t *size)
{
    *size = sizeof(Vcore_bench__Syms);
    return core->rootp->vlSymsp;
}
}
