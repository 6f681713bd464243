/* SPDX-License-Identifier: MIT */
/* A client of /dev/zpka0 that plays one scenario on the virtual board, and fails loudly. */
#ifndef CLIENT_H
#define CLIENT_H

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "../faults.h"
#include "../jobs.h"

#define DEVICE "/dev/zpka0"
#define DEVICE_NAME "43c00000.crypto"
#define DRIVER "/sys/bus/platform/drivers/zpka"

#define CHECK_FAILS(call, error) CHECK((call) == -1 && errno == (error))

int open_device(void);
struct zpka_ioc_counters counters(int fd);

/* These return what ioctl() does, and check the answer of a job that succeeded. */
int run(int fd, unsigned index, struct zpka_ioc_result *result);
int submit(int fd, unsigned index);
int collect(int fd, uint32_t flags, struct zpka_ioc_result *result);

/* Runs a job that must succeed, and returns a bit for its unit. */
uint32_t run_well(int fd, unsigned index);

/* Waits for a child, and returns its status as wait() does. */
int reap(pid_t child);

pid_t start_child(void (*action)(int fd), int fd);

/* A yield may keep the processor until the next tick, and a busy fabric makes that slow. */
#define POLL_MICROSECONDS 100

/* Waits until the task sleeps, which it should do only in the driver. */
void await_sleep(pid_t task);
pid_t start_sleeper(void (*sleeper)(int fd), int fd);

/* Zeroed, and shared with later children. */
void *shared_memory(size_t size);

/* The device's, behind the driver's back. */
volatile uint32_t *registers(void);

static inline volatile struct faults *faults(void)
{
    return (volatile struct faults *)(registers() + FAULTS_OFFSET / 4);
}

/* clang-format off */
#define SCENARIOS(X)                                                                               \
    /* usage.c */    X(crowd) X(poll) X(sleep) X(pointers) X(batch)                                \
    /* heirs.c */    X(privileges) X(exec) X(heir)                                                 \
    /* upsets.c */   X(signals) X(stop) X(close) X(kill) X(kill_anytime) X(remove) X(stall)        \
                     X(suspend)                                                                    \
    /* limits.c */   X(hoard) X(job_cap) X(descriptor_cap)                                         \
    /* secrets.c */  X(marker)                                                                     \
    /* shortage.c */ X(short_requests) X(short_probe) X(short_crypto)                              \
    /* stress.c */   X(stress)
/* clang-format on */

#define DECLARE(name) void play_##name(int fd);
SCENARIOS(DECLARE)

#endif
