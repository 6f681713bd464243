/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* A job: the driver's own copy of a request, and then its result. */
#ifndef PKA_JOB_H
#define PKA_JOB_H

#include "number.h"

/* The operands that the driver adds to the caller's: RSA's blinding values. */
enum {
	PKA_BLIND_N = ZPKA_IOC_OPERANDS,
	PKA_BLIND_P,
	PKA_BLIND_Q,
	PKA_OPERANDS,
};

/**
 * struct pka_program - how a unit takes an operation
 * @algorithm: its number in the `open` register
 * @rsa: whether it is an RSA private operation, which only lanes run
 * @count: the number of operands
 * @order: the operands, as they are sent
 */
struct pka_program {
	u8 algorithm;
	bool rsa;
	u8 count;
	u8 order[PKA_OPERANDS];
};

/* By &enum zpka_ioc_operation. */
extern const struct pka_program pka_programs[];

/**
 * struct pka_job - a job, from its request to its collection
 * @link: in its client's queue, or among the client's ended jobs
 * @client: its submitter; NULL for the self-test
 * @waiter: where a blocking submitter sleeps; NULL if the job is to be collected
 * @ended: whether @result is final
 * @joined: whether it takes a pair of lanes
 * @operation: an &enum zpka_ioc_operation
 * @units: a bit for each unit that may run it
 * @result: what the submitter is told
 * @operands: by &enum zpka_ioc_operand, and then the blinding values
 * @storage: the operands' words
 */
struct pka_job {
	struct list_head link;
	struct pka_client *client;
	wait_queue_head_t *waiter;
	bool ended;
	bool joined;
	u32 operation;
	u32 units;
	struct zpka_ioc_result result;
	struct pka_number operands[PKA_OPERANDS];
	u32 storage[];
};

/* The answer has the modulus's length, and takes its place once the unit is done. */
static inline struct pka_number *pka_job_answer(struct pka_job *job)
{
	return &job->operands[ZPKA_IOC_MODULUS];
}

/*
 * Copies and checks a request, and sets its result; takes no lock. Returns an error if it is
 * malformed. Otherwise *@job is ready to queue, or NULL if the result is a refusal.
 */
int pka_job_create(const struct pka_device *pka, struct zpka_ioc_job *request,
		   enum pka_memory memory, struct pka_job **job);

/* Wipes and frees a job that is in no list and on no unit. */
void pka_job_destroy(struct pka_job *job);

/* Picks the job's units and each operand's length. Returns false, with a result, to refuse it. */
bool pka_job_validate(const struct pka_device *pka, struct pka_job *job, u32 unit);

/* The cycles after which a valid job on this unit counts as stuck. */
u64 pka_job_budget(const struct pka_device *pka, const struct pka_job *job, unsigned int unit);

#endif
