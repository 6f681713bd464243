/* SPDX-License-Identifier: MIT */
#include "meter.h"

#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "../probe.h"

#define COUNTERS "/sys/class/misc/zpka0/counters/"

static uint64_t retired, elapsed;

static uint64_t read_counter(const char *path)
{
    FILE *file = fopen(path, "r");
    uint64_t value;

    if (!file || fscanf(file, "%" SCNu64, &value) != 1)
        err(1, "%s", path);
    fclose(file);
    return value;
}

void meter_resume(void)
{
    elapsed -= nanoseconds();
    retired -= instructions();
}

void meter_pause(void)
{
    retired += instructions();
    elapsed += nanoseconds();
}

static void repeat(operation *operate, int count)
{
    retired = elapsed = 0;
    meter_resume();
    for (int i = 0; i < count; i++)
        operate();
    meter_pause();
}

void meter_measure(operation *operate, int warm_ups, int count)
{
    repeat(operate, warm_ups);
    uint64_t jobs = read_counter(COUNTERS "jobs"), cycles = read_counter(COUNTERS "cycles");

    repeat(operate, count);
    printf("%" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 "\n", retired, elapsed,
           read_counter(COUNTERS "jobs") - jobs, read_counter(COUNTERS "cycles") - cycles);
}

struct tally {
    pthread_barrier_t all_forked;
    atomic_int warm, finished;
    _Atomic uint64_t elapsed;
};

static struct tally *new_tally(int callers)
{
    struct tally *tally =
        mmap(NULL, sizeof(*tally), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pthread_barrierattr_t shared;

    if (tally == MAP_FAILED)
        err(1, "mmap");
    pthread_barrierattr_init(&shared);
    pthread_barrierattr_setpshared(&shared, PTHREAD_PROCESS_SHARED);
    pthread_barrier_init(&tally->all_forked, &shared, callers);
    return tally;
}

static void call(operation *operate, struct tally *tally, int warm_ups, int count, int callers)
{
    /* libzpka then opens the device anew. */
    if (getenv("OWN_DESCRIPTORS"))
        closefrom(STDERR_FILENO + 1);
    pthread_barrier_wait(&tally->all_forked);
    repeat(operate, warm_ups);
    /* Nobody is timed while another has yet to join the queue, or has left it. */
    for (tally->warm++; tally->warm < callers;)
        operate();
    repeat(operate, count);
    tally->elapsed += elapsed;
    if (++tally->finished < callers)
        for (;;)
            operate();
}

void meter_share(operation *operate, int warm_ups, int count, int callers)
{
    struct tally *tally = new_tally(callers);
    pid_t children[callers];
    int status;

    /* What is set up on first use is then set up once. */
    repeat(operate, 1);
    for (int i = 0; i < callers; i++) {
        children[i] = fork();
        if (children[i] < 0)
            err(1, "fork");
        if (children[i] == 0) {
            call(operate, tally, warm_ups, count, callers);
            _exit(0);
        }
    }
    if (wait(&status) < 0 || status)
        errx(1, "a caller failed");
    /* The rest have jobs that nobody needs simulated. */
    for (int i = 0; i < callers; i++)
        kill(children[i], SIGKILL);
    for (int i = 0; i < callers; i++)
        waitpid(children[i], NULL, 0);
    printf("%" PRIu64 "\n", tally->elapsed / callers);
}
