// SPDX-License-Identifier: MIT
// The simulation model with its state laid open, and the loops that would be too slow in Python.

#include "../../pl/sim/zpka_model.cpp"

#include <cstring>
#include <vector>

#include "Vzpka__Syms.h"
#include "verilated_syms.h"

bool Vzpka___024root___eval_stl(Vzpka___024root *root, CData first_iteration);

namespace
{
uint64_t word_at(const void *address)
{
    uint64_t word;
    memcpy(&word, address, sizeof(word));
    return word;
}
} // namespace

#pragma GCC visibility push(default)
extern "C" {

using visitor = void(const char *scope, const char *name, void *address, uint32_t width,
                     uint32_t stride, uint32_t count);

void probe_variables(zpka_model *model, visitor *visit)
{
    for (const auto &[path, scope] : *model->context.scopeNameMap()) {
        if (!scope->varsp())
            continue;
        for (const auto &[name, variable] : *scope->varsp())
            if (!variable.isParam())
                visit(path, name, variable.datap(), variable.entBits(), variable.entSize(),
                      variable.totalSize() / variable.entSize());
    }
}

// Verilator keeps every register, memory and wire of the design in this one object.
void *probe_state(zpka_model *model, size_t *size)
{
    *size = sizeof(Vzpka__Syms);
    return model->top.rootp->vlSymsp;
}

// Brings the wires up to date with registers that were changed from outside.
void probe_propagate(zpka_model *model)
{
    for (bool first = true; Vzpka___024root___eval_stl(model->top.rootp, first); first = false)
        ;
}

// Records the word at each address before each cycle. Stops at an interrupt, and returns the
// cycles.
size_t probe_trace(zpka_model *model, size_t cycles, void *const *addresses, size_t count,
                   uint64_t *values)
{
    size_t cycle = 0;
    for (; cycle < cycles && !model->top.irq_o; cycle++) {
        for (size_t i = 0; i < count; i++)
            *values++ = word_at(addresses[i]);
        model->tick();
    }
    return cycle;
}

// The same, but records how many of the masked bits each cycle changes.
size_t probe_toggles(zpka_model *model, size_t cycles, void *const *addresses,
                     const uint64_t *masks, size_t count, uint16_t *toggles)
{
    std::vector<uint64_t> before(count);
    size_t cycle = 0;
    for (; cycle < cycles && !model->top.irq_o; cycle++) {
        for (size_t i = 0; i < count; i++)
            before[i] = word_at(addresses[i]);
        model->tick();
        toggles[cycle] = 0;
        for (size_t i = 0; i < count; i++)
            toggles[cycle] += __builtin_popcountll((before[i] ^ word_at(addresses[i])) & masks[i]);
    }
    return cycle;
}
}
#pragma GCC visibility pop
