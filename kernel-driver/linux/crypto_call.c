// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Runs a request of the crypto API on a device, or decides that the software takes it. */

#define pr_fmt(format) KBUILD_MODNAME ": " format

#include <linux/device.h>
#include <linux/module.h>

#include "crypto.h"

static bool crypto_strict;
module_param(crypto_strict, bool, 0644);
MODULE_PARM_DESC(crypto_strict, "With crypto=1, fail rather than use software (default: no)");

static atomic_long_t hardware_calls, software_calls;

enum obstacle { NO_DEVICE, UNFIT, UNIT_FAILED };

static const struct {
	const char *text;
	int error;
} obstacles[] = {
	[NO_DEVICE] = { "the device is gone, suspended or offline", -ENODEV },
	[UNFIT] = { "the device cannot take this key", -EOPNOTSUPP },
	[UNIT_FAILED] = { "a unit failed", -EIO },
};

static const u8 *bytes_of(const struct zpka_ioc_buffer *buffer)
{
	return (const u8 *)(uintptr_t)buffer->data;
}

static int use_software(void)
{
	atomic_long_inc(&software_calls);
	return PKA_CRYPTO_FALL_BACK;
}

static int give_up(enum obstacle obstacle)
{
	static unsigned long reported;

	if (READ_ONCE(crypto_strict)) {
		pr_err_ratelimited("crypto API: %s\n", obstacles[obstacle].text);
		return obstacles[obstacle].error;
	}
	if (!test_and_set_bit(obstacle, &reported))
		pr_warn("crypto API: %s; using software\n", obstacles[obstacle].text);

	return use_software();
}

static int judge(enum zpka_ioc_status status)
{
	switch (status) {
	case ZPKA_IOC_OK:
		atomic_long_inc(&hardware_calls);
		return 0;
	case ZPKA_IOC_TOO_LARGE:
	case ZPKA_IOC_MODULUS_EVEN:
	case ZPKA_IOC_MODULUS_SMALL:
	case ZPKA_IOC_UNSUPPORTED:
		return give_up(UNFIT);
	case ZPKA_IOC_OFFLINE:
		return give_up(NO_DEVICE);
	case ZPKA_IOC_TIMEOUT:
	case ZPKA_IOC_DEVICE_FAULT:
		return give_up(UNIT_FAILED);
	default:
		/* The software checks nothing, and its answer for a bad key gives away a prime. */
		return -EKEYREJECTED;
	}
}

/* A unit first works out its constants, which the shortest exponents do not repay. */
static bool is_faster_in_software(const struct pka_device *pka, const struct zpka_ioc_job *job)
{
	const struct zpka_ioc_buffer *exponent = &job->operands[ZPKA_IOC_EXPONENT];
	u32 bits = 8 * job->operands[ZPKA_IOC_MODULUS].length;

	if (job->operation == ZPKA_IOC_RSA_CRT || exponent->length > 1)
		return false;
	if (job->operation == ZPKA_IOC_MODEXP || !exponent->length)
		return true;

	return *bytes_of(exponent) < 17 && (bits < 1024 || !pka->info.lanes);
}

static int run_job(struct zpka_ioc_job *job)
{
	struct pka_host *host = pka_crypto_get_device();
	int error;

	if (!host)
		return give_up(NO_DEVICE);

	if (!READ_ONCE(crypto_strict) && is_faster_in_software(&host->pka, job))
		error = use_software();
	else
		error = pka_client_run(&host->kernel_client, job);
	pka_host_put(host);

	if (error == -ENODEV)
		return give_up(NO_DEVICE);
	if (error == -ERESTARTSYS)
		return -EINTR;

	return error ?: judge(job->result.status);
}

/* Puts the input at the end of the zeroed @buffer, which is at least as long as the modulus. */
static int gather(struct pka_crypto_call *call, u8 *buffer, u32 size)
{
	const struct zpka_ioc_buffer *modulus = &call->job.operands[ZPKA_IOC_MODULUS];
	int entries = sg_nents_for_len(call->src, call->src_len);
	u32 excess = size - modulus->length;
	u8 *input = buffer + excess;

	if (entries < 0)
		return entries;

	sg_copy_to_buffer(call->src, entries, buffer + size - call->src_len, call->src_len);

	/* Else a peer could lengthen its value until the key goes to the unprotected software. */
	if (memchr_inv(buffer, 0, excess))
		return -EINVAL;
	if (call->is_in_range && !call->is_in_range(input, bytes_of(modulus), modulus->length))
		return -EINVAL;

	call->job.operands[ZPKA_IOC_INPUT] = pka_crypto_secret(input, modulus->length);
	return 0;
}

static int scatter(struct pka_crypto_call *call, const u8 *result, u32 length)
{
	int entries = sg_nents_for_len(call->dst, *call->dst_len);
	u32 padding = *call->dst_len - length;

	if (entries < 0)
		return entries;

	sg_zero_buffer(call->dst, entries, padding, 0);
	sg_pcopy_from_buffer(call->dst, entries, result, length, padding);
	return 0;
}

int pka_crypto_run(struct pka_crypto_call *call)
{
	u32 length = call->job.operands[ZPKA_IOC_MODULUS].length;
	u32 size = max(length, call->src ? call->src_len : 0);
	u8 *buffer;
	int error;

	if (size > ZPKA_IOC_MAX_LENGTH)
		return -EINVAL;
	if (*call->dst_len < length) {
		*call->dst_len = length;
		return -EOVERFLOW;
	}

	buffer = kzalloc(size, GFP_KERNEL);
	if (!buffer)
		return -ENOMEM;

	call->job.output = pka_crypto_secret(buffer, length);
	error = (call->src ? gather(call, buffer, size) : 0) ?:
		run_job(&call->job) ?:
		scatter(call, buffer, length);

	kfree_sensitive(buffer);
	return error;
}

static ssize_t hardware_show(struct device_driver *driver, char *buf)
{
	return sysfs_emit(buf, "%lu\n", atomic_long_read(&hardware_calls));
}
static DRIVER_ATTR_RO(hardware);

static ssize_t software_show(struct device_driver *driver, char *buf)
{
	return sysfs_emit(buf, "%lu\n", atomic_long_read(&software_calls));
}
static DRIVER_ATTR_RO(software);

static struct attribute *counters[] = {
	&driver_attr_hardware.attr,
	&driver_attr_software.attr,
	NULL
};

static const struct attribute_group counters_group = {
	.name = "crypto",
	.attrs = counters,
};

const struct attribute_group *pka_crypto_groups[] = {
	&counters_group,
	NULL
};
