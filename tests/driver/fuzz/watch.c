/* SPDX-License-Identifier: MIT */
#include "watch.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

_Alignas(8) uint8_t user_memory[USER_SIZE];
struct usage usage;
unsigned live_allocations;

static bool fails(void)
{
    usage.has_failed |= ++usage.steps == usage.fail_at;
    return usage.steps == usage.fail_at;
}

static bool is_reachable(const void *address, size_t size)
{
    uintptr_t offset = (uintptr_t)address - (uintptr_t)user_memory;

    return offset <= USER_SIZE && size <= USER_SIZE - offset && !fails();
}

void *watch_allocate(size_t size)
{
    usage.allocated += size;
    if (fails())
        return NULL;
    live_allocations++;
    return calloc(1, size);
}

void watch_free(void *memory)
{
    live_allocations--;
    free(memory);
}

size_t watch_read(void *to, const void *from, size_t size)
{
    if (!size || !is_reachable(from, size))
        return size;
    usage.read += size;
    memcpy(to, from, size);
    memset((void *)from, 0xff, size);
    return 0;
}

size_t watch_write(void *to, const void *from, size_t size)
{
    if (!size || !is_reachable(to, size))
        return size;
    usage.written += size;
    from ? memcpy(to, from, size) : memset(to, 0, size);
    return 0;
}

int watch_random(void *buffer, size_t size)
{
    if (fails())
        return -EINTR;
    for (uint8_t *byte = buffer; size--;)
        *byte++ = (uint8_t)random();
    return 0;
}
