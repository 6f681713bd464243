/* SPDX-License-Identifier: MIT */
/* Turns the driver's results into statuses, and sets what zpka_blamed_operand returns. */
#ifndef ZPKA_VERDICT_H
#define ZPKA_VERDICT_H

#include <zpka.h>

#include "zpka_ioctl.h"

void blame_nothing(void);

/* Returns `status`. */
enum zpka_status blame(enum zpka_status status, uint32_t operation, uint32_t operand);
enum zpka_status blame_name(enum zpka_status status, const char *name);

enum zpka_status status_of_result(const struct zpka_ioc_result *result, uint32_t operation);

#endif
