/* SPDX-License-Identifier: MIT */
/*
 * Preloaded into `openssl speed`, ends each of its tests after SHORT_ALARM_MS milliseconds. Its own
 * shortest test is a second, which is minutes of simulation. It still times what really elapsed.
 * A list such as "40,1" gives the lengths in turn, and its last for the rest.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>

#define MICROSECONDS 1000000

static clock_t loaded;
static char *lengths;

static clock_t now(clockid_t clock)
{
    struct timespec time;

    clock_gettime(clock, &time);
    return (unsigned long)time.tv_sec * MICROSECONDS + time.tv_nsec / 1000;
}

__attribute__((constructor)) static void load(void)
{
    loaded = now(CLOCK_MONOTONIC);
    lengths = getenv("SHORT_ALARM_MS");
}

/* Its own clock ticks every 10 ms, which would blur a short test. These two make that 1 µs. */
clock_t times(struct tms *used)
{
    *used = (struct tms){.tms_utime = now(CLOCK_PROCESS_CPUTIME_ID)};
    return now(CLOCK_MONOTONIC) - loaded;
}

long sysconf(int name)
{
    long (*next)(int) = dlsym(RTLD_NEXT, "sysconf");

    return name == _SC_CLK_TCK ? MICROSECONDS : next(name);
}

/* The processes of -multi add up their rates, so they must start each test together. */
static void wait_for_whole_second(void)
{
    usleep(MICROSECONDS - (unsigned long)(now(CLOCK_MONOTONIC) - loaded) % MICROSECONDS);
}

static long next_length(void)
{
    char *end;
    long ms = strtol(lengths, &end, 10);

    if (*end == ',')
        lengths = end + 1;
    return ms;
}

unsigned int alarm(unsigned int seconds)
{
    long ms = (long)seconds * 1000;

    if (seconds && lengths) {
        ms = next_length();
        wait_for_whole_second();
    }
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {ms / 1000, ms % 1000 * 1000}}, NULL);
    return 0;
}
