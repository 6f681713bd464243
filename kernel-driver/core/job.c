// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Makes a job of a caller's request. */

#include "job.h"
#include "registers.h"

#define OPERANDS(...) .order = { __VA_ARGS__ }, .count = sizeof((u8[]) { __VA_ARGS__ })

const struct pka_program pka_programs[] = {
	[ZPKA_IOC_MODEXP] = {
		.algorithm = ZPKA_PROGRAM__MODEXP,
		OPERANDS(ZPKA_IOC_MODULUS, ZPKA_IOC_INPUT, ZPKA_IOC_EXPONENT),
	},
	[ZPKA_IOC_MODEXP_PUBLIC] = {
		.algorithm = ZPKA_PROGRAM__MODEXP_PUBLIC,
		OPERANDS(ZPKA_IOC_MODULUS, ZPKA_IOC_INPUT, ZPKA_IOC_EXPONENT),
	},
	[ZPKA_IOC_RSA_CRT] = {
		.algorithm = ZPKA_PROGRAM__RSA_CRT,
		.rsa = true,
		OPERANDS(ZPKA_IOC_MODULUS, ZPKA_IOC_INPUT, ZPKA_IOC_EXPONENT, ZPKA_IOC_P,
			 ZPKA_IOC_Q, ZPKA_IOC_DP, ZPKA_IOC_DQ, ZPKA_IOC_QINV, PKA_BLIND_P,
			 PKA_BLIND_Q),
	},
	[ZPKA_IOC_RSA_PLAIN] = {
		.algorithm = ZPKA_PROGRAM__RSA_PLAIN,
		.rsa = true,
		OPERANDS(ZPKA_IOC_MODULUS, ZPKA_IOC_INPUT, ZPKA_IOC_EXPONENT, ZPKA_IOC_D,
			 PKA_BLIND_N),
	},
};

static const u8 blinded_modulus[PKA_OPERANDS] = {
	[PKA_BLIND_N] = ZPKA_IOC_MODULUS,
	[PKA_BLIND_P] = ZPKA_IOC_P,
	[PKA_BLIND_Q] = ZPKA_IOC_Q,
};

static bool takes(u32 operation, u32 operand)
{
	const struct pka_program *program = &pka_programs[operation];

	return memchr(program->order, operand, program->count);
}

static bool is_well_formed(const struct zpka_ioc_job *request)
{
	if (request->operation >= ARRAY_SIZE(pka_programs) || request->unit > ZPKA_IOC_UNIT_MPL)
		return false;

	for (u32 operand = 0; operand < ZPKA_IOC_OPERANDS; operand++) {
		const struct zpka_ioc_buffer *buffer = &request->operands[operand];

		if (buffer->reserved || (buffer->length && !takes(request->operation, operand)))
			return false;
	}

	return true;
}

/* Returns ZPKA_IOC_OPERANDS if there is none. */
static u32 first_overlong(const struct zpka_ioc_job *request)
{
	u32 operand = 0;

	while (operand < ZPKA_IOC_OPERANDS &&
	       request->operands[operand].length <= ZPKA_IOC_MAX_LENGTH)
		operand++;

	return operand;
}

static u32 words_needed(const struct zpka_ioc_job *request, u32 operand)
{
	if (operand >= ZPKA_IOC_OPERANDS) {
		if (!takes(request->operation, operand))
			return 0;
		operand = blinded_modulus[operand];
	}

	return pka_words_for(8 * request->operands[operand].length);
}

static struct pka_job *allocate(const struct zpka_ioc_job *request)
{
	struct pka_job *job;
	u32 total = 0;
	u32 *words;

	for (u32 operand = 0; operand < PKA_OPERANDS; operand++)
		total += words_needed(request, operand);

	job = kzalloc(struct_size(job, storage, total), GFP_KERNEL_ACCOUNT);
	if (!job)
		return NULL;

	words = job->storage;
	for (u32 operand = 0; operand < PKA_OPERANDS; operand++) {
		job->operands[operand].words = words;
		job->operands[operand].count = words_needed(request, operand);
		words += job->operands[operand].count;
	}

	job->operation = request->operation;
	job->result = request->result;
	return job;
}

static int copy_operands(struct pka_job *job, const struct zpka_ioc_job *request,
			 enum pka_memory memory)
{
	for (u32 operand = 0; operand < ZPKA_IOC_OPERANDS; operand++) {
		const struct zpka_ioc_buffer *buffer = &request->operands[operand];

		job->operands[operand].bits = 8 * buffer->length;
		if (buffer->length && pka_number_read(&job->operands[operand], buffer, memory))
			return -EFAULT;
	}

	return 0;
}

/* An odd value that is shorter than a prime is never a multiple of it. */
static int draw_blinding(struct pka_job *job)
{
	for (u32 operand = ZPKA_IOC_OPERANDS; operand < PKA_OPERANDS; operand++) {
		struct pka_number *blind = &job->operands[operand];
		int error;

		if (!blind->count)
			continue;

		blind->bits = job->operands[blinded_modulus[operand]].bits - 1;
		error = get_random_bytes_wait(blind->words, 4 * pka_words_for(blind->bits));
		if (error)
			return error;
		blind->words[0] |= 1;
	}

	return 0;
}

int pka_job_create(const struct pka_device *pka, struct zpka_ioc_job *request,
		   enum pka_memory memory, struct pka_job **job)
{
	struct pka_job *draft;
	int error;

	*job = NULL;
	if (!is_well_formed(request))
		return -EINVAL;

	request->result = (struct zpka_ioc_result) {
		.tag = request->tag,
		.operand = first_overlong(request),
	};
	if (request->result.operand != ZPKA_IOC_OPERANDS) {
		request->result.status = ZPKA_IOC_TOO_LARGE;
		return 0;
	}

	draft = allocate(request);
	if (!draft)
		return -ENOMEM;

	error = copy_operands(draft, request, memory);
	if (error || !pka_job_validate(pka, draft, request->unit))
		goto destroy;

	error = draw_blinding(draft);
	if (error)
		goto destroy;

	*job = draft;
	return 0;

destroy:
	request->result = draft->result;
	pka_job_destroy(draft);
	return error;
}

void pka_job_destroy(struct pka_job *job)
{
	kfree_sensitive(job);
}
