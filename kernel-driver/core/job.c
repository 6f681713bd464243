// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Makes a job of a caller's request, and its output of the unit's answer. */

#include "job.h"

static bool is_well_formed(struct zpka_ioc_wide_job *request, u32 taken)
{
	if (request->job.unit > ZPKA_IOC_UNIT_RNS || request->flags & ~ZPKA_IOC_HARDENED ||
	    request->reserved[0] || request->reserved[1] || request->reserved[2])
		return false;

	for (u32 operand = 0; operand < ZPKA_IOC_WIDE_OPERANDS; operand++) {
		const struct zpka_ioc_buffer *buffer = zpka_ioc_operand(request, operand);

		if (buffer->reserved || (buffer->length && !(taken & BIT(operand))))
			return false;
	}

	return true;
}

/* Returns false, with a result, if an operand is too long even to be copied. */
static bool check_lengths(struct zpka_ioc_wide_job *request, const struct pka_program *program)
{
	u32 limit = program->family == PKA_CURVE ? ZPKA_IOC_CURVE_MAX_LENGTH : ZPKA_IOC_MAX_LENGTH;

	for (u32 operand = 0; operand < ZPKA_IOC_WIDE_OPERANDS; operand++) {
		if (zpka_ioc_operand(request, operand)->length > limit) {
			request->job.result.status = ZPKA_IOC_TOO_LARGE;
			request->job.result.operand = operand;
			return false;
		}
	}

	return true;
}

static u32 words_needed(struct zpka_ioc_wide_job *request, u32 operand)
{
	u32 bits = max(pka_randoms[operand].more_bits, 0);

	if (operand < ZPKA_IOC_WIDE_OPERANDS)
		return pka_words_for(8 * zpka_ioc_operand(request, operand)->length);

	for (u32 like = pka_randoms[operand].like; like; like &= like - 1)
		bits += 8 * zpka_ioc_operand(request, __ffs(like))->length;

	return pka_words_for(bits);
}

static struct pka_job *allocate(struct zpka_ioc_wide_job *request, u32 taken)
{
	u32 counts[PKA_OPERANDS];
	struct pka_job *job;
	u32 total = 0;
	u32 *words;

	for (u32 operand = 0; operand < PKA_OPERANDS; operand++) {
		counts[operand] = taken & BIT(operand) ? words_needed(request, operand) : 0;
		total += counts[operand];
	}

	/* Any answer but a pair, or that of a job's own code, is as long as an operand. */
	total = max_t(u32, total, PKA_MAX_PAIR_WORDS);
	if (request->job.operation == ZPKA_IOC_USER)
		total = max(total, pka_words_for(8 * ZPKA_IOC_MAX_LENGTH));
	job = kzalloc(struct_size(job, storage, total), GFP_KERNEL_ACCOUNT);
	if (!job)
		return NULL;

	words = job->storage;
	for (u32 operand = 0; operand < PKA_OPERANDS; operand++) {
		job->operands[operand].words = words;
		job->operands[operand].count = counts[operand];
		words += counts[operand];
	}

	job->answer = (struct pka_number) { .words = job->storage, .count = total };
	job->operation = request->job.operation;
	job->hardened = request->flags & ZPKA_IOC_HARDENED;
	job->result = request->job.result;
	return job;
}

static int copy_operands(struct pka_job *job, struct zpka_ioc_wide_job *request,
			 enum pka_memory memory)
{
	for (u32 operand = 0; operand < ZPKA_IOC_WIDE_OPERANDS; operand++) {
		const struct zpka_ioc_buffer *buffer = zpka_ioc_operand(request, operand);

		job->operands[operand].bits = 8 * buffer->length;
		if (buffer->length && pka_number_read(&job->operands[operand], buffer, memory))
			return -EFAULT;
	}

	return 0;
}

static u32 random_bits(const struct pka_job *job, const struct pka_random *random)
{
	int bits = random->more_bits;

	if (random->hardening && !job->hardened)
		return 1;

	for (u32 like = random->like; like; like &= like - 1)
		bits += job->operands[__ffs(like)].bits;

	return bits;
}

