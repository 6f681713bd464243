// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "quota.h"

static bool allows(const struct pka_device *pka, u32 held)
{
	return pka->jobs < ZPKA_IOC_MAX_JOBS || !held;
}

static int take(struct pka_device *pka, u32 *held)
{
	if (pka->gone)
		return -ENODEV;
	if (!allows(pka, *held))
		return -EAGAIN;

	pka->jobs++;
	++*held;
	return 0;
}

static void release(struct pka_device *pka, u32 *held, u32 count)
{
	pka_lock(pka);
	if (pka->jobs >= ZPKA_IOC_MAX_JOBS)
		wake_up_all(&pka->room);
	pka->jobs -= count;
	*held -= count;
	pka_unlock(pka);
}

bool pka_quota_allows_submit(const struct pka_client *client)
{
	return allows(client->pka, client->submitted_jobs);
}

int pka_quota_take_submitted(struct pka_client *client)
{
	int error;

	pka_lock(client->pka);
	error = take(client->pka, &client->submitted_jobs);
	pka_unlock(client->pka);

	return error;
}

void pka_quota_release_submitted(struct pka_client *client)
{
	release(client->pka, &client->submitted_jobs, 1);
}

int pka_quota_await_run(struct pka_client *client)
{
	struct pka_device *pka = client->pka;
	int error;

	pka_lock(pka);
	while ((error = take(pka, &client->run_jobs)) == -EAGAIN) {
		error = pka_sleep(pka, &pka->room, pka_client_sleep_mode(client));
		if (error)
			break;
	}
	pka_unlock(pka);

	return error;
}

void pka_quota_release_run(struct pka_client *client)
{
	release(client->pka, &client->run_jobs, 1);
}

void pka_quota_release_all(struct pka_client *client)
{
	release(client->pka, &client->submitted_jobs, client->submitted_jobs);
}
