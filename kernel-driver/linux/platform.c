// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Binds to the device-tree node. Each step of probe leaves a managed action that undoes it. */

#include <linux/clk.h>
#include <linux/delay.h>
#include <linux/idr.h>
#include <linux/mod_devicetable.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/pm.h>

#include "crypto.h"

static DEFINE_IDA(node_ids);

static void put_host(void *host)
{
	pka_host_put(host);
}

/* A wipe needs the clock, which may stop next. The read waits for the last `clear` to arrive. */
static void await_wipes(struct pka_device *pka)
{
	pka_read(pka, PKA_REG(DONE));
	fsleep(DIV_ROUND_UP(PKA_WIPE_CYCLES * (u32)pka->cycle_ns, NSEC_PER_USEC));
}

static void stop_device(void *data)
{
	struct pka_device *pka = data;
	bool present;

	pka_lock(pka);
	present = !pka->gone;
	pka_device_stop(pka);
	if (present)
		await_wipes(pka);
	pka_unlock(pka);
}

static void remove_node(void *data)
{
	struct pka_host *host = data;

	misc_deregister(&host->misc);
	ida_free(&node_ids, host->id);
}

static void leave_crypto_api(void *host)
{
	pka_crypto_remove(host);
}

static int identify_device(struct pka_host *host, struct platform_device *pdev)
{
	struct device *dev = &pdev->dev;
	struct clk *clk;
	int error;

	host->regs = devm_platform_ioremap_resource(pdev, 0);
	if (IS_ERR(host->regs))
		return PTR_ERR(host->regs);

	/* An access without the clock would hang the processor for good. */
	clk = devm_clk_get_enabled(dev, NULL);
	if (IS_ERR(clk))
		return dev_err_probe(dev, PTR_ERR(clk), "cannot enable the clock\n");
	if (!clk_get_rate(clk))
		return dev_err_probe(dev, -EINVAL, "the clock has no rate\n");

	pka_lock(&host->pka);
	error = pka_device_probe(&host->pka, clk_get_rate(clk));
	pka_unlock(&host->pka);

	return error ? dev_err_probe(dev, error, "the fabric holds no known version of zpka\n") : 0;
}

static int start_device(struct pka_host *host, struct platform_device *pdev)
{
	struct device *dev = &pdev->dev;
	int irq, error;

	irq = platform_get_irq(pdev, 0);
	if (irq < 0)
		return irq;

	error = devm_request_threaded_irq(dev, irq, NULL, pka_host_interrupt, IRQF_ONESHOT,
					  KBUILD_MODNAME, host);
	if (error)
		return dev_err_probe(dev, error, "cannot take the interrupt\n");

	error = devm_add_action_or_reset(dev, stop_device, &host->pka);
	if (error)
		return error;

	pka_lock(&host->pka);
	error = pka_device_start(&host->pka);
	pka_unlock(&host->pka);

	return error ? dev_err_probe(dev, error, "the self-test failed\n") : 0;
}

static int add_node(struct pka_host *host)
{
	int error;

	host->id = ida_alloc(&node_ids, GFP_KERNEL);
	if (host->id < 0)
		return host->id;

	host->misc = (struct miscdevice) {
		.minor = MISC_DYNAMIC_MINOR,
		.name = devm_kasprintf(host->dev, GFP_KERNEL, "zpka%d", host->id),
		.fops = &pka_file_operations,
		.groups = pka_sysfs_groups,
		.parent = host->dev,
	};
	error = host->misc.name ? misc_register(&host->misc) : -ENOMEM;
	if (error) {
		ida_free(&node_ids, host->id);
		return error;
	}

	return devm_add_action_or_reset(host->dev, remove_node, host);
}

static int pka_probe(struct platform_device *pdev)
{
	struct pka_host *host = pka_host_create(&pdev->dev);
	const struct zpka_ioc_info *info;
	int error;

	if (!host)
		return -ENOMEM;

	platform_set_drvdata(pdev, host);
	error = devm_add_action_or_reset(&pdev->dev, put_host, host) ?:
		identify_device(host, pdev) ?:
		start_device(host, pdev) ?:
		add_node(host) ?:
		devm_add_action(&pdev->dev, leave_crypto_api, host);
	if (error)
		return error;

	info = &host->pka.info;
	dev_info(&pdev->dev, "%s: %u lanes, %u-bit MPL digits, %llu Hz, self-test passed\n",
		 host->misc.name, info->lanes, info->mpl_digit_bits, info->clock_hz);
	pka_crypto_add(host);
	return 0;
}

static void pka_shutdown(struct platform_device *pdev)
{
	struct pka_host *host = platform_get_drvdata(pdev);

	/* The fabric may keep its state through a reboot, so leave no key in it. */
	stop_device(&host->pka);
}

static int pka_suspend(struct device *dev)
{
	struct pka_host *host = dev_get_drvdata(dev);

	pka_lock(&host->pka);
	pka_device_suspend(&host->pka);
	if (!host->pka.gone)
		await_wipes(&host->pka);
	pka_unlock(&host->pka);
	return 0;
}

static int pka_resume(struct device *dev)
{
	struct pka_host *host = dev_get_drvdata(dev);
	int error = 0;

	pka_lock(&host->pka);
	if (!host->pka.gone)
		error = pka_device_resume(&host->pka);
	pka_unlock(&host->pka);

	if (error == -ENODEV)
		dev_err(dev, "the fabric has changed; unbind and bind the device to use it\n");
	return error;
}

static DEFINE_SIMPLE_DEV_PM_OPS(pka_pm_ops, pka_suspend, pka_resume);

static const struct of_device_id pka_of_match[] = {
	{ .compatible = "zpka,zpka" },
	{ }
};
MODULE_DEVICE_TABLE(of, pka_of_match);

static struct platform_driver pka_driver = {
	.probe = pka_probe,
	.shutdown = pka_shutdown,
	.driver = {
		.name = KBUILD_MODNAME,
		.of_match_table = pka_of_match,
		.groups = pka_crypto_groups,
		.pm = pm_sleep_ptr(&pka_pm_ops),
	},
};

static int __init pka_init(void)
{
	return platform_driver_register(&pka_driver);
}
module_init(pka_init);

static void __exit pka_exit(void)
{
	platform_driver_unregister(&pka_driver);
	pka_crypto_exit();
}
module_exit(pka_exit);

MODULE_DESCRIPTION("zpka public-key accelerator");
MODULE_LICENSE("Dual MIT/GPL");
