// SPDX-License-Identifier: MIT
// Drives the Verilated top level as the Zynq's GP port would. It is C++ as Verilator's output is.

#pragma GCC visibility push(default)
#include "zpka_model.h"
#pragma GCC visibility pop

#include <algorithm>

#include "Vzpka.h"
#include "zpka_regs.h"

namespace
{
constexpr uint32_t base_address = 0x43c00000;
constexpr int reset_cycles = 16;
// A bus access takes the same time at a higher clock, and so more cycles.
constexpr uint64_t port_hz = 250000000;
constexpr uint64_t access_cycles =
    (ZPKA_MODEL_ACCESS_CYCLES * std::max<uint64_t>(CLOCK_HZ, port_hz) + port_hz - 1) / port_hz;
// Far beyond the longest wait that the slave promises.
constexpr uint64_t answer_cycles = 100000;

// Left alone, a context starts a thread for each core, and those would not survive a fork.
struct Context : VerilatedContext {
    Context()
    {
        threads(1);
        // Only the tests' builds heed this. They start from noise, as a reset in mid-job does.
        randReset(2);
        randSeed(1);
    }
};
} // namespace

struct zpka_model {
    Context context;
    Vzpka top{&context};
    uint64_t cycles = 0;
    uint64_t skipped = 0; // Idle cycles, which the timer register did not see.

    // Both clocks tick together. The least time of an access covers a slower bus.
    void tick()
    {
        top.clk_i = top.bus_clk_i = 0;
        top.eval();
        top.clk_i = top.bus_clk_i = 1;
        top.eval();
        cycles++;
    }

    // Ticks once, or skips to `end` if nothing would happen until then.
    void step_toward(uint64_t end)
    {
        tick();
        if (!top.busy_o) {
            skipped += end - cycles;
            cycles = end;
        }
    }

    // Completes the access whose valid signals are up. The slave's outputs come from registers.
    bool transact(const CData &answered, const CData &response, uint32_t *value)
    {
        const uint64_t start = cycles;
        while (!answered) {
            if (cycles - start > answer_cycles)
                return false;
            const bool aw = top.s_axi_awready, w = top.s_axi_wready, ar = top.s_axi_arready;
            tick();
            top.s_axi_awvalid &= !aw;
            top.s_axi_wvalid &= !w;
            top.s_axi_arvalid &= !ar;
        }
        const bool okay = response == 0;
        if (value)
            *value = top.s_axi_rdata;
        tick();
        while (cycles < start + access_cycles)
            step_toward(start + access_cycles);
        return okay;
    }
};

zpka_model *zpka_model_create()
{
    auto *model = new zpka_model;
    model->top.s_axi_awvalid = model->top.s_axi_wvalid = model->top.s_axi_arvalid = 0;
    model->top.s_axi_awlen = model->top.s_axi_arlen = 0;
    model->top.s_axi_awsize = model->top.s_axi_arsize = 2;
    model->top.s_axi_wstrb = 0xf;
    model->top.s_axi_bready = 1;
    model->top.s_axi_rready = 1;
    model->top.rst_ni = 0;
    for (int i = 0; i < reset_cycles; i++)
        model->tick();
    model->top.rst_ni = 1;
    for (int i = 0; i < reset_cycles; i++)
        model->tick();
    return model;
}

void zpka_model_destroy(zpka_model *model)
{
    delete model;
}

bool zpka_model_read(zpka_model *model, uint32_t offset, uint32_t *value)
{
    const uint64_t skipped = model->skipped;
    model->top.s_axi_araddr = base_address + offset;
    model->top.s_axi_arvalid = 1;
    if (!model->transact(model->top.s_axi_rvalid, model->top.s_axi_rresp, value))
        return false;
    if (offset == ZPKA__TIMER_offset)
        *value += static_cast<uint32_t>(skipped);
    return true;
}

bool zpka_model_write(zpka_model *model, uint32_t offset, uint32_t value)
{
    model->top.s_axi_awaddr = base_address + offset;
    model->top.s_axi_wdata = value;
    model->top.s_axi_awvalid = 1;
    model->top.s_axi_wvalid = 1;
    return model->transact(model->top.s_axi_bvalid, model->top.s_axi_bresp, nullptr);
}

uint64_t zpka_model_run(zpka_model *model, uint64_t cycles)
{
    const uint64_t start = model->cycles;
    const uint64_t end = cycles > UINT64_MAX - start ? UINT64_MAX : start + cycles;
    while (model->cycles < end) {
        const bool was_high = model->top.irq_o;
        model->step_toward(end);
        if (model->top.irq_o && !was_high)
            break;
    }
    return model->cycles - start;
}

uint64_t zpka_model_cycles(const zpka_model *model)
{
    return model->cycles;
}

bool zpka_model_irq(const zpka_model *model)
{
    return model->top.irq_o;
}

bool zpka_model_busy(const zpka_model *model)
{
    return model->top.busy_o;
}
