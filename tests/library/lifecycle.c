/* SPDX-License-Identifier: MIT */
/* What servers do to a handle. Each scenario is named on the command line; failure aborts. */
#define _GNU_SOURCE
#include <assert.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zpka.h>

#define THREADS 4
#define MODULUS 251

static struct zpka_device *device;

struct cube {
    uint8_t base, result;
};

static struct zpka_modexp job_of(struct cube *cube)
{
    static const uint8_t three = 3, modulus = MODULUS;

    return (struct zpka_modexp){
        .base = {&cube->base, 1}, .exponent = {&three, 1}, .modulus = {&modulus, 1}};
}

static void check(const struct cube *cube)
{
    assert(cube->result == cube->base * cube->base * cube->base % MODULUS);
}

static void run(struct zpka_device *handle, uint8_t base)
{
    struct cube cube = {.base = base};
    struct zpka_modexp job = job_of(&cube);

    assert(zpka_modexp(handle, &job, &cube.result, NULL) == ZPKA_OK);
    check(&cube);
}

static struct cube *submit(struct zpka_device *handle, uint8_t base)
{
    struct cube *cube = malloc(sizeof *cube);

    *cube = (struct cube){.base = base};
    struct zpka_modexp job = job_of(cube);

    assert(zpka_submit_modexp(handle, &job, &cube->result, cube) == ZPKA_OK);
    return cube;
}

static uint8_t collect(struct zpka_device *handle)
{
    struct zpka_completion done;

    assert(zpka_collect(handle, true, &done) == ZPKA_OK && done.status == ZPKA_OK);
    struct cube cube = *(struct cube *)done.context;

    check(&cube);
    free(done.context);
    return cube.base;
}

static void use(struct zpka_device *handle, uint8_t base)
{
    struct zpka_completion done;

    assert(zpka_collect(handle, false, &done) == ZPKA_ERR_NO_JOBS);
    run(handle, base);
    submit(handle, base);
    assert(collect(handle) == base);
}

static void in_child(void (*action)(void))
{
    int status;
    pid_t child = fork();

    if (child == 0) {
        action();
        exit(0);
    }
    assert(waitpid(child, &status, 0) == child && status == 0);
}

static void use_once(void)
{
    struct zpka_process_stats stats;

    use(device, 7);
    zpka_get_process_stats(&stats);
    assert(stats.hardware == 2);
}

static void use_and_fork(void)
{
    use_once();
    submit(device, 8);
    in_child(use_once);
    assert(collect(device) == 8);
    zpka_close(device);
}

static void forks(void)
{
    run(device, 4);
    submit(device, 5);
    in_child(use_and_fork);
    assert(collect(device) == 5);
}

/* Needs root. The child can no longer see the device, nor open it. */
static void forks_in_a_jail(void)
{
    assert(chroot("/tmp") == 0 && chdir("/") == 0 && setuid(65534) == 0);
    forks();
    assert(zpka_selftest(device) == ZPKA_OK);
}

/* The threads share one queue, so each may collect another's job. */
static void *work(void *argument)
{
    for (int i = 0; i < 40; i++) {
        run(device, i);
        submit(device, i);
        collect(device);
    }
    return argument;
}

static void among_threads(void (*action)(void))
{
    pthread_t threads[THREADS];

    for (int i = 0; i < THREADS; i++)
        assert(pthread_create(&threads[i], NULL, work, NULL) == 0);
    for (int i = 0; i < 10; i++)
        action();
    for (int i = 0; i < THREADS; i++)
        assert(pthread_join(threads[i], NULL) == 0);
}

static void fork_once(void)
{
    in_child(use_once);
}

static void forks_among_threads(void)
{
    among_threads(fork_once);
}

static void clone_once(void)
{
    struct zpka_device *clone;
    int fd;

    assert(zpka_harden(device) == ZPKA_OK && zpka_clone(device, &clone) == ZPKA_OK);
    assert(zpka_get_poll_fd(clone, &fd) == ZPKA_OK && zpka_get_poll_fd(device, &fd) == ZPKA_OK);
    use(clone, 6);
    zpka_close(clone);
}

static void clones_among_threads(void)
{
    among_threads(clone_once);
}

