/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* A job: the driver's own copy of a request, and then its result. */
#ifndef PKA_JOB_H
#define PKA_JOB_H

#include "number.h"
#include "program.h"

/**
 * struct pka_job - a job, from its request to its collection
 * @link: in its client's queue, or among the client's ended jobs
 * @client: its submitter; NULL for the self-test
 * @waiter: where a blocking submitter sleeps; NULL if the job is to be collected
 * @ended: whether @result is final
 * @joined: whether it takes a pair of lanes
 * @hardened: whether its secret exponent or scalar is blinded
 * @on_rns: whether it is for the RNS unit
 * @any_unit: whether its submitter leaves the choice of unit to the driver
 * @operation: an &enum zpka_ioc_operation
 * @units: a bit for each unit that may run it
 * @allowed_cycles: the deadline of a job with its own code
 * @result: what the submitter is told
 * @answer: what the unit gives; it takes the operands' place
 * @pair_bits: the length of each half of the answer if that is a pair, or else 0
 * @operands: the caller's, and then the random ones. Those of no bits are not sent.
 * @storage: the operands' words
 */
struct pka_job {
	struct list_head link;
	struct pka_client *client;
	wait_queue_head_t *waiter;
	bool ended;
	bool joined;
	bool hardened;
	bool on_rns;
	bool any_unit;
	u32 operation;
	u32 units;
	u32 allowed_cycles;
	struct zpka_ioc_result result;
	struct pka_number answer;
	u32 pair_bits;
	struct pka_number operands[PKA_OPERANDS];
	u32 storage[];
};

static inline const struct pka_program *pka_job_program(const struct pka_job *job)
{
	if (job->on_rns && job->operation == ZPKA_IOC_ECDH)
		return &pka_rns_ladder;

	return pka_program_of(job->operation, job->hardened);
}

static inline struct pka_number *pka_job_answer(struct pka_job *job)
{
	return &job->answer;
}

/* In a pair or a table, a number is padded to whole pairs of limbs. */
#define PKA_FIELD_BITS(bits)	(34 * DIV_ROUND_UP(bits, 34))
#define PKA_MAX_PAIR_WORDS	DIV_ROUND_UP(2 * PKA_FIELD_BITS(ZPKA_IOC_CURVE_MAX_BITS + 1), 32)

/*
 * Copies and checks a request, and sets its result; takes no lock. Returns an error if it is
 * malformed. Otherwise *@job is ready to queue, or NULL if the result is a refusal.
 */
int pka_job_create(const struct pka_device *pka, struct zpka_ioc_wide_job *request,
		   enum pka_memory memory, struct pka_job **job);

/* Whether @next can run on what @job leaves in its lanes. Only the verdict shows in the time. */
bool pka_job_has_key_of(const struct pka_job *job, const struct pka_job *next);

/* Whether the caller's buffer holds the job's output. */
bool pka_job_has_room(const struct pka_job *job, const struct zpka_ioc_buffer *output);

/* Fills the caller's buffer, which has room. Destroys the answer. */
int pka_job_write_output(struct pka_job *job, const struct zpka_ioc_buffer *output,
			 enum pka_memory memory);

/* Wipes and frees a job that is in no list and on no unit. */
void pka_job_destroy(struct pka_job *job);

/* Picks the job's units and its numbers' lengths. Returns false, with a result, to refuse it. */
bool pka_job_validate(const struct pka_device *pka, struct pka_job *job, u32 unit);

/* The cycles after which a valid job on this unit counts as stuck. */
u64 pka_job_budget(const struct pka_device *pka, const struct pka_job *job, unsigned int unit);

#endif
