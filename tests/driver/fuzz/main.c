/* SPDX-License-Identifier: MIT */
/*
 * usage: fuzz SEED ROUNDS CYCLES <JOBS
 * Sends spoilt requests to the driver's core, and checks what it makes of them. The RTL runs as
 * many of the accepted jobs as CYCLES allow. Prints how often each error and each status came.
 */
#include <stdio.h>

#include "mutate.h"
#include "scheduler.h"
#include "sim_host.h"

#define MAX_ALLOCATION (32 * 1024)
#define MAX_BUDGET 3000000
#define KINDS 256

static struct pka_device *pka;
static struct pka_client client;
static unsigned errors[KINDS], statuses[KINDS], ends[KINDS];

/* What the header says that the driver turns down, whatever the operation. */
static bool is_hopeless(struct zpka_ioc_wide_job *request)
{
    bool hopeless = request->job.unit > ZPKA_IOC_UNIT_RNS || request->job.operation >= KINDS ||
                    request->job.output.length > ZPKA_IOC_MAX_LENGTH ||
                    request->job.output.reserved || request->flags & ~ZPKA_IOC_HARDENED ||
                    request->reserved[0] || request->reserved[1] || request->reserved[2];

    for (unsigned operand = 0; operand < ZPKA_IOC_WIDE_OPERANDS; operand++)
        hopeless |= zpka_ioc_operand(request, operand)->reserved ||
                    zpka_ioc_operand(request, operand)->length > ZPKA_IOC_MAX_LENGTH;
    return hopeless;
}

static size_t declared_size(struct zpka_ioc_wide_job *request)
{
    size_t size = 0;

    for (unsigned operand = 0; operand < ZPKA_IOC_WIDE_OPERANDS; operand++)
        size += zpka_ioc_operand(request, operand)->length;
    return size;
}

/* Makes the request, with a failure at one of its steps now and then. */
static long call(unsigned code, const void *argument, bool may_fail)
{
    memcpy(ARGUMENT, argument, MIN(_IOC_SIZE(code), sizeof(struct zpka_ioc_wide_job)));
    usage = (struct usage){.fail_at = may_fail && !below(8) ? 1 + below(16) : 0};

    long error = -pka_client_ioctl(&client, code, ARGUMENT);
    CHECK(error >= 0 && error < KINDS && (error || !usage.has_failed));
    CHECK(usage.allocated <= MAX_ALLOCATION);
    CHECK(live_allocations == client.pending && pka->jobs == client.pending);
    errors[error]++;
    return error;
}

static void send_job(unsigned code, struct zpka_ioc_wide_job *request, bool mutated)
{
    const struct zpka_ioc_result *result = &((struct zpka_ioc_job *)ARGUMENT)->result;
    bool submitted = code == ZPKA_IOC_SUBMIT || code == ZPKA_IOC_SUBMIT_WIDE;

    memset((char *)request + _IOC_SIZE(code), 0, sizeof(*request) - _IOC_SIZE(code));
    /* A submitted job is held back, and one that is run ends at once. */
    pka->paused = true;
    pka->offline = submitted ? 0 : pka_unit_mask(pka);
    long error = call(code, request, mutated);
    pka->offline = 0;

    CHECK(usage.read <= _IOC_SIZE(code) + declared_size(request));
    CHECK(usage.written <= sizeof(*result));
    CHECK(client.pending == (submitted && !error && result->status == ZPKA_IOC_OK));
    if (is_hopeless(request))
        CHECK(!usage.allocated && (error || result->status == ZPKA_IOC_TOO_LARGE));
    if (!error) {
        CHECK(result->tag == request->job.tag && result->operand <= ZPKA_IOC_WIDE_OPERANDS);
        statuses[result->status % KINDS]++;
    }
}

static long collect(bool mutated)
{
    struct zpka_ioc_collect request = {.flags = ZPKA_IOC_COLLECT_WAIT, .output = whole_output()};
    const struct zpka_ioc_result *result = &((struct zpka_ioc_collect *)ARGUMENT)->result;

    if (mutated && !below(4))
        mutate_field(&request, sizeof(request));

    long error = call(ZPKA_IOC_COLLECT, &request, mutated);
    if (!error) {
        bool answered = result->status == ZPKA_IOC_OK;

        CHECK(usage.written == sizeof(*result) + (answered ? request.output.length : 0));
        ends[result->status % KINDS]++;
    }
    return error;
}

/* The unit must agree with the driver that the job is valid, and keep to its deadline. */
static void run_accepted(const struct job *job, bool mutated)
{
    const struct zpka_ioc_buffer *answer = &job->answer;

    pka_lock(pka);
    pka->paused = false;
    pka_queue_dispatch(pka);
    while (pka->busy && !pka->gone)
        pka_sim_advance(pka);
    pka_unlock(pka);
    CHECK(!pka->counters.resets && !pka->gone);

    long error = collect(mutated);
    if (!mutated) {
        CHECK(!error && ((struct zpka_ioc_collect *)ARGUMENT)->result.status == ZPKA_IOC_OK);
        CHECK(!memcmp(user_memory + USER_SIZE - answer->length, (void *)answer->data,
                      answer->length));
    }
}

static bool is_cheap(void)
{
    const struct pka_job *job = list_first_entry(&client.queue, struct pka_job, link);

    return pka_job_budget(pka, job, __ffs(job->units)) < MAX_BUDGET;
}

static void play_round(const struct job *job, unsigned mutations, bool may_run)
{
    struct zpka_ioc_wide_job request = lay_out(job);
    bool wide = !mutations || below(8) > (job->request.operation > ZPKA_IOC_RSA_PLAIN ? 0 : 3);
    unsigned code = wide ? ZPKA_IOC_SUBMIT_WIDE : ZPKA_IOC_SUBMIT;

    if (mutations && !below(4)) {
        code = wide ? ZPKA_IOC_RUN_WIDE : ZPKA_IOC_RUN;
        request.job.output = whole_output();
    }
    for (unsigned i = 0; i < mutations; i++)
        mutate(&request);

    pka_client_open(&client, pka);
    send_job(code, &request, mutations);
    if (!mutations || (client.pending && may_run && is_cheap()))
        run_accepted(job, mutations);
    else if (!client.pending && !below(8))
        CHECK(collect(true));
    else if (!below(8))
        CHECK(call(code ^ 1U << (8 + below(24)), &request, false) == ENOTTY);
    pka_client_close(&client);
    CHECK(!live_allocations && !pka->jobs);
}

static void print(const char *kind, const unsigned *counts)
{
    for (unsigned number = 0; number < KINDS; number++)
        if (counts[number])
            printf("%s %u %u\n", kind, number, counts[number]);
}

int main(int argc, char **argv)
{
    CHECK(argc == 4 && pka_sim_device(&pka) == 0);
    uint64_t rounds = strtoull(argv[2], NULL, 0), cycles = strtoull(argv[3], NULL, 0);

    srandom(atoi(argv[1]));
    read_jobs();
    for (unsigned index = 0; index < job_count; index++)
        play_round(&jobs[index], 0, true);

    uint64_t start = pka_now_ns(pka);
    for (uint64_t round = 0; round < rounds; round++) {
        uint64_t spent = (pka_now_ns(pka) - start) / pka->cycle_ns;

        play_round(&jobs[below(job_count)], 1 + below(3), spent * rounds < cycles * round);
    }
    print("errno", errors);
    print("status", statuses);
    print("end", ends);
    return 0;
}
