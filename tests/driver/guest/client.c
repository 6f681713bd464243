/* SPDX-License-Identifier: MIT */
/* usage: client SCENARIO <JOBS */
#include "client.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>

#define REGISTERS 0x43c00000

int open_device(void)
{
    int fd = open(DEVICE, O_RDWR);

    CHECK(fd >= 0);
    return fd;
}

struct zpka_ioc_counters counters(int fd)
{
    struct zpka_ioc_counters now;

    CHECK(ioctl(fd, ZPKA_IOC_COUNTERS, &now) == 0);
    return now;
}

static int exchange(int fd, unsigned long code, void *request, struct zpka_ioc_buffer *output,
                    const struct zpka_ioc_result *result)
{
    uint8_t bytes[ZPKA_IOC_MAX_LENGTH];

    *output = (struct zpka_ioc_buffer){.data = (uintptr_t)bytes, .length = sizeof(bytes)};
    if (ioctl(fd, code, request) != 0)
        return -1;

    const struct zpka_ioc_buffer *answer = &jobs[result->tag].answer;
    const uint8_t *tail = bytes + sizeof(bytes) - answer->length;
    if (result->status == ZPKA_IOC_OK)
        CHECK(memcmp(tail, (void *)(uintptr_t)answer->data, answer->length) == 0);
    return 0;
}

static bool is_wide(const struct zpka_ioc_wide_job *request)
{
    return request->flags || request->job.operation > ZPKA_IOC_RSA_PLAIN;
}

int run(int fd, unsigned index, struct zpka_ioc_result *result)
{
    struct zpka_ioc_wide_job request = jobs[index].wide;
    unsigned long code = is_wide(&request) ? ZPKA_IOC_RUN_WIDE : ZPKA_IOC_RUN;
    int status = exchange(fd, code, &request, &request.job.output, &request.job.result);

    *result = request.job.result;
    return status;
}

uint32_t run_well(int fd, unsigned index)
{
    struct zpka_ioc_result result;

    CHECK(run(fd, index, &result) == 0);
    CHECK(result.status == ZPKA_IOC_OK && result.tag == index);
    return 1U << result.unit;
}

int submit(int fd, unsigned index)
{
    struct zpka_ioc_wide_job request = jobs[index].wide;
    int status = ioctl(fd, is_wide(&request) ? ZPKA_IOC_SUBMIT_WIDE : ZPKA_IOC_SUBMIT, &request);

    CHECK(request.job.result.status == ZPKA_IOC_OK);
    return status;
}

int collect(int fd, uint32_t flags, struct zpka_ioc_result *result)
{
    struct zpka_ioc_collect request = {.flags = flags};
    int status = exchange(fd, ZPKA_IOC_COLLECT, &request, &request.output, &request.result);

    *result = request.result;
    return status;
}

int reap(pid_t child)
{
    int status;

    CHECK(waitpid(child, &status, WUNTRACED) == child);
    return status;
}

void await_sleep(pid_t task)
{
    char path[32], state = 0;

    snprintf(path, sizeof(path), "/proc/%d/stat", task);
    while (state != 'D' && state != 'S') {
        FILE *file = fopen(path, "r");

        CHECK(file && fscanf(file, "%*d %*s %c", &state) == 1 && state != 'Z');
        fclose(file);
        usleep(POLL_MICROSECONDS);
    }
}

pid_t start_child(void (*action)(int fd), int fd)
{
    pid_t child = fork();

    CHECK(child >= 0);
    if (child == 0) {
        action(fd);
        _exit(0);
    }
    return child;
}

pid_t start_sleeper(void (*sleeper)(int fd), int fd)
{
    pid_t child = start_child(sleeper, fd);

    await_sleep(child);
    return child;
}

volatile uint32_t *registers(void)
{
    static void *window;

    if (!window) {
        int memory = open("/dev/mem", O_RDWR | O_SYNC);

        window = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, memory, REGISTERS);
        CHECK(window != MAP_FAILED);
    }
    return window;
}

void *shared_memory(size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);

    CHECK(memory != MAP_FAILED);
    return memory;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*play)(int fd);
    } scenarios[] = {
#define ENTRY(name) {#name, play_##name},
        SCENARIOS(ENTRY)};

    read_jobs();
    for (size_t i = 0; argc == 2 && i < sizeof(scenarios) / sizeof(*scenarios); i++) {
        if (strcmp(argv[1], scenarios[i].name) == 0) {
            scenarios[i].play(open_device());
            return 0;
        }
    }
    errx(2, "usage: client SCENARIO <JOBS");
}
