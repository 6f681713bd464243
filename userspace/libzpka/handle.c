/* SPDX-License-Identifier: MIT */
#include "handle.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#include "process.h"
#include "zpka_ioctl.h"

struct zpka_device {
    LIST_ENTRY(zpka_device) link;
    struct channel channels[ROLES];
    bool queue_is_inherited;
    _Atomic bool hardened;
    struct pending_job pending[ZPKA_IOC_MAX_PENDING];
    char path[];
};

static LIST_HEAD(, zpka_device) handles = LIST_HEAD_INITIALIZER(handles);

/* Guards the list and every handle, and is held across fork so that the child finds them whole. */
static pthread_mutex_t state_lock = PTHREAD_MUTEX_INITIALIZER;

/*
 * Held from checking a channel to replacing it, so it is enough for reading one. Opening may take
 * the simulator's lock, which fork takes too; hence fork does not wait for this one.
 */
static pthread_mutex_t renewal_lock = PTHREAD_MUTEX_INITIALIZER;

/* A thread cancelled in open() or close() would keep the lock for good. */
static int lock_renewal(void)
{
    int cancel_state;

    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    pthread_mutex_lock(&renewal_lock);
    return cancel_state;
}

static void unlock_renewal(int cancel_state)
{
    pthread_mutex_unlock(&renewal_lock);
    pthread_setcancelstate(cancel_state, NULL);
}

static void lock_state(void)
{
    pthread_mutex_lock(&state_lock);
}

static void unlock_state(void)
{
    pthread_mutex_unlock(&state_lock);
}

static void enter_child(void)
{
    for (struct zpka_device *device = LIST_FIRST(&handles); device;
         device = LIST_NEXT(device, link))
        device->queue_is_inherited = true;
    pthread_mutex_init(&renewal_lock, NULL);
    unlock_state();
}

__attribute__((constructor)) static void watch_forks(void)
{
    pthread_atfork(lock_state, unlock_state, enter_child);
}

/* A channel that holds a number just given to us was closed by the program, yet now looks open. */
static void disown(int fd)
{
    for (struct zpka_device *device = LIST_FIRST(&handles); device;
         device = LIST_NEXT(device, link))
        for (int role = 0; role < ROLES; role++)
            if (fd >= 0 && device->channels[role].fd == fd)
                device->channels[role] = NO_CHANNEL;
}

static void install(struct zpka_device *device, enum channel_role role, struct channel channel)
{
    lock_state();
    disown(channel.fd);
    device->channels[role] = channel;
    if (role == QUEUE) {
        device->queue_is_inherited = false;
        memset(device->pending, 0, sizeof device->pending);
    }
    unlock_state();
}

/* Opens a channel for `device`, from the shared one of `source` unless that is NULL. */
static enum zpka_status open_channel(struct zpka_device *device, enum channel_role role,
                                     const struct zpka_device *source)
{
    struct channel fresh;
    enum zpka_status status = source ? channel_clone(&source->channels[SHARED], &fresh)
                                     : channel_open(device->path, &fresh);

    if (status == ZPKA_OK)
        install(device, role, fresh);
    return status;
}

static enum zpka_status renew(struct zpka_device *device, enum channel_role role)
{
    struct channel old = device->channels[role];

    if (role == QUEUE && device->queue_is_inherited) {
        install(device, QUEUE, NO_CHANNEL);
        channel_close(&old);
    } else if (channel_is_open(&old)) {
        return ZPKA_OK;
    }
    if (role == SHARED)
        return open_channel(device, SHARED, NULL);
    enum zpka_status status = renew(device, SHARED);

    return status == ZPKA_OK ? open_channel(device, QUEUE, device) : status;
}

enum zpka_status handle_channel(struct zpka_device *device, enum channel_role role,
                                struct channel *channel)
{
    if (!device)
        return ZPKA_ERR_ARGUMENT;
    int cancel_state = lock_renewal();
    enum zpka_status status = renew(device, role);

    *channel = device->channels[role];
    unlock_renewal(cancel_state);
    return status;
}

static enum zpka_status create(const char *path, struct zpka_device *source,
                               struct zpka_device **created)
{
    struct zpka_device *device = calloc(1, sizeof *device + strlen(path) + 1);

    if (!device)
        return ZPKA_ERR_RESOURCES;
    strcpy(device->path, path);
    device->hardened = source ? source->hardened : process_is_hardened();
    device->channels[SHARED] = device->channels[QUEUE] = NO_CHANNEL;
    lock_state();
    LIST_INSERT_HEAD(&handles, device, link);
    unlock_state();

    int cancel_state = lock_renewal();
    enum zpka_status status = source ? renew(source, SHARED) : ZPKA_OK;

    if (status == ZPKA_OK)
        status = open_channel(device, SHARED, source);
    unlock_renewal(cancel_state);

    if (status == ZPKA_OK)
        *created = device;
    else
        zpka_close(device);
    return status;
}

const char *zpka_default_path(void)
{
    const char *path = secure_getenv("ZPKA_DEVICE");

    return path && *path ? path : "/dev/zpka0";
}

enum zpka_status zpka_open(const char *path, struct zpka_device **device)
{
    return device ? create(path ? path : zpka_default_path(), NULL, device) : ZPKA_ERR_ARGUMENT;
}

enum zpka_status zpka_clone(struct zpka_device *device, struct zpka_device **clone)
{
    return device && clone ? create(device->path, device, clone) : ZPKA_ERR_ARGUMENT;
}

enum zpka_status zpka_harden(struct zpka_device *device)
{
    if (!device)
        return ZPKA_ERR_ARGUMENT;
    device->hardened = true;
    return ZPKA_OK;
}

bool zpka_is_hardened(const struct zpka_device *device)
{
    return device && device->hardened;
}

void zpka_close(struct zpka_device *device)
{
    if (!device)
        return;
    int cancel_state = lock_renewal();

    lock_state();
    LIST_REMOVE(device, link);
    unlock_state();
    for (int role = 0; role < ROLES; role++)
        channel_close(&device->channels[role]);
    unlock_renewal(cancel_state);
    free(device);
}

bool handle_add_job(struct zpka_device *device, struct pending_job job, uint64_t *tag)
{
    size_t index = 0;

    lock_state();
    while (index < ZPKA_IOC_MAX_PENDING && device->pending[index].used)
        index++;
    if (index < ZPKA_IOC_MAX_PENDING)
        device->pending[index] = job;
    unlock_state();
    *tag = index;
    return index < ZPKA_IOC_MAX_PENDING;
}

struct pending_job handle_take_job(struct zpka_device *device, uint64_t tag)
{
    struct pending_job job = {0};

    lock_state();
    if (tag < ZPKA_IOC_MAX_PENDING) {
        job = device->pending[tag];
        device->pending[tag].used = false;
    }
    unlock_state();
    return job;
}
