// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "device.h"
#include "unit.h"

static void select_unit(struct pka_device *pka, unsigned int unit)
{
	if (pka->selected != unit)
		pka_write(pka, PKA_REG(SELECTED), PKA_PUT(SELECTED__UNIT, unit));
	pka->selected = unit;
}

static void send_operand(struct pka_device *pka, const struct pka_number *operand)
{
	pka_write(pka, PKA_REG(SEND), PKA_PUT(SEND__BITS, operand->bits));
	for (u32 index = 0; index < pka_words_for(operand->bits); index++)
		pka_write(pka, PKA_REG(DATA), pka_number_word(operand, index));
}

static void load_and_start(struct pka_device *pka, const struct pka_job *job,
			   const struct pka_program *program)
{
	for (u32 i = 0; i < program->count; i++)
		if (job->operands[program->order[i]].bits)
			send_operand(pka, &job->operands[program->order[i]]);
	pka_write(pka, PKA_REG(START), PKA_PUT(START__GO, 1));
}

void pka_unit_start(struct pka_device *pka, unsigned int unit, const struct pka_job *job)
{
	const struct pka_program *program = pka_job_program(job);

	select_unit(pka, unit);
	pka_write(pka, PKA_REG(OPEN), PKA_PUT(OPEN__ALGORITHM, program->algorithm) |
				      PKA_PUT(OPEN__JOINED, job->joined));
	load_and_start(pka, job, program);
}

void pka_unit_start_again(struct pka_device *pka, unsigned int unit, const struct pka_job *job)
{
	select_unit(pka, unit);
	pka_write(pka, PKA_REG(AGAIN), PKA_PUT(AGAIN__GO, 1));
	load_and_start(pka, job, &pka_crt_again);
}

static u32 read_status(struct pka_device *pka, unsigned int unit)
{
	select_unit(pka, unit);
	return pka_read(pka, PKA_REG(STATUS));
}

static enum zpka_ioc_status status_of(u32 outcome, struct pka_job *job)
{
	bool on_curve = pka_job_program(job)->family == PKA_CURVE;

	/* Code may fail in any way that it likes, and that says nothing against the unit. */
	if (job->operation == ZPKA_IOC_USER && outcome > ZPKA_OUTCOME__OK) {
		job->result.operand = outcome;
		return ZPKA_IOC_USER_FAILED;
	}
	if (job->on_rns && outcome == ZPKA_OUTCOME__BAD_KEY) {
		job->result.operand = ZPKA_IOC_MODULUS;
		return ZPKA_IOC_RNS_MODULUS;
	}

	switch (outcome) {
	case ZPKA_OUTCOME__OK:
		return ZPKA_IOC_OK;
	case ZPKA_OUTCOME__BAD_KEY:
		return ZPKA_IOC_BAD_KEY;
	case ZPKA_OUTCOME__CHECK_FAILED:
		return ZPKA_IOC_CHECK_FAILED;
	case ZPKA_OUTCOME__BAD_POINT:
		return on_curve ? ZPKA_IOC_BAD_POINT : ZPKA_IOC_DEVICE_FAULT;
	case ZPKA_OUTCOME__DEGENERATE:
		return on_curve ? ZPKA_IOC_DEGENERATE : ZPKA_IOC_DEVICE_FAULT;
	case ZPKA_OUTCOME__BAD_SIGNATURE:
		return on_curve ? ZPKA_IOC_BAD_SIGNATURE : ZPKA_IOC_DEVICE_FAULT;
	default:
		return ZPKA_IOC_DEVICE_FAULT;
	}
}

bool pka_unit_is_done(struct pka_device *pka, unsigned int unit, enum zpka_ioc_status *status)
{
	u32 value = read_status(pka, unit);

	*status = status_of(PKA_GET(STATUS__OUTCOME, value), pka->slots[unit].job);
	return PKA_GET(STATUS__STATE, value) == ZPKA_STATE__DONE;
}

bool pka_unit_is_free(struct pka_device *pka, unsigned int unit)
{
	u32 value = read_status(pka, unit);

	return PKA_GET(STATUS__STATE, value) == ZPKA_STATE__FREE;
}

u32 pka_unit_cycles(struct pka_device *pka, unsigned int unit)
{
	select_unit(pka, unit);
	return pka_read(pka, PKA_REG(CYCLES));
}

enum zpka_ioc_status pka_unit_receive(struct pka_device *pka, unsigned int unit,
				      struct pka_number *result)
{
	enum zpka_ioc_status status;

	if (!result->bits)
		return ZPKA_IOC_OK;

	select_unit(pka, unit);
	pka_write(pka, PKA_REG(RECEIVE), PKA_PUT(RECEIVE__GO, 1));
	for (u32 index = 0; index < pka_words_for(result->bits); index++)
		result->words[index] = pka_read(pka, PKA_REG(RESULT));

	/* If only a pair's first field is wanted, the last word may reach into its second. */
	if (result->bits % 32)
		result->words[result->bits / 32] &= BIT(result->bits % 32) - 1;

	/* The unit finds damage to a waiting result only as it hands it over. */
	return pka_unit_is_done(pka, unit, &status) ? status : ZPKA_IOC_DEVICE_FAULT;
}

void pka_unit_clear(struct pka_device *pka, unsigned int unit)
{
	select_unit(pka, unit);
	pka_write(pka, PKA_REG(CLEAR), PKA_PUT(CLEAR__GO, 1));
}
