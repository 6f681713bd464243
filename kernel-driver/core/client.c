// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * A client's requests. Its memory is touched only without the lock, so that a slow page fault or a
 * stopped process holds nobody else up.
 */

#include "quota.h"
#include "scheduler.h"

static void destroy_all(struct list_head *jobs)
{
	struct pka_job *job, *next;

	list_for_each_entry_safe(job, next, jobs, link)
		pka_job_destroy(job);
}

static void join(struct pka_client *client, struct pka_device *pka, enum pka_memory memory)
{
	*client = (struct pka_client) { .pka = pka, .memory = memory };
	INIT_LIST_HEAD(&client->queue);
	INIT_LIST_HEAD(&client->ended);
	init_waitqueue_head(&client->changed);

	pka_lock(pka);
	list_add_tail(&client->link, &pka->clients);
	pka_unlock(pka);
}

void pka_client_open(struct pka_client *client, struct pka_device *pka)
{
	join(client, pka, PKA_USER_MEMORY);
}

void pka_client_open_kernel(struct pka_client *client, struct pka_device *pka)
{
	join(client, pka, PKA_KERNEL_MEMORY);
}

void pka_client_close(struct pka_client *client)
{
	struct pka_device *pka = client->pka;

	pka_lock(pka);
	list_del(&client->link);
	for (unsigned int unit = 0; unit < PKA_MAX_UNITS; unit++)
		if (pka->slots[unit].job && pka->slots[unit].job->client == client)
			pka_job_destroy(pka_scheduler_vacate(pka, unit));
	pka_queue_dispatch(pka);
	pka_unlock(pka);

	destroy_all(&client->queue);
	destroy_all(&client->ended);
	pka_quota_release_all(client);
}

/* Takes a job that has not ended off its unit, or out of its queue. */
static void cancel(struct pka_device *pka, struct pka_job *job)
{
	unsigned int unit = 0;

	while (unit < PKA_MAX_UNITS && pka->slots[unit].job != job)
		unit++;

	if (unit < PKA_MAX_UNITS)
		pka_scheduler_vacate(pka, unit);
	else
		list_del(&job->link);

	pka_queue_dispatch(pka);
}

static int queue_and_wait(struct pka_client *client, struct pka_job *job)
{
	DECLARE_WAIT_QUEUE_HEAD_ONSTACK(waiter);
	struct pka_device *pka = client->pka;
	int error = 0;

	job->waiter = &waiter;
	pka_lock(pka);
	pka_queue_add(client, job);
	while (!job->ended && !error)
		error = pka_sleep(pka, &waiter, pka_client_sleep_mode(client));
	if (!job->ended)
		cancel(pka, job);
	if (pka->gone)
		error = -ENODEV;
	pka_unlock(pka);
	job->waiter = NULL;

	return error;
}

static int report(struct zpka_ioc_result __user *to, const struct zpka_ioc_result *result)
{
	return copy_to_user(to, result, sizeof(*result)) ? -EFAULT : 0;
}

static int deliver(struct pka_job *job, const struct zpka_ioc_buffer *output)
{
	if (job->result.status != ZPKA_IOC_OK)
		return 0;

	return pka_job_write_output(job, output, job->client->memory);
}

static bool is_output(const struct zpka_ioc_buffer *output, u32 max_length)
{
	return !output->reserved && output->length <= max_length;
}

static int create_and_run(struct pka_client *client, struct zpka_ioc_wide_job *request)
{
	const struct zpka_ioc_buffer *output = &request->job.output;
	struct pka_job *job;
	int error;

	error = pka_job_create(client->pka, request, client->memory, &job);
	if (!job)
		return error;

	if (pka_job_has_room(job, output))
		error = queue_and_wait(client, job) ?: deliver(job, output);
	else
		error = -EINVAL;

	request->job.result = job->result;
	pka_job_destroy(job);
	return error;
}

static int run_within_quota(struct pka_client *client, struct zpka_ioc_wide_job *request)
{
	int error;

	if (!is_output(&request->job.output, ZPKA_IOC_MAX_LENGTH))
		return -EINVAL;

	error = pka_quota_await_run(client);
	if (error)
		return error;

	error = create_and_run(client, request);
	pka_quota_release_run(client);
	return error;
}

int pka_client_run(struct pka_client *client, struct zpka_ioc_job *request)
{
	struct zpka_ioc_wide_job wide = { .job = *request };
	int error = run_within_quota(client, &wide);

	request->result = wide.job.result;
	return error;
}

/* A job is the start of a wide job whose rest is zero. */
static int fetch(struct zpka_ioc_wide_job *request, const void __user *user, bool wide)
{
	memset(request, 0, sizeof(*request));
	if (copy_from_user(request, user, wide ? sizeof(*request) : sizeof(request->job)))
		return -EFAULT;

	return !wide && pka_operation_is_wide(request->job.operation) ? -EINVAL : 0;
}

