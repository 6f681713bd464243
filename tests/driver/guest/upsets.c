/* SPDX-License-Identifier: MIT */
/* Things that happen to jobs in flight. The first job is short, and the second outlasts a test. */
#include "client.h"

#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>

#include "zpka_regs.h"

enum {
    SHORT,
    ENDLESS
};

/* More than there are units, so that some wait in the queue. */
#define VICTIMS 6

/* Runs the shell command that the test has put in this variable. */
static void obey(const char *variable)
{
    CHECK(getenv(variable) && system(getenv(variable)) == 0);
}

static volatile sig_atomic_t signals;

/* The gaps grow, or a kernel that takes longer over a signal would never run anything else. */
static void order_signal(void)
{
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 50 + signals}, NULL);
}

static void count_signal(int)
{
    signals++;
    order_signal();
}

void play_signals(int fd)
{
    struct zpka_ioc_result result;
    uint64_t before = counters(fd).jobs;

    sigaction(SIGALRM, &(struct sigaction){.sa_handler = count_signal}, NULL);
    order_signal();
    for (int i = 0; i < 4; i++)
        run_well(fd, SHORT);
    CHECK(signals >= 4 && counters(fd).jobs == before + 4);

    CHECK(submit(fd, ENDLESS) == 0);
    CHECK_FAILS(collect(fd, ZPKA_IOC_COLLECT_WAIT, &result), EINTR);
    CHECK_FAILS(collect(fd, 0, &result), EAGAIN);
}

static void stop_with_jobs_in_flight(int fd)
{
    struct zpka_ioc_result result;

    for (int i = 0; i < VICTIMS; i++)
        CHECK(submit(fd, SHORT) == 0);
    raise(SIGSTOP);
    for (int i = 0; i < VICTIMS; i++)
        CHECK(collect(fd, 0, &result) == 0 && result.status == ZPKA_IOC_OK);
}

void play_stop(int fd)
{
    uint64_t before = counters(fd).jobs;
    pid_t child = fork();

    if (child == 0) {
        stop_with_jobs_in_flight(open_device());
        _exit(0);
    }
    CHECK(WIFSTOPPED(reap(child)));
    while (counters(fd).jobs < before + VICTIMS)
        usleep(POLL_MICROSECONDS);
    run_well(fd, SHORT);
    kill(child, SIGCONT);
    CHECK(reap(child) == 0);
}

static void *run_in_thread(void *fd)
{
    run_well(*(int *)fd, SHORT);
    return NULL;
}

/* The request under way keeps the client alive. Its end then cancels the other job. */
void play_close(int fd)
{
    pthread_t thread;

    CHECK(!faults()->held);
    CHECK(submit(fd, ENDLESS) == 0 && pthread_create(&thread, NULL, run_in_thread, &fd) == 0);
    while (__builtin_popcount(faults()->held) < 2)
        usleep(POLL_MICROSECONDS);
    CHECK(close(fd) == 0 && __builtin_popcount(faults()->held) == 2);
    pthread_join(thread, NULL);
    CHECK(!faults()->held);
}

static void wait_in_run(int fd)
{
    struct zpka_ioc_result result;

    CHECK_FAILS(run(fd, ENDLESS, &result), ENODEV);
}

static void wait_in_collect(int fd)
{
    struct zpka_ioc_result result;

    CHECK((fd = ioctl(fd, ZPKA_IOC_REOPEN, 0)) >= 0 && submit(fd, ENDLESS) == 0);
    CHECK_FAILS(collect(fd, ZPKA_IOC_COLLECT_WAIT, &result), ENODEV);
}

static void wait_in_poll(int fd)
{
    struct pollfd entry = {.fd = fd, .events = POLLIN};

    CHECK(poll(&entry, 1, -1) == 1 && entry.revents == (POLLERR | POLLHUP));
}

static void start_victims(int fd, pid_t victims[VICTIMS])
{
    for (int i = 0; i < VICTIMS; i++)
        victims[i] = start_sleeper(i % 2 ? wait_in_collect : wait_in_run, fd);
}

