/* SPDX-License-Identifier: MIT */
/* The caller's memory and the kernel's allocator, as the core sees them in the fuzzer. */
#ifndef WATCH_H
#define WATCH_H

#include <stddef.h>
#include <stdint.h>

#define USER_SIZE 0x10000

/* Any address outside it is bad. */
extern uint8_t user_memory[USER_SIZE];

/* Zeroed before each request. */
extern struct usage {
    unsigned fail_at; /* nonzero: the allocation, copy or draw with this number fails */
    unsigned steps;
    bool has_failed;
    size_t allocated, read, written;
} usage;

extern unsigned live_allocations;

void *watch_allocate(size_t size);
void watch_free(void *memory);

/* Spoils what it has read, as another thread might: a second look would give a wrong answer. */
size_t watch_read(void *to, const void *from, size_t size);

/* Writes zeros if `from` is NULL. */
size_t watch_write(void *to, const void *from, size_t size);

int watch_random(void *buffer, size_t size);

#endif
