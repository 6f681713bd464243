/* SPDX-License-Identifier: MIT */
/* Measures an operation on the virtual board. */
#ifndef METER_H
#define METER_H

typedef void operation(void);

/*
 * Runs `operate` `warm_ups` times, and then `count` times. Prints the totals of the latter: the
 * instructions that both cores retire, kernel included, the nanoseconds, and the driver's jobs and
 * cycles.
 */
void meter_measure(operation *operate, int warm_ups, int count);

/*
 * Has `callers` processes run `operate` at once. Prints the nanoseconds in which they finish
 * `count` operations between them, after the first `warm_ups`, of which there must be one at least.
 */
void meter_share(operation *operate, int warm_ups, int count, int callers);

/* An operation calls these around work whose instructions and time are not its own. */
void meter_pause(void);
void meter_resume(void);

#endif
