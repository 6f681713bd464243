/* SPDX-License-Identifier: MIT */
/* What belongs to the process and not to a handle: the environment's settings, and ZPKA_STATS. */
#ifndef ZPKA_PROCESS_H
#define ZPKA_PROCESS_H

#include <stdbool.h>
#include <stdint.h>

bool process_is_hardened(void);
void count_hardware_job(uint32_t cycles);

#endif
