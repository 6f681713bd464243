/* SPDX-License-Identifier: MIT */
/*
 * Stands in for libzpka_model.so, on the host or in the virtual board, and passes everything on to
 * the real model, REAL_MODEL. On the way it records the bus traffic and applies the faults that a
 * test has switched on.
 */
#include <dlfcn.h>
#include <stddef.h>

#include "faults.h"
#include "zpka_model.h"
#include "zpka_regs.h"

#define REAL(name)                                                                                 \
    ({                                                                                             \
        static typeof(zpka_model_##name) *function;                                                \
        function ? function : (function = real_function("zpka_model_" #name));                     \
    })
#define TRACE_SIZE 65536

struct faults faults;

struct access {
    uint32_t offset, value;
} trace[TRACE_SIZE];
uint32_t trace_length;

static struct zpka_model *fabric;
static uint64_t cycles_before_power_cut;

/* A bit for each unit. */
static uint32_t selected, hanging, refused, spoilt;
static uint64_t started[32];

static struct {
    bool real_was_high, high;
    uint64_t due; /* 0: none is on its way */
} echo;

static void *real_function(const char *name)
{
    return dlsym(dlopen(REAL_MODEL, RTLD_NOW | RTLD_DEEPBIND), name);
}

static uint64_t now(void)
{
    return cycles_before_power_cut + REAL(cycles)(fabric);
}

static uint32_t *switch_at(uint32_t offset)
{
    return offset - FAULTS_OFFSET < sizeof(faults)
               ? (uint32_t *)&faults + (offset - FAULTS_OFFSET) / 4
               : NULL;
}

static void record(uint32_t offset, uint32_t value)
{
    faults.accesses++;
    if (trace_length < TRACE_SIZE)
        trace[trace_length++] = (struct access){offset, value};
}

static bool is_stuck_for_now(void)
{
    return faults.stuck_interrupts && faults.held;
}

static void cut_power(void)
{
    cycles_before_power_cut = now();
    REAL(destroy)(fabric);
    fabric = REAL(create)();
    faults.power_cut = faults.held = hanging = 0;
    selected = 1;
}

static uint32_t distort_status(uint32_t value)
{
    uint32_t state = value & ZPKA__STATUS__STATE_bm;

    if (hanging & selected)
        return ZPKA_STATE__RUNNING;
    if (refused & selected)
        return state | ZPKA_OUTCOME__BAD_JOB << ZPKA__STATUS__OUTCOME_bp;
    if (spoilt & selected)
        return state | ZPKA_OUTCOME__CHECK_FAILED << ZPKA__STATUS__OUTCOME_bp;
    return value;
}

static uint32_t distort(uint32_t offset, uint32_t value)
{
    switch (offset) {
    case ZPKA__ID_offset:
        return value ^ faults.id_flips;
    case ZPKA__VERSION_offset:
        return value ^ faults.version_flips;
    case ZPKA__COPROCESSOR_offset:
        return value ^ faults.coprocessor_flips;
    case ZPKA__DONE_offset:
        return value & ~hanging;
    case ZPKA__RESULT_offset:
        return (faults.corrupt | spoilt) & selected ? value ^ 1 : value;
    case ZPKA__CYCLES_offset:
        return hanging & selected ? now() - started[__builtin_ctz(selected)] : value;
    case ZPKA__STATUS_offset:
        return distort_status(value);
    default:
        return value;
    }
}

/* Returns whether the selected unit was among `units`, and takes it out. */
static uint32_t use_up(uint32_t *units)
{
    uint32_t hit = *units & selected;

    *units &= ~selected;
    return hit;
}

static void follow(uint32_t offset, uint32_t value)
{
    switch (offset) {
    case ZPKA__SELECTED_offset:
        selected = 1U << value;
        break;
    case ZPKA__OPEN_offset:
        faults.held |= selected;
        break;
    case ZPKA__AGAIN_offset:
        faults.kept++;
        break;
    case ZPKA__START_offset:
        started[__builtin_ctz(selected)] = now();
        hanging |= use_up(&faults.hung) | (faults.dead & selected);
        refused |= use_up(&faults.refusing);
        break;
    case ZPKA__RECEIVE_offset:
        spoilt |= use_up(&faults.damaged);
        break;
    case ZPKA__CLEAR_offset:
        use_up(&faults.held), use_up(&hanging), use_up(&refused), use_up(&spoilt);
        break;
    }
}

bool zpka_model_read(struct zpka_model *, uint32_t offset, uint32_t *value)
{
    if (switch_at(offset)) {
        *value = *switch_at(offset);
        return true;
    }
    if (offset == ZPKA__ID_offset && faults.power_cut)
        cut_power();
    if (offset == ZPKA__DONE_offset) {
        echo.high = false;
        faults.stuck_interrupts -= is_stuck_for_now();
    }

    bool answered = REAL(read)(fabric, offset, value);
    *value = distort(offset, *value);
    record(offset, *value);
    return answered && !(faults.bus_error && offset == ZPKA__RESULT_offset);
}

bool zpka_model_write(struct zpka_model *, uint32_t offset, uint32_t value)
{
    if (switch_at(offset)) {
        *switch_at(offset) = value;
        return true;
    }
    follow(offset, value);
    record(offset, value);
    return REAL(write)(fabric, offset, value);
}

static bool real_irq(void)
{
    uint32_t done;

    if (!hanging || !REAL(irq)(fabric))
        return REAL(irq)(fabric);
    return REAL(read)(fabric, ZPKA__DONE_offset, &done) && done & ~hanging;
}

/* An echo stays high until the driver looks at `done`. */
static void follow_echo(bool real)
{
    if (real && !echo.real_was_high && !echo.due && faults.echo_cycles)
        echo.due = now() + faults.echo_cycles;
    echo.real_was_high = real;

    if (echo.due && echo.due <= now()) {
        echo.due = 0;
        echo.high = true;
        faults.echoes += faults.held != 0;
    }
}

bool zpka_model_irq(const struct zpka_model *)
{
    bool real = real_irq();

    follow_echo(real);
    if (faults.irq == IRQ_STUCK || is_stuck_for_now())
        return true;
    return echo.high || (real && faults.irq == IRQ_NORMAL);
}

bool zpka_model_busy(const struct zpka_model *)
{
    return echo.due || REAL(busy)(fabric);
}

/* There is one fabric, which a power cut replaces, so the handle means nothing. */
struct zpka_model *zpka_model_create(void)
{
    return fabric = REAL(create)();
}

void zpka_model_destroy(struct zpka_model *)
{
    REAL(destroy)(fabric);
}

uint64_t zpka_model_run(struct zpka_model *, uint64_t cycles)
{
    return REAL(run)(fabric, cycles);
}

uint64_t zpka_model_cycles(const struct zpka_model *)
{
    return now();
}
