/* SPDX-License-Identifier: MIT */
/* Falls back for each status on the command line, after the first argument has set the scene. */
#define _GNU_SOURCE
#include <assert.h>
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pty.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <syslog.h>
#include <unistd.h>
#include <zpka.h>

#define ON_CALL(number, action) BPF_JUMP(BPF_JMP | BPF_JEQ, number, 0, 1), BPF_STMT(BPF_RET, action)

/* As in sshd: looking at files fails, and nearly all else is fatal. */
static void enter_sandbox(void)
{
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        ON_CALL(SYS_statx, SECCOMP_RET_ERRNO | EACCES),
        ON_CALL(SYS_write, SECCOMP_RET_ALLOW),
        ON_CALL(SYS_exit_group, SECCOMP_RET_ALLOW),
        BPF_STMT(BPF_RET, SECCOMP_RET_KILL_PROCESS),
    };
    struct sock_fprog filter = {sizeof rules / sizeof rules[0], rules};

    assert(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
    assert(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0);
}

static void fall_back(const char *scene, char **statuses)
{
    if (strcmp(scene, "sandbox") == 0)
        enter_sandbox();
    if (strcmp(scene, "closed") == 0)
        assert(close(STDERR_FILENO) == 0 && dup(STDOUT_FILENO) == STDERR_FILENO);
    for (; *statuses; statuses++) {
        enum zpka_status cause = atoi(*statuses);

        errno = EDOM;
        assert(zpka_fall_back_because(cause) == !zpka_strict() && errno == EDOM);
    }
    _exit(0);
}

/* Stands in for the system's log, on a board that runs none. */
static int open_log(void)
{
    struct sockaddr_un address = {AF_UNIX, _PATH_LOG};
    int log = socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK, 0);

    assert(bind(log, (struct sockaddr *)&address, sizeof address) == 0);
    return log;
}

static void report(const char *channel, int fd)
{
    char text[512];
    ssize_t length;

    while ((length = read(fd, text, sizeof text)) > 0)
        printf("%s: %.*s\n", channel, (int)length, text);
}

int main(int argc, char **argv)
{
    int log = open_log(), terminal = -1, status;

    assert(argc > 2);
    pid_t child = strcmp(argv[1], "terminal") == 0 ? forkpty(&terminal, NULL, NULL, NULL) : fork();

    if (child == 0)
        fall_back(argv[1], argv + 2);
    assert(waitpid(child, &status, 0) == child && unlink(_PATH_LOG) == 0);
    report("log", log);
    report("terminal", terminal);
    return status != 0;
}
