/* SPDX-License-Identifier: MIT */
/*
 * Fails the first allocation or user copy of a step, then the second, and so on, until the step has
 * no more. It needs the debug kernel. Each scenario prints how many failures each step met.
 */
#include "client.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../helper/call.h"

static int fail_nth;
static unsigned nth;
static bool struck;

static void arm(void)
{
    CHECK(dprintf(fail_nth, "%u", nth) > 0);
}

/* Passes on the outcome of the call between. The countdown may run out in here instead. */
static long disarm(long outcome)
{
    int error = errno;
    char left = 0;

    struck = pread(fail_nth, &left, 1, 0) == 1 && left == '0';
    CHECK(write(fail_nth, "0", 1) == 1 || errno == EFAULT);
    CHECK(outcome >= 0 || struck);
    errno = error;
    return outcome;
}

#define STARVED(call) (arm(), disarm(call))
#define CHECK_SHORT() CHECK(errno == ENOMEM || errno == EFAULT)

static void starve(void (*step)(int fd), int fd)
{
    fail_nth = open("/proc/thread-self/fail-nth", O_RDWR);
    CHECK(fail_nth >= 0);
    for (nth = 1, struck = true; struck; nth++) {
        step(fd);
        CHECK(!faults()->held);
    }
    printf("%u\n", nth - 2);
}

static void use_and_close(int fd)
{
    if (fd < 0)
        return CHECK_SHORT();
    run_well(fd, 0);
    close(fd);
}

static void open_step(int)
{
    use_and_close(STARVED(open(DEVICE, O_RDWR)));
}

static void reopen_step(int fd)
{
    use_and_close(STARVED(ioctl(fd, ZPKA_IOC_REOPEN, 0)));
}

static void run_step(int fd)
{
    struct zpka_ioc_result result;

    if (STARVED(run(fd, 0, &result)))
        CHECK_SHORT();
    run_well(fd, 0);
}

static void submit_step(int fd)
{
    struct zpka_ioc_result result;

    if (STARVED(submit(fd, 0)))
        CHECK_SHORT();
    else
        CHECK(collect(fd, ZPKA_IOC_COLLECT_WAIT, &result) == 0 && result.status == ZPKA_IOC_OK);
    CHECK_FAILS(collect(fd, 0, &result), ENOENT);
}

static void collect_step(int fd)
{
    struct zpka_ioc_result result;

    CHECK(submit(fd, 0) == 0);
    if (STARVED(collect(fd, ZPKA_IOC_COLLECT_WAIT, &result))) {
        CHECK_SHORT();
        /* The job is either lost, or still there. */
        CHECK(collect(fd, ZPKA_IOC_COLLECT_WAIT, &result) == 0 || errno == ENOENT);
    }
    CHECK_FAILS(collect(fd, 0, &result), ENOENT);
}

void play_short_requests(int fd)
{
    starve(open_step, fd);
    starve(reopen_step, fd);
    starve(run_step, fd);
    starve(submit_step, fd);
    starve(collect_step, fd);
}

static void probe_step(int bind)
{
    int unbind = open(DRIVER "/unbind", O_WRONLY);

    CHECK(write(unbind, DEVICE_NAME, strlen(DEVICE_NAME)) > 0 && close(unbind) == 0);
    if (STARVED(write(bind, DEVICE_NAME, strlen(DEVICE_NAME))) < 0) {
        CHECK_FAILS(access(DEVICE, F_OK), ENOENT);
        CHECK(write(bind, DEVICE_NAME, strlen(DEVICE_NAME)) > 0);
    }
    use_and_close(open_device());
}

void play_short_probe(int fd)
{
    close(fd);
    starve(probe_step, open(DRIVER "/bind", O_WRONLY));
}

/* The first job's first operand is the call, and its answer is the output. */
static void crypto_step(int fd)
{
    const struct zpka_ioc_buffer *call = &jobs[0].request.operands[0], *answer = &jobs[0].answer;
    struct {
        struct call_reply header;
        uint8_t output[ZPKA_IOC_MAX_LENGTH];
    } reply;

    fd = open(CALL_FILE, O_RDWR);
    CHECK(write(fd, (void *)(uintptr_t)call->data, call->length) == (ssize_t)call->length);
    if (STARVED(read(fd, &reply, sizeof(reply))) < 0)
        CHECK_SHORT();
    else if (reply.header.error)
        CHECK(struck);
    else
        CHECK(!memcmp(reply.output, (void *)(uintptr_t)answer->data, answer->length));
    close(fd);
}

void play_short_crypto(int fd)
{
    starve(crypto_step, fd);
}