/* Pipes take over the handle's numbers. Each holds a byte, to show any read, write or close. */
static void reused_descriptors(void)
{
    int fd, pipes[8][2];
    char bytes[16];

    use(device, 2);
    assert(zpka_get_poll_fd(device, &fd) == ZPKA_OK);
    closefrom(3);
    for (int i = 0; i < 8; i++)
        assert(pipe2(pipes[i], O_NONBLOCK) == 0 && write(pipes[i][1], "x", 1) == 1);
    use(device, 3);
    assert(zpka_get_poll_fd(device, &fd) == ZPKA_OK && fd > pipes[7][1]);
    zpka_close(device);
    for (int i = 0; i < 8; i++)
        assert(write(pipes[i][1], "y", 1) == 1 && read(pipes[i][0], bytes, sizeof bytes) == 2);
}

/* Another handle takes over the numbers, so they name the right device but the wrong queue. */
static void reused_by_another_handle(void)
{
    struct zpka_device *other;

    use(device, 2);
    closefrom(3);
    assert(zpka_open(NULL, &other) == ZPKA_OK);
    submit(other, 9);
    use(device, 3);
    zpka_close(device);
    assert(collect(other) == 9);
}

static void *close_while_cancelled(void *other)
{
    assert(pthread_cancel(pthread_self()) == 0);
    zpka_close(other);
    pthread_testcancel();
    return NULL;
}

static void cancelled_thread(void)
{
    struct zpka_device *other;
    pthread_t thread;
    void *ending;
    int fd;

    assert(zpka_open(NULL, &other) == ZPKA_OK && zpka_get_poll_fd(other, &fd) == ZPKA_OK);
    assert(pthread_create(&thread, NULL, close_while_cancelled, other) == 0);
    assert(pthread_join(thread, &ending) == 0 && ending == PTHREAD_CANCELED);
    alarm(60);
    run(device, 2);
}

static void ignore(int)
{
}

static void signal_storm(void)
{
    struct itimerval often = {{0, 2000}, {0, 2000}};

    assert(sigaction(SIGALRM, &(struct sigaction){.sa_handler = ignore}, NULL) == 0);
    assert(setitimer(ITIMER_REAL, &often, NULL) == 0);
    work(NULL);
}

static void *run_until_the_end(void *argument)
{
    struct cube cube = {.base = 3};
    struct zpka_modexp job = job_of(&cube);

    while (zpka_modexp(device, &job, &cube.result, NULL) == ZPKA_OK)
        check(&cube);
    return argument;
}

/* The exit handlers run while other threads are inside the library. */
static void exit_in_mid_request(void)
{
    pthread_t thread;

    for (int i = 0; i < THREADS; i++)
        assert(pthread_create(&thread, NULL, run_until_the_end, NULL) == 0);
    for (int i = 0; i < 20; i++)
        run(device, i);
    submit(device, 5);
    exit(0);
}

/* Exits with the number of fallbacks allowed, after the moves of a daemon. */
static void fallbacks(void)
{
    assert(clearenv() == 0 && chdir("/") == 0);
    run(device, 2);
    int allowed = zpka_fall_back() + zpka_fall_back();

    assert(zpka_strict() == (allowed == 0));
    exit(allowed);
}

#define SCENARIO(name) {#name, name}

static const struct {
    const char *name;
    void (*play)(void);
} scenarios[] = {
    SCENARIO(forks),
    SCENARIO(forks_among_threads),
    SCENARIO(reused_descriptors),
    SCENARIO(signal_storm),
    SCENARIO(reused_by_another_handle),
    SCENARIO(fallbacks),
    SCENARIO(forks_in_a_jail),
    SCENARIO(cancelled_thread),
    SCENARIO(clones_among_threads),
    SCENARIO(exit_in_mid_request),
};

int main(int argc, char **argv)
{
    assert(argc == 2 && zpka_open(NULL, &device) == ZPKA_OK);
    for (size_t i = 0; i < sizeof scenarios / sizeof scenarios[0]; i++)
        if (strcmp(argv[1], scenarios[i].name) == 0) {
            scenarios[i].play();
            return 0;
        }
    abort();
}
