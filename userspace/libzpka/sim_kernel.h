/* SPDX-License-Identifier: MIT */
/* The few kernel interfaces that the driver's core uses, on top of libc. */
#ifndef ZPKA_SIM_KERNEL_H
#define ZPKA_SIM_KERNEL_H

#include <assert.h>
#include <endian.h>
#include <errno.h>
#include <linux/types.h>
#include <malloc.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/random.h>

#include "sim_list.h"

typedef uint8_t u8;
typedef uint32_t u32;
typedef uint64_t u64;

/* The constant-time test defines it for Valgrind. */
#ifndef pka_verdict
#define pka_verdict(condition) (condition)
#endif

#define __force
#define __user
#define READ_ONCE(variable) __atomic_load_n(&(variable), __ATOMIC_RELAXED)
#define NSEC_PER_SEC 1000000000L

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
#define DIV_ROUND_UP howmany
#define min MIN
#define max MAX
#define max_t(type, a, b) MAX((type)(a), (type)(b))
#define clamp(value, low, high) MIN(MAX(value, low), high)

#define BIT(n) (1UL << (n))
#define FIELD_GET(mask, word) (((word) & (mask)) >> __ffs(mask))
#define FIELD_PREP(mask, value) (((u32)(value) << __ffs(mask)) & (mask))
#define for_each_set_bit(bit, word, size)                                                          \
    for (bit = 0; bit < (size); bit++)                                                             \
        if (*(word) & BIT(bit))
#define be32_to_cpu be32toh
/* Unlike the kernel's fls(), neither takes 0. */
#define __ffs __builtin_ctz
#define fls(word) (32 - __builtin_clz(word))

/* Sleepers poll while they run the model, so nothing needs waking. */
typedef char wait_queue_head_t;
#define DECLARE_WAIT_QUEUE_HEAD_ONSTACK(name) wait_queue_head_t name = 0
#define init_waitqueue_head(event) ((void)(event))
#define wake_up_all(event) ((void)(event))

#define struct_size(pointer, array, count) (sizeof(*pointer) + (count) * sizeof(*(pointer)->array))
#define kzalloc(size, flags) calloc(1, size)

#define memzero_explicit explicit_bzero

static inline void kfree_sensitive(void *memory)
{
    explicit_bzero(memory, malloc_usable_size(memory));
    free(memory);
}

static inline int get_random_bytes_wait(void *buffer, size_t size)
{
    for (u8 *next = buffer, *end = next + size; next < end;) {
        ssize_t count = getrandom(next, (size_t)(end - next), 0);
        if (count < 0 && errno != EINTR)
            return -errno;
        next += MAX(count, 0);
    }
    return 0;
}

/* These return the bytes left undone. The only bad pointer that they can tell is NULL. */

#define u64_to_user_ptr(address) ((void *)(uintptr_t)(address))
#define copy_from_user copy_to_user

static inline size_t copy_to_user(void *to, const void *from, size_t size)
{
    if (!to || !from)
        return size;
    memcpy(to, from, size);
    return 0;
}

static inline size_t clear_user(void *to, size_t size)
{
    if (!to)
        return size;
    memset(to, 0, size);
    return 0;
}

#endif
