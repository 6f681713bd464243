/* SPDX-License-Identifier: MIT */
/* Descriptors that outlive their process's privileges, or its program. */
#include "client.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#define NOBODY 65534
#define INHERITED 100

void play_privileges(int fd)
{
    struct zpka_ioc_result result;
    struct stat original, reopened;

    CHECK(setgid(NOBODY) == 0 && setuid(NOBODY) == 0);
    CHECK_FAILS(open(DEVICE, O_RDWR), EACCES);

    int own = ioctl(fd, ZPKA_IOC_REOPEN, 0);
    CHECK(own >= 0 && fcntl(own, F_GETFD) == FD_CLOEXEC);
    CHECK(fstat(fd, &original) == 0 && fstat(own, &reopened) == 0);
    CHECK(original.st_rdev == reopened.st_rdev);

    CHECK(submit(own, 0) == 0);
    CHECK_FAILS(collect(fd, ZPKA_IOC_COLLECT_WAIT, &result), ENOENT);
    close(fd);
    CHECK(collect(own, ZPKA_IOC_COLLECT_WAIT, &result) == 0 && result.status == ZPKA_IOC_OK);
}

/* The driver keeps no pointer, so a job outlives the address space that it came from. */
void play_exec(int fd)
{
    int closed_on_exec = ioctl(fd, ZPKA_IOC_REOPEN, 0);

    CHECK(submit(fd, 0) == 0 && submit(closed_on_exec, 1) == 0);
    CHECK(dup2(fd, INHERITED) == INHERITED && lseek(STDIN_FILENO, 0, SEEK_SET) == 0);
    CHECK(execlp("client", "client", "heir", NULL) == 0);
}

void play_heir(int fd)
{
    struct zpka_ioc_result result;

    CHECK_FAILS(collect(fd, 0, &result), ENOENT);
    CHECK(collect(INHERITED, ZPKA_IOC_COLLECT_WAIT, &result) == 0);
    CHECK(result.status == ZPKA_IOC_OK && result.tag == 0 && !faults()->held);
}
