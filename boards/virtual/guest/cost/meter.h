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
 * Has `callers` processes each run `operate` `warm_ups` times, at least once, and when all have,
 * `count` times. Prints the mean of their nanoseconds for the latter. Each times itself, since a
 * common stopwatch would gain or lose a burst of results at either end.
 *
 * They are forks that share one descriptor, unless OWN_DESCRIPTORS is set.
 */
void meter_share(operation *operate, int warm_ups, int count, int callers);

/* An operation calls these around work whose instructions and time are not its own. */
void meter_pause(void);
void meter_resume(void);

#endif