/* Prints the units that short jobs get afterwards. */
void play_kill(int fd)
{
    struct zpka_ioc_result result;
    pid_t victims[VICTIMS];
    uint32_t units = 0;

    start_victims(fd, victims);
    for (int i = VICTIMS; i--;)
        kill(victims[i], SIGKILL);
    for (int i = 0; i < VICTIMS; i++)
        CHECK(WTERMSIG(reap(victims[i])) == SIGKILL);
    CHECK(!faults()->held);

    /* The jobs queue up first, since a slow kernel takes longer over one than a lane does. */
    int blocker = open_device();

    for (int i = 0; i < VICTIMS; i++)
        CHECK(submit(blocker, ENDLESS) == 0);
    for (int i = 0; i < VICTIMS; i++)
        CHECK(submit(fd, SHORT) == 0);
    CHECK(close(blocker) == 0);
    for (; collect(fd, ZPKA_IOC_COLLECT_WAIT, &result) == 0; units |= 1U << result.unit)
        CHECK(result.status == ZPKA_IOC_OK);
    printf("%u\n", units);
}

static long fuse_ns;

static void light_fuse(void)
{
    struct sigevent death = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGKILL};
    timer_t timer;

    CHECK(timer_create(CLOCK_MONOTONIC, &death, &timer) == 0);
    CHECK(timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = fuse_ns}, NULL) == 0);
}

static void die_in_run(int fd)
{
    light_fuse();
    run_well(fd, ENDLESS);
}

static void die_with_a_result_unread(int fd)
{
    uint64_t before = counters(fd).jobs;

    CHECK(submit(open_device(), SHORT) == 0);
    while (counters(fd).jobs == before)
        usleep(POLL_MICROSECONDS);
    raise(SIGKILL);
}

/*
 * Kills a client ever later, in steps far shorter than the loading of its job. Prints how many died
 * before the job reached the bus, and how many after.
 */
void play_kill_anytime(int fd)
{
    unsigned deaths[2] = {0};

    for (fuse_ns = 1; deaths[true] < 24; fuse_ns += 5000) {
        uint32_t accesses = faults()->accesses;

        CHECK(WTERMSIG(reap(start_child(die_in_run, fd))) == SIGKILL && !faults()->held);
        deaths[faults()->accesses != accesses]++;
    }
    CHECK(WTERMSIG(reap(start_child(die_with_a_result_unread, fd))) == SIGKILL && !faults()->held);
    run_well(fd, SHORT);
    printf("%u %u\n", deaths[false], deaths[true]);
}

/* The commands REMOVE and RESTORE take the device away, and bring it back. */
void play_remove(int fd)
{
    struct zpka_ioc_result result;
    pid_t victims[VICTIMS];
    pid_t poller = start_sleeper(wait_in_poll, fd);

    start_victims(fd, victims);
    obey("REMOVE");
    uint32_t accesses = faults()->accesses;
    CHECK_FAILS(access(DEVICE, F_OK), ENOENT);
    CHECK(reap(poller) == 0);
    for (int i = 0; i < VICTIMS; i++)
        CHECK(reap(victims[i]) == 0);

    /* Past the jobs' deadlines. */
    sleep(2);
    CHECK(faults()->accesses == accesses && !faults()->held);

    obey("RESTORE");
    CHECK_FAILS(run(fd, SHORT, &result), ENODEV);
    CHECK_FAILS(ioctl(fd, ZPKA_IOC_REOPEN, 0), ENODEV);
    run_well(open_device(), SHORT);
}

/* Clears the unit behind the driver's back, so that its job never ends. */
void play_stall(int fd)
{
    struct zpka_ioc_result stalled, result;

    CHECK(submit(fd, ENDLESS) == 0);
    registers()[ZPKA__CLEAR_offset / 4] = 1;
    CHECK(collect(fd, ZPKA_IOC_COLLECT_WAIT, &stalled) == 0 && stalled.status == ZPKA_IOC_TIMEOUT);

    do
        CHECK(run(fd, SHORT, &result) == 0 && result.status == ZPKA_IOC_OK);
    while (result.unit != stalled.unit);
}

static void run_short(int fd)
{
    run_well(fd, SHORT);
}

/* The command SUSPEND returns after the resume. */
void play_suspend(int fd)
{
    struct zpka_ioc_result result;

    for (unsigned i = 0; i < job_count; i++)
        CHECK(submit(fd, i) == 0);
    pid_t blocked = start_sleeper(run_short, fd);
    obey("SUSPEND");
    CHECK(reap(blocked) == 0);
    for (unsigned i = 0; i < job_count; i++)
        CHECK(collect(fd, ZPKA_IOC_COLLECT_WAIT, &result) == 0 && result.status == ZPKA_IOC_OK);
}