/* Packs the random operands together, since a draw costs more than its bytes. */
static int draw_randoms(struct pka_job *job)
{
	u32 *first = job->operands[ZPKA_IOC_WIDE_OPERANDS].words;
	u32 total = 0;
	int error;

	for (u32 operand = ZPKA_IOC_WIDE_OPERANDS; operand < PKA_OPERANDS; operand++) {
		struct pka_number *number = &job->operands[operand];

		if (!number->count)
			continue;

		number->bits = random_bits(job, &pka_randoms[operand]);
		number->words = first + total;
		number->count = pka_words_for(number->bits);
		total += number->count;
	}

	error = total ? get_random_bytes_wait(first, 4 * total) : 0;
	for (u32 operand = ZPKA_IOC_WIDE_OPERANDS; operand < PKA_OPERANDS; operand++)
		if (job->operands[operand].count)
			job->operands[operand].words[0] |= pka_randoms[operand].odd;

	return error;
}

int pka_job_create(const struct pka_device *pka, struct zpka_ioc_wide_job *request,
		   enum pka_memory memory, struct pka_job **job)
{
	bool hardened = request->flags & ZPKA_IOC_HARDENED;
	const struct pka_program *program = pka_program_of(request->job.operation, hardened);
	bool wide = pka_operation_is_wide(request->job.operation);
	u32 taken = program ? pka_program_operands(program) : 0;
	struct pka_job *draft;
	int error;

	*job = NULL;
	if (!program || !is_well_formed(request, taken))
		return -EINVAL;

	request->job.result = (struct zpka_ioc_result) {
		.tag = request->job.tag,
		.operand = wide ? ZPKA_IOC_WIDE_OPERANDS : ZPKA_IOC_OPERANDS,
	};
	if (!check_lengths(request, program))
		return 0;

	draft = allocate(request, taken);
	if (!draft)
		return -ENOMEM;

	error = copy_operands(draft, request, memory);
	if (error || !pka_job_validate(pka, draft, request->job.unit))
		goto destroy;

	error = draw_randoms(draft);
	if (error)
		goto destroy;

	*job = draft;
	return 0;

destroy:
	request->job.result = draft->result;
	pka_job_destroy(draft);
	return error;
}

bool pka_job_has_key_of(const struct pka_job *job, const struct pka_job *next)
{
	const struct pka_program *program = pka_job_program(job);
	u32 key = pka_program_operands(program) & ~pka_program_operands(&pka_crt_again);
	u32 difference = 0;

	if (next->client != job->client || pka_job_program(next) != program ||
	    program->algorithm != pka_crt_again.algorithm ||
	    job->operands[ZPKA_IOC_MODULUS].bits > PKA_KEPT_KEY_BITS ||
	    job->operands[ZPKA_IOC_EXPONENT].bits > PKA_KEPT_KEY_BITS)
		return false;

	for (; key; key &= key - 1)
		difference |= pka_number_difference(&job->operands[__ffs(key)],
						    &next->operands[__ffs(key)]);

	return pka_verdict(!difference);
}

static u32 output_length(const struct pka_job *job)
{
	if (job->pair_bits)
		return 2 * DIV_ROUND_UP(job->pair_bits, 8);

	return DIV_ROUND_UP(job->answer.bits, 8);
}

bool pka_job_has_room(const struct pka_job *job, const struct zpka_ioc_buffer *output)
{
	return output->length >= output_length(job);
}

int pka_job_write_output(struct pka_job *job, const struct zpka_ioc_buffer *output,
			 enum pka_memory memory)
{
	u32 words[PKA_MAX_PAIR_WORDS] = {};
	struct pka_number pair = { words, ARRAY_SIZE(words), 8 * output_length(job) };
	u32 bits = job->pair_bits;
	int error;

	if (!bits)
		return output->length ? pka_number_write(&job->answer, output, memory) : 0;

	/* The unit gives the first half lowest, and a big-endian string has it highest. */
	pka_number_insert(&pair, pair.bits / 2, &job->answer, 0, bits);
	pka_number_insert(&pair, 0, &job->answer, PKA_FIELD_BITS(bits), bits);
	error = pka_number_write(&pair, output, memory);
	memzero_explicit(words, sizeof(words));
	return error;
}

void pka_job_destroy(struct pka_job *job)
{
	kfree_sensitive(job);
}
