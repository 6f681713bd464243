/* SPDX-License-Identifier: MIT */
/* The fault switches of faulty_model.c. rig.py mirrors them. */
#ifndef FAULTS_H
#define FAULTS_H

#include <stdint.h>

/* They also appear in the register window, where the RTL has nothing, for the board's tests. */
#define FAULTS_OFFSET 0xf00

enum irq_fault {
    IRQ_NORMAL,
    IRQ_LOST,
    IRQ_STUCK,
};

struct faults {
    uint32_t hung;              /* units whose next job never ends */
    uint32_t dead;              /* units none of whose jobs ends */
    uint32_t corrupt;           /* units whose results have flipped bits */
    uint32_t refusing;          /* units whose next job ends in BAD_JOB */
    uint32_t damaged;           /* units whose next result fails its parity while it is read */
    uint32_t irq;               /* an enum irq_fault */
    uint32_t stuck_interrupts;  /* while a unit is held, the line sticks for so many */
    uint32_t echo_cycles;       /* nonzero: each interrupt comes (again) this much later */
    uint32_t id_flips;          /* applied to the `id` register */
    uint32_t version_flips;     /* applied to `version` */
    uint32_t coprocessor_flips; /* applied to `coprocessor` */
    uint32_t power_cut;         /* nonzero: the fabric is reset before the next read of `id` */
    uint32_t bus_error;         /* nonzero: reads of `result` fail */

    /* What the model has seen. */
    uint32_t held;     /* units that were opened and not cleared since */
    uint32_t echoes;   /* the late or doubled interrupts that came while a unit was held */
    uint32_t accesses; /* to the RTL's registers */
    uint32_t kept;     /* jobs that began with `again` */
};

#endif
