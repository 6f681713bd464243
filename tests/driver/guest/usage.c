/* SPDX-License-Identifier: MIT */
/* Ways to use the device. */
#include "client.h"

#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <time.h>

#define PROCESSES 4
#define THREADS 3

/* Shared by all processes. */
static struct crowd {
    pthread_barrier_t start;
    atomic_uint next_job, units;
} *crowd;

static void *work(void *fd)
{
    pthread_barrier_wait(&crowd->start);
    for (unsigned index; (index = crowd->next_job++) < job_count;)
        crowd->units |= run_well(*(int *)fd, index);
    return NULL;
}

static void work_in_threads(int fd)
{
    pthread_t threads[THREADS];

    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_create(&threads[i], NULL, work, &fd) == 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

/* Runs each job once, and prints the units used. Half the processes share one descriptor. */
void play_crowd(int fd)
{
    pid_t children[PROCESSES];
    pthread_barrierattr_t shared;

    crowd = shared_memory(sizeof(*crowd));
    pthread_barrierattr_init(&shared);
    pthread_barrierattr_setpshared(&shared, PTHREAD_PROCESS_SHARED);
    pthread_barrier_init(&crowd->start, &shared, PROCESSES * THREADS);

    for (int i = 0; i < PROCESSES; i++) {
        if ((children[i] = fork()) == 0) {
            work_in_threads(i % 2 ? fd : open_device());
            _exit(0);
        }
    }
    for (int i = 0; i < PROCESSES; i++)
        CHECK(reap(children[i]) == 0);
    printf("%u\n", crowd->units);
}

static int events(int fd, short wanted, int timeout)
{
    struct pollfd entry = {.fd = fd, .events = wanted};

    CHECK(poll(&entry, 1, timeout) >= 0);
    return entry.revents;
}

void play_poll(int fd)
{
    struct zpka_ioc_result result;
    uint64_t seen = 0;

    CHECK(events(fd, POLLIN | POLLOUT, 0) == POLLOUT);
    for (unsigned i = 0; i < ZPKA_IOC_MAX_PENDING; i++)
        CHECK(submit(fd, i) == 0);
    CHECK(events(fd, POLLOUT, 0) == 0);
    CHECK_FAILS(submit(fd, 0), EAGAIN);

    for (unsigned i = 0; i < ZPKA_IOC_MAX_PENDING; i++) {
        CHECK(events(fd, POLLIN, -1) == POLLIN);
        CHECK(collect(fd, 0, &result) == 0 && result.status == ZPKA_IOC_OK);
        seen |= UINT64_C(1) << result.tag;
    }
    CHECK(seen == UINT64_MAX);
    CHECK(events(fd, POLLIN | POLLOUT, 0) == POLLOUT);
    CHECK_FAILS(collect(fd, ZPKA_IOC_COLLECT_WAIT, &result), ENOENT);
}

static long long nanoseconds(clockid_t clock)
{
    struct timespec now;

    clock_gettime(clock, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

/* Prints the processor time and the elapsed time of one job. */
void play_sleep(int fd)
{
    long long elapsed = nanoseconds(CLOCK_MONOTONIC);
    long long used = nanoseconds(CLOCK_THREAD_CPUTIME_ID);

    run_well(fd, 0);
    used = nanoseconds(CLOCK_THREAD_CPUTIME_ID) - used;
    printf("%lld %lld\n", used, nanoseconds(CLOCK_MONOTONIC) - elapsed);
}

void play_pointers(int fd)
{
    const unsigned long codes[] = {ZPKA_IOC_INFO, ZPKA_IOC_COUNTERS, ZPKA_IOC_RUN, ZPKA_IOC_SUBMIT,
                                   ZPKA_IOC_COLLECT};
    long page = sysconf(_SC_PAGESIZE);
    char *mapped = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    char *hole = mapped + page;
    struct zpka_ioc_job *request = (void *)mapped;
    struct zpka_ioc_result result;

    CHECK(mapped != MAP_FAILED && mprotect(hole, page, PROT_NONE) == 0);
    for (size_t i = 0; i < sizeof(codes) / sizeof(*codes); i++)
        CHECK_FAILS(ioctl(fd, codes[i], hole - 8), EFAULT);
    CHECK_FAILS(ioctl(fd, _IO(ZPKA_IOC_TYPE, 0x42), request), ENOTTY);
    CHECK_FAILS(ioctl(fd, ZPKA_IOC_REOPEN, 1), EINVAL);

    *request = jobs[0].request;
    request->output = (struct zpka_ioc_buffer){(uintptr_t)hole - 1, jobs[0].answer.length, 0};
    CHECK_FAILS(ioctl(fd, ZPKA_IOC_RUN, request), EFAULT);

    *request = jobs[0].request;
    request->operands[ZPKA_IOC_MODULUS].data = (uintptr_t)hole - 1;
    CHECK_FAILS(ioctl(fd, ZPKA_IOC_SUBMIT, request), EFAULT);

    *request = jobs[0].request;
    CHECK(mprotect(mapped, page, PROT_READ) == 0);
    CHECK_FAILS(ioctl(fd, ZPKA_IOC_SUBMIT, request), EFAULT);

    CHECK_FAILS(collect(fd, 0, &result), ENOENT);
    run_well(fd, 0);
}

/* Submits the jobs together, and prints each one's status as it ends. */
void play_batch(int fd)
{
    struct zpka_ioc_result result;

    for (unsigned i = 0; i < job_count; i++)
        CHECK(submit(fd, i) == 0);
    while (collect(fd, ZPKA_IOC_COLLECT_WAIT, &result) == 0)
        printf("%u\n", result.status);
    CHECK(errno == ENOENT);
}
