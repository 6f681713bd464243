/* SPDX-License-Identifier: MIT */
/* Sends a marked secret down every path, and then looks for it everywhere. */
#include "client.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/klog.h>
#include <sys/mman.h>

#include "../helper/call.h"
#include "zpka_regs.h"

/* A run of one byte looks the same at any offset and in any order. */
#define MARK 0xd7
#define MARKED_WORD (MARK * 0x01010101U)
#define MARKED_LENGTH 32

#define RAM_SIZE 0x40000000
#define CHUNK_SIZE 0x4000000
#define UNITS 5
#define SYSLOG_ACTION_READ_ALL 3

/* A modexp with a modulus longer than the mark, a job of RSA_CRT, and a tiny job. */
enum {
    MODEXP,
    RSA,
    TINY
};

static uint8_t secret[MARKED_LENGTH], output[ZPKA_IOC_MAX_LENGTH];

/* Not memset(), which would leave the mark in vector registers that the kernel saves. */
static void mark(volatile uint8_t *bytes)
{
    for (int i = 0; i < MARKED_LENGTH; i++)
        bytes[i] = MARK;
}

static bool has_mark(const void *memory, size_t size)
{
    for (const uint32_t *word = memory, *end = word + size / 4; word < end; word += 4)
        if (word[0] == MARKED_WORD && word[1] == word[0] && word[2] == word[0] &&
            word[3] == word[0])
            return true;
    return false;
}

static bool ram_has_mark(void)
{
    int memory = open("/dev/mem", O_RDONLY);
    bool found = false;

    for (off_t start = 0; start < RAM_SIZE && !found; start += CHUNK_SIZE) {
        void *chunk = mmap(NULL, CHUNK_SIZE, PROT_READ, MAP_SHARED, memory, start);

        CHECK(chunk != MAP_FAILED);
        found = has_mark(chunk, CHUNK_SIZE);
        munmap(chunk, CHUNK_SIZE);
    }
    return found;
}

static void check_registers(void)
{
    uint32_t selected = registers()[ZPKA__SELECTED_offset / 4];

    for (uint32_t unit = 0; unit < UNITS; unit++) {
        registers()[ZPKA__SELECTED_offset / 4] = unit;
        registers()[ZPKA__RECEIVE_offset / 4] = 1;
        for (uint32_t index = 0; index < 64; index++)
            CHECK(registers()[index] != MARKED_WORD && !registers()[ZPKA__RESULT_offset / 4]);
    }
    registers()[ZPKA__SELECTED_offset / 4] = selected;
}

static void check_log(void)
{
    static char log[1 << 18];

    CHECK(klogctl(SYSLOG_ACTION_READ_ALL, log, sizeof(log) - 1) > 0);
    CHECK(strstr(log, "timed out") && !strcasestr(log, "d7d7d7") && !strcasestr(log, "d7 d7 d7"));
}

/* Sends the job with one operand marked. Returns its status, or a negative errno. */
static int send_marked(int fd, unsigned long code, struct zpka_ioc_job request, unsigned operand)
{
    request.operands[operand] = (struct zpka_ioc_buffer){(uintptr_t)secret, sizeof(secret), 0};
    if (code == ZPKA_IOC_RUN && !request.output.length)
        request.output = (struct zpka_ioc_buffer){(uintptr_t)output, sizeof(output), 0};

    mark(secret);
    int status = ioctl(fd, code, &request) ? -errno : (int)request.result.status;
    explicit_bzero(secret, sizeof(secret));
    return status;
}

static void send_marked_jobs(int fd)
{
    struct zpka_ioc_job request = jobs[MODEXP].request;

    /* The exponent is 1, so the answer is marked too. */
    for (request.unit = ZPKA_IOC_UNIT_MPL; request.unit; request.unit--) {
        CHECK(send_marked(fd, ZPKA_IOC_RUN, request, ZPKA_IOC_INPUT) == ZPKA_IOC_OK);
        CHECK(has_mark(output, sizeof(output)));
        explicit_bzero(output, sizeof(output));
    }
    CHECK(send_marked(fd, ZPKA_IOC_RUN, request, ZPKA_IOC_EXPONENT) == ZPKA_IOC_OK);
    CHECK(send_marked(fd, ZPKA_IOC_RUN, jobs[RSA].request, ZPKA_IOC_DP) == ZPKA_IOC_CHECK_FAILED);

    faults()->hung = 1;
    CHECK(send_marked(fd, ZPKA_IOC_RUN, request, ZPKA_IOC_INPUT) == ZPKA_IOC_TIMEOUT);

    request.output = (struct zpka_ioc_buffer){.length = sizeof(output)};
    CHECK(send_marked(fd, ZPKA_IOC_RUN, request, ZPKA_IOC_INPUT) == -EFAULT);
    request.operands[ZPKA_IOC_MODULUS].length = 0;
    CHECK(send_marked(fd, ZPKA_IOC_RUN, request, ZPKA_IOC_INPUT) == ZPKA_IOC_MISSING);
}

/* Diffie-Hellman in the crypto API, with the mark as its private key. */
static void send_marked_call(void)
{
    static struct {
        struct call call;
        uint16_t type, length;
        uint32_t sizes[3];
        uint8_t key[MARKED_LENGTH], p[192], g[4];
    } request = {
        {"dh-zpka", CALL_DH_PUBLIC_KEY, sizeof(request) - sizeof(request.call), 0, 192, 1},
        1,
        sizeof(request) - sizeof(request.call),
        {sizeof(request.key), sizeof(request.p), sizeof(request.g)},
        .g = {0, 0, 0, 3},
    };
    int file = open(CALL_FILE, O_RDWR);
    struct call_reply reply;

    memset(request.p, 0xfb, sizeof(request.p));
    mark(request.key);
    CHECK(write(file, &request, sizeof(request)) == sizeof(request));
    explicit_bzero(request.key, sizeof(request.key));
    CHECK(read(file, &reply, sizeof(reply)) == sizeof(reply) && !reply.error);
    close(file);
}

/* Another client's jobs on every unit: right ones, and failing ones with room for any output. */
static void check_outputs(int fd)
{
    struct zpka_ioc_job failing = jobs[RSA].request;
    struct zpka_ioc_result result;

    for (int i = 0; i < 2 * UNITS; i++) {
        jobs[TINY].request.unit = i < 2 ? ZPKA_IOC_UNIT_MPL : ZPKA_IOC_UNIT_ANY;
        CHECK(submit(fd, TINY) == 0);
    }
    while (collect(fd, ZPKA_IOC_COLLECT_WAIT, &result) == 0)
        CHECK(result.status == ZPKA_IOC_OK);

    failing.operands[ZPKA_IOC_DP].length = 1;
    failing.output = (struct zpka_ioc_buffer){(uintptr_t)output, sizeof(output), 0};
    explicit_bzero(output, sizeof(output));
    CHECK(ioctl(fd, ZPKA_IOC_RUN, &failing) == 0 && failing.result.status == ZPKA_IOC_CHECK_FAILED);
    CHECK(!output[0] && !memcmp(output, output + 1, sizeof(output) - 1));
}

void play_marker(int fd)
{
    int owner = open_device();

    /* The search does find a job that the driver still holds. */
    CHECK(send_marked(owner, ZPKA_IOC_SUBMIT, jobs[MODEXP].request, ZPKA_IOC_INPUT) == ZPKA_IOC_OK);
    CHECK(ram_has_mark());

    send_marked_jobs(owner);
    send_marked_call();
    close(owner);

    check_registers();
    check_outputs(fd);
    check_log();
    CHECK(!ram_has_mark());
}
