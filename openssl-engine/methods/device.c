// SPDX-License-Identifier: MIT

#include "device.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <strings.h>
#include <time.h>

struct session {
    struct zpka_device *device;
    struct zpka_info info;
    bool has_curves;
    atomic_uint users; /* the last one closes it */
};

/* Guards the five below, and is held across fork so that the child finds it free. */
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct session *current;
static enum zpka_status why_closed;
static bool has_tried; /* no time can stand for "never": from 2038 a 32-bit time() gives -1 */
static time_t last_attempt;
static bool hardened;

static void lock(void)
{
    pthread_mutex_lock(&mutex);
}

static void unlock(void)
{
    pthread_mutex_unlock(&mutex);
}

__attribute__((constructor)) static void watch_forks(void)
{
    pthread_atfork(lock, unlock, unlock);
}

static void release(struct session *session)
{
    if (session && atomic_fetch_sub(&session->users, 1) == 1) {
        zpka_close(session->device);
        free(session);
    }
}

static enum zpka_status open_session(void)
{
    struct session *session = calloc(1, sizeof(*session));

    if (!session)
        return ZPKA_ERR_RESOURCES;
    session->users = 1;

    enum zpka_status status = zpka_open(NULL, &session->device);
    if (status == ZPKA_OK)
        status = zpka_get_info(session->device, &session->info);
    if (status == ZPKA_OK && hardened)
        status = zpka_harden(session->device);
    if (status != ZPKA_OK) {
        release(session);
        return status;
    }
    session->has_curves = zpka_has_curves(session->device);
    current = session;
    return ZPKA_OK;
}

static void open_if_due(void)
{
    time_t now = time(NULL);
    int cancel_state;

    if (has_tried && now == last_attempt)
        return;
    has_tried = true;
    last_attempt = now;
    /* A thread cancelled in open() would keep the lock for good. */
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    why_closed = open_session();
    pthread_setcancelstate(cancel_state, NULL);
}

static enum zpka_status acquire(struct session **session)
{
    lock();
    if (!current)
        open_if_due();
    *session = current;
    if (current)
        current->users++;
    enum zpka_status status = current ? ZPKA_OK : why_closed;
    unlock();
    return status;
}

/* Makes the next caller open the device anew. NULL stands for whichever session is current. */
static void retire(const struct session *session)
{
    struct session *retired = NULL;

    lock();
    if (!session || session == current) {
        retired = current;
        current = NULL;
        has_tried = false;
    }
    unlock();
    release(retired);
}

void device_open(void)
{
    struct zpka_info info;

    device_describe(&info);
}

void device_close(void)
{
    retire(NULL);
}

/* A mistyped word must not leave the protection off. */
void device_harden(const char *setting)
{
    static const char *const refusals[] = {"0", "no", "off", "false"};

    for (size_t i = 0; i < sizeof(refusals) / sizeof(refusals[0]); i++)
        if (strcasecmp(setting, refusals[i]) == 0)
            return;
    lock();
    hardened = true;
    enum zpka_status status = current ? zpka_harden(current->device) : ZPKA_OK;
    unlock();
    if (status != ZPKA_OK)
        retire(NULL);
}

enum zpka_status device_describe(struct zpka_info *info)
{
    struct session *session;
    enum zpka_status status = acquire(&session);

    if (status == ZPKA_OK)
        *info = session->info;
    release(session);
    return status;
}

enum zpka_status device_has_curves(void)
{
    struct session *session;
    enum zpka_status status = acquire(&session);

    if (status == ZPKA_OK && !session->has_curves)
        status = ZPKA_ERR_UNSUPPORTED;
    release(session);
    return status;
}

enum zpka_status device_run(const struct job *job)
{
    struct session *session;
    enum zpka_status status = acquire(&session);

    if (status != ZPKA_OK)
        return status;
    status = job_run(session->device, job);
    /* A handle stays dead even when its device comes back. */
    if (status == ZPKA_ERR_NO_DEVICE)
        retire(session);
    release(session);
    return status;
}
