/* SPDX-License-Identifier: MIT */
/*
 * Many clients run random jobs, and are killed, stopped and signalled at random. The variables
 * CLIENTS, JOBS and SEED say how many there are and how many answers to check, and seed the
 * choices. Prints the answers that were checked and the clients that were killed.
 */
#include "client.h"

#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#define MOST_JOBS_BETWEEN_UPSETS 16
#define STOPPED_MICROSECONDS 200

static atomic_uint *checked;

static unsigned below(unsigned limit)
{
    return (unsigned)random() % limit;
}

static void run_one(int fd)
{
    run_well(fd, below(job_count));
    ++*checked;
}

/* Each job that was taken comes back once. The batch may be cut short by the device's cap. */
static void run_batch(int fd, unsigned size, bool polling)
{
    uint8_t pending[MAX_JOBS] = {0};
    struct zpka_ioc_result result;
    unsigned count = 0;

    for (; count < size; count++) {
        unsigned index = below(job_count);

        if (submit(fd, index) != 0) {
            CHECK(errno == EAGAIN && count);
            break;
        }
        pending[index]++;
    }
    while (count) {
        if (polling)
            poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, -1);
        if (collect(fd, polling ? 0 : ZPKA_IOC_COLLECT_WAIT, &result) != 0) {
            CHECK(errno == (polling ? EAGAIN : EINTR));
            continue;
        }
        CHECK(result.status == ZPKA_IOC_OK && pending[result.tag]--);
        count--;
        ++*checked;
    }
    CHECK_FAILS(collect(fd, 0, &result), ENOENT);
}

static void be_a_client(int common)
{
    int own = open_device();

    for (;;) {
        switch (below(8)) {
        case 0:
            run_one(common);
            break;
        case 1:
        case 2:
            run_batch(own, 1 + below(below(4) ? 8 : ZPKA_IOC_MAX_PENDING), below(2));
            break;
        case 3:
            /* Walks away from a job. */
            CHECK(submit(own, below(job_count)) == 0 && close(own) == 0);
            CHECK((own = ioctl(common, ZPKA_IOC_REOPEN, 0)) >= 0);
            break;
        default:
            run_one(own);
        }
    }
}

/* Each child goes on from another point of the random sequence. */
static pid_t start_client(int common)
{
    srandom(random());
    return start_child(be_a_client, common);
}

/* A client that has met a wrong answer has exited by itself. */
static void kill_client(pid_t client)
{
    int status;

    CHECK(kill(client, SIGKILL) == 0 && waitpid(client, &status, 0) == client);
    CHECK(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

static void ignore(int)
{
}

void play_stress(int fd)
{
    unsigned goal = atoi(getenv("JOBS")), count = atoi(getenv("CLIENTS")), kills = 0;
    pid_t clients[count];

    srandom(atoi(getenv("SEED")));
    checked = shared_memory(sizeof(*checked));
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = ignore}, NULL);
    /* Else the clients would outrun their killer. */
    CHECK(sched_setscheduler(0, SCHED_FIFO | SCHED_RESET_ON_FORK, &(struct sched_param){1}) == 0);
    for (unsigned i = 0; i < count; i++)
        clients[i] = start_client(fd);

    /* The upsets have a goal of their own, since a busy host can starve this loop all the same. */
    for (unsigned next = 0; next < goal || *checked < goal;
         next += 1 + below(MOST_JOBS_BETWEEN_UPSETS)) {
        pid_t *victim = &clients[below(count)];

        while (*checked < next) {
            CHECK(waitpid(-1, NULL, WNOHANG) == 0);
            usleep(1000);
        }
        switch (below(4)) {
        case 0:
            kill(*victim, SIGUSR1);
            break;
        case 1:
            kill(*victim, SIGSTOP);
            usleep(STOPPED_MICROSECONDS);
            kill(*victim, SIGCONT);
            break;
        default:
            kill_client(*victim);
            *victim = start_client(fd);
            kills++;
        }
    }

    for (unsigned i = 0; i < count; i++)
        kill_client(clients[i]);
    CHECK(!faults()->held);
    printf("%u %u\n", *checked, kills);
}
