/* SPDX-License-Identifier: MIT */
#include "sim_host.h"

#include <dlfcn.h>
#include <libgen.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>

#include "scheduler.h"
#include "zpka_model.h"

#define MODEL_FILE "libzpka_model.so"

/* Short enough that another thread's job starts promptly, long enough that turns cost little. */
#define SLICE_CYCLES 2000

static struct {
    typeof(zpka_model_create) *create;
    typeof(zpka_model_destroy) *destroy;
    typeof(zpka_model_read) *read;
    typeof(zpka_model_write) *write;
    typeof(zpka_model_run) *run;
    typeof(zpka_model_cycles) *cycles;
    typeof(zpka_model_irq) *irq;
} api;

static struct zpka_model *model;
static struct pka_device device;
static int start_error;

/*
 * The lock serves threads in order. With a plain mutex, the thread that runs the model would take
 * it straight back, and no other could get a job onto the free lanes.
 */
static struct turns {
    pthread_mutex_t mutex;
    pthread_cond_t moved;
    unsigned long next, serving;
} turns = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0, 0};

static void take_turn(void)
{
    int cancel_state;

    /* A thread cancelled in the wait would never give up its turn. */
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    pthread_mutex_lock(&turns.mutex);
    for (unsigned long ticket = turns.next++; ticket != turns.serving;)
        pthread_cond_wait(&turns.moved, &turns.mutex);
    pthread_mutex_unlock(&turns.mutex);
    pthread_setcancelstate(cancel_state, NULL);
}

static void end_turn(void)
{
    pthread_mutex_lock(&turns.mutex);
    turns.serving++;
    pthread_cond_broadcast(&turns.moved);
    pthread_mutex_unlock(&turns.mutex);
}

/* The threads that were in line do not exist in a child. */
static void forget_turns(void)
{
    turns = (struct turns){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0, 0};
}

__attribute__((constructor)) static void watch_forks(void)
{
    pthread_atfork(take_turn, end_turn, forget_turns);
}

void pka_lock(struct pka_device *)
{
    take_turn();
}

void pka_unlock(struct pka_device *)
{
    end_turn();
}

/* A bus error would stop a real processor. Here the device is gone, and no result leaves it. */
u32 pka_read(struct pka_device *pka, u32 offset)
{
    u32 value = 0;

    if (!pka->gone && !api.read(model, offset, &value))
        pka->gone = true;
    return value;
}

void pka_write(struct pka_device *pka, u32 offset, u32 value)
{
    if (!pka->gone && !api.write(model, offset, value))
        pka->gone = true;
}

u64 pka_now_ns(struct pka_device *pka)
{
    return api.cycles(model) * pka->cycle_ns;
}

/* pka_sim_advance() reads the core's own record of the alarm. */
void pka_set_alarm(struct pka_device *, u64)
{
}

/* A library has no log; the statuses and the counters tell the same. */
void pka_warn(struct pka_device *, unsigned int, const char *)
{
}

void pka_sim_advance(struct pka_device *pka)
{
    if (pka->gone) {
        pka_device_stop(pka);
        return;
    }

    if (!api.irq(model))
        api.run(model, SLICE_CYCLES);
    if (api.irq(model))
        pka_scheduler_interrupt(pka);
    if (pka->alarm_ns && pka->alarm_ns <= pka_now_ns(pka))
        pka_scheduler_alarm(pka);
}

int pka_sleep(struct pka_device *pka, wait_queue_head_t *, enum pka_sleep)
{
    pka_sim_advance(pka);
    end_turn();
    take_turn();
    return 0;
}

#define BIND(name) (api.name = (typeof(api.name))dlsym(library, "zpka_model_" #name))

static bool load_model(void)
{
    Dl_info self;
    char path[PATH_MAX];

    if (!dladdr(&device, &self))
        return false;
    snprintf(path, sizeof(path), "%s/" MODEL_FILE, dirname(strdupa(self.dli_fname)));

    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    return library && BIND(create) && BIND(destroy) && BIND(read) && BIND(write) && BIND(run) &&
           BIND(cycles) && BIND(irq);
}

/* Runs at exit or dlclose(), before the model's own destructors. Later requests get ENODEV. */
static void stop(void)
{
    take_turn();
    pka_device_stop(&device);
    api.destroy(model);
    end_turn();
}

static void start(void)
{
    if (!load_model()) {
        start_error = -ENOENT;
        return;
    }

    model = api.create();
    take_turn();
    /* A child that was forked in the middle of this function runs it again. */
    device = (struct pka_device){0};
    start_error = pka_device_probe(&device, CLOCK_HZ) ?: pka_device_start(&device);
    end_turn();

    atexit(stop);
}

int pka_sim_device(struct pka_device **started)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, start);
    *started = &device;
    return start_error;
}
