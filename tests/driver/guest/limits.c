/* SPDX-License-Identifier: MIT */
/* The caps on a device's jobs and descriptors. */
#include "client.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

/* The hoard waits for the exponentiator, behind one job, and leaves the lanes free. */
enum {
    ON_A_LANE,
    BLOCKER,
    HOARDED
};

#define HOARDERS (ZPKA_IOC_MAX_JOBS / ZPKA_IOC_MAX_PENDING + 2)

static void run_hoarded(int fd)
{
    run_well(fd, HOARDED);
}

static void run_on_a_lane(int fd)
{
    run_well(fd, ON_A_LANE);
}

static void await_room(int fd)
{
    struct pollfd entry = {.fd = fd, .events = POLLOUT};

    CHECK(poll(&entry, 1, -1) == 1 && entry.revents == POLLOUT);
}

/* Prints how many jobs the hoarders got in. */
static void hoard(unsigned first, unsigned rest)
{
    unsigned count = 0;

    for (int i = 0; i < HOARDERS; i++) {
        for (int hoarder = open_device(); submit(hoarder, count ? rest : first) == 0;)
            count++;
        CHECK(errno == EAGAIN);
    }
    printf("%u\n", count);
    fflush(stdout);
}

void play_hoard(int)
{
    hoard(ON_A_LANE, ON_A_LANE);
}

void play_job_cap(int fd)
{
    struct zpka_ioc_result result;

    hoard(BLOCKER, HOARDED);

    /* Another client still gets one job of each kind. */
    CHECK(submit(fd, ON_A_LANE) == 0);
    CHECK_FAILS(submit(fd, ON_A_LANE), EAGAIN);
    run_well(fd, ON_A_LANE);

    uint64_t before = counters(fd).jobs;
    pid_t first = start_sleeper(run_hoarded, fd);
    pid_t second = start_sleeper(run_on_a_lane, fd);
    pid_t killed = start_sleeper(run_on_a_lane, fd);
    pid_t poller = start_sleeper(await_room, fd);
    CHECK(kill(killed, SIGKILL) == 0 && WTERMSIG(reap(killed)) == SIGKILL);
    CHECK(counters(fd).jobs == before && __builtin_popcount(faults()->held) == 1);

    /* The others sleep until the client's own job of their kind is gone. */
    CHECK(kill(first, SIGKILL) == 0 && WTERMSIG(reap(first)) == SIGKILL && reap(second) == 0);
    CHECK(waitpid(poller, NULL, WNOHANG) == 0);
    CHECK(collect(fd, 0, &result) == 0 && result.status == ZPKA_IOC_OK && reap(poller) == 0);
}

/* Prints how many descriptors could be open at once. */
void play_descriptor_cap(int fd)
{
    struct rlimit plenty = {2 * ZPKA_IOC_MAX_CLIENTS, 2 * ZPKA_IOC_MAX_CLIENTS};
    unsigned count = 1;

    CHECK(setrlimit(RLIMIT_NOFILE, &plenty) == 0);
    while (open(DEVICE, O_RDWR) >= 0)
        count++;
    CHECK(errno == ENFILE);
    CHECK_FAILS(ioctl(fd, ZPKA_IOC_REOPEN, 0), ENFILE);

    close(fd);
    run_well(open_device(), ON_A_LANE);
    printf("%u\n", count);
}