static int run(struct pka_client *client, struct zpka_ioc_job __user *user, bool wide)
{
	struct zpka_ioc_wide_job request;

	return fetch(&request, user, wide) ?: run_within_quota(client, &request) ?:
	       report(&user->result, &request.job.result);
}

static int queue_for_collection(struct pka_client *client, struct pka_job *job)
{
	int error = 0;

	pka_lock(client->pka);
	if (client->pka->gone) {
		error = -ENODEV;
	} else if (client->pending == ZPKA_IOC_MAX_PENDING) {
		error = -EAGAIN;
	} else {
		client->pending++;
		pka_queue_add(client, job);
	}
	pka_unlock(client->pka);

	return error;
}

static int submit(struct pka_client *client, struct zpka_ioc_job __user *user, bool wide)
{
	struct zpka_ioc_wide_job request;
	struct pka_job *job;
	int error;

	error = fetch(&request, user, wide);
	if (error)
		return error;
	if (!is_output(&request.job.output, 0))
		return -EINVAL;

	error = pka_quota_take_submitted(client);
	if (error)
		return error;

	/* Report first: a request that fails must leave no job behind. */
	error = pka_job_create(client->pka, &request, client->memory, &job) ?:
		report(&user->result, &request.job.result);
	if (job && !error)
		error = queue_for_collection(client, job);
	if (job && error)
		pka_job_destroy(job);
	if (!job || error)
		pka_quota_release_submitted(client);

	return error;
}

/* Called with the lock held. */
static int take_ended(struct pka_client *client, const struct zpka_ioc_collect *request,
		      struct pka_job **job)
{
	struct pka_device *pka = client->pka;

	while (!pka->gone && list_empty(&client->ended)) {
		int error;

		if (!client->pending)
			return -ENOENT;
		if (!(request->flags & ZPKA_IOC_COLLECT_WAIT))
			return -EAGAIN;

		error = pka_sleep(pka, &client->changed, PKA_SLEEP_INTERRUPTIBLE);
		if (error)
			return error;
	}
	if (pka->gone)
		return -ENODEV;

	*job = list_first_entry(&client->ended, struct pka_job, link);
	if (!pka_job_has_room(*job, &request->output))
		return -EINVAL;

	list_del(&(*job)->link);
	client->pending--;
	wake_up_all(&client->changed);
	return 0;
}

static int collect(struct pka_client *client, struct zpka_ioc_collect __user *user)
{
	struct zpka_ioc_collect request;
	struct pka_job *job = NULL;
	int error;

	if (copy_from_user(&request, user, sizeof(request)))
		return -EFAULT;
	if (request.flags & ~ZPKA_IOC_COLLECT_WAIT || request.reserved ||
	    !is_output(&request.output, ZPKA_IOC_MAX_LENGTH))
		return -EINVAL;

	pka_lock(client->pka);
	error = take_ended(client, &request, &job);
	pka_unlock(client->pka);
	if (error)
		return error;

	error = deliver(job, &request.output) ?: report(&user->result, &job->result);
	pka_job_destroy(job);
	pka_quota_release_submitted(client);
	return error;
}

static int get_info(struct pka_device *pka, struct zpka_ioc_info __user *user)
{
	struct zpka_ioc_info info = pka->info;

	pka_lock(pka);
	info.offline = pka->offline;
	pka_unlock(pka);

	return copy_to_user(user, &info, sizeof(info)) ? -EFAULT : 0;
}

static int get_rns_info(struct pka_device *pka, struct zpka_ioc_rns_info __user *user)
{
	struct zpka_ioc_rns_info rns = pka->rns;

	return copy_to_user(user, &rns, sizeof(rns)) ? -EFAULT : 0;
}

static int get_counters(struct pka_device *pka, struct zpka_ioc_counters __user *user)
{
	struct zpka_ioc_counters counters;

	return pka_device_counters(pka, &counters) ?:
	       (copy_to_user(user, &counters, sizeof(counters)) ? -EFAULT : 0);
}

long pka_client_ioctl(struct pka_client *client, unsigned int request, void __user *argument)
{
	if (READ_ONCE(client->pka->gone))
		return -ENODEV;

	switch (request) {
	case ZPKA_IOC_INFO:
		return get_info(client->pka, argument);
	case ZPKA_IOC_RNS_INFO:
		return get_rns_info(client->pka, argument);
	case ZPKA_IOC_COUNTERS:
		return get_counters(client->pka, argument);
	case ZPKA_IOC_RUN:
	case ZPKA_IOC_RUN_WIDE:
		return run(client, argument, request == ZPKA_IOC_RUN_WIDE);
	case ZPKA_IOC_SUBMIT:
	case ZPKA_IOC_SUBMIT_WIDE:
		return submit(client, argument, request == ZPKA_IOC_SUBMIT_WIDE);
	case ZPKA_IOC_COLLECT:
		return collect(client, argument);
	default:
		return -ENOTTY;
	}
}
