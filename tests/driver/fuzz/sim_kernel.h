/* SPDX-License-Identifier: MIT */
/* Comes before the simulator's header of this name, and hands the core's memory use to watch.c. */
#ifndef FUZZ_SIM_KERNEL_H
#define FUZZ_SIM_KERNEL_H

#include_next "sim_kernel.h"

#include "watch.h"

#undef kzalloc
#undef copy_from_user
#define kzalloc(size, flags) watch_allocate(size)
#define kfree_sensitive watch_free
#define copy_from_user watch_read
#define copy_to_user watch_write
#define clear_user(to, size) watch_write(to, NULL, size)
#define get_random_bytes_wait watch_random

#endif
