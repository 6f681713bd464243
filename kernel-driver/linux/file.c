// SPDX-License-Identifier: GPL-2.0 OR MIT
/* /dev/zpka0: each open descriptor is one client of the core. */

#include <linux/file.h>
#include <linux/fs.h>
#include <linux/module.h>
#include <linux/poll.h>

#include "driver.h"
#include "quota.h"

static int pka_open(struct inode *inode, struct file *file)
{
	/* misc_deregister() waits for this function, so the host is still there. */
	struct pka_host *host = pka_host_of_misc(file->private_data);
	struct pka_client *client;

	if (!atomic_add_unless(&host->descriptors, 1, ZPKA_IOC_MAX_CLIENTS))
		return -ENFILE;

	client = kzalloc(sizeof(*client), GFP_KERNEL_ACCOUNT);
	if (!client) {
		atomic_dec(&host->descriptors);
		return -ENOMEM;
	}

	kref_get(&host->refs);
	pka_client_open(client, &host->pka);
	file->private_data = client;
	return nonseekable_open(inode, file);
}

static int pka_release(struct inode *inode, struct file *file)
{
	struct pka_client *client = file->private_data;
	struct pka_host *host = pka_host_of(client->pka);

	pka_client_close(client);
	atomic_dec(&host->descriptors);
	pka_host_put(host);
	kfree(client);
	return 0;
}

static struct pka_device *device_of(const struct file *file)
{
	const struct pka_client *client = file->private_data;

	return file->f_op == &pka_file_operations ? client->pka : NULL;
}

static int reopen(struct file *file)
{
	struct file *clone;
	int fd;

	if (READ_ONCE(device_of(file)->gone))
		return -ENODEV;

	clone = file_clone_open(file);
	if (IS_ERR(clone))
		return PTR_ERR(clone);

	/* The node's number may just have passed to another device. */
	fd = device_of(clone) == device_of(file) ? get_unused_fd_flags(O_CLOEXEC) : -ENODEV;
	if (fd < 0)
		fput(clone);
	else
		fd_install(fd, clone);

	return fd;
}

static long pka_ioctl(struct file *file, unsigned int request, unsigned long argument)
{
	if (request == ZPKA_IOC_REOPEN)
		return argument ? -EINVAL : reopen(file);

	return pka_client_ioctl(file->private_data, request, (void __user *)argument);
}

static __poll_t pka_poll(struct file *file, poll_table *table)
{
	struct pka_client *client = file->private_data;
	__poll_t events = 0;

	poll_wait(file, &client->changed, table);
	poll_wait(file, &client->pka->room, table);

	pka_lock(client->pka);
	if (!list_empty(&client->ended))
		events |= EPOLLIN | EPOLLRDNORM;
	if (client->pending < ZPKA_IOC_MAX_PENDING && pka_quota_allows_submit(client))
		events |= EPOLLOUT | EPOLLWRNORM;
	if (client->pka->gone)
		events = EPOLLERR | EPOLLHUP;
	pka_unlock(client->pka);

	return events;
}

const struct file_operations pka_file_operations = {
	.owner = THIS_MODULE,
	.open = pka_open,
	.release = pka_release,
	.unlocked_ioctl = pka_ioctl,
	.compat_ioctl = compat_ptr_ioctl,
	.poll = pka_poll,
};
