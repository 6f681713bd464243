/* SPDX-License-Identifier: MIT */
/* Tells the operator, once, that a program has lost its accelerator. */
#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <syslog.h>
#include <unistd.h>
#include <zpka.h>

#define WARNING "libzpka: falling back to software: %s"

static bool blames_device(enum zpka_status cause)
{
    return cause == ZPKA_ERR_NO_DEVICE || cause == ZPKA_ERR_PERMISSION ||
           cause == ZPKA_ERR_NOT_ZPKA || cause == ZPKA_ERR_NO_SIMULATOR ||
           cause == ZPKA_ERR_TIMEOUT || cause == ZPKA_ERR_HARDWARE;
}

/*
 * A sandbox such as sshd's fails stat(), which opening the device has already tried, but kills for
 * socket() or ioctl(). Anything but a terminal on descriptor 2 may carry the program's data.
 */
static void warn_operator(const char *reason)
{
    struct stat file;

    if (stat(_PATH_LOG, &file) == 0)
        syslog(LOG_WARNING, WARNING, reason);
    if (fstat(STDERR_FILENO, &file) == 0 && S_ISCHR(file.st_mode) &&
        tcgetpgrp(STDERR_FILENO) == getpgrp())
        dprintf(STDERR_FILENO, "%s: " WARNING "\n", program_invocation_short_name, reason);
}

bool zpka_fall_back_because(enum zpka_status cause)
{
    /* Children inherit it, so a forking server does not warn for each connection. */
    static atomic_flag warned = ATOMIC_FLAG_INIT;
    int saved_errno = errno;

    if (!zpka_fall_back())
        return false;
    if (blames_device(cause) && !atomic_flag_test_and_set(&warned))
        warn_operator(zpka_strerror(cause));
    errno = saved_errno;
    return true;
}
