// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Registers the algorithms, and keeps the list of devices that can serve them. */

#include <crypto/internal/akcipher.h>
#include <crypto/internal/kpp.h>
#include <linux/device.h>
#include <linux/fips.h>
#include <linux/module.h>

#include "crypto.h"

#define HAS_RSA	IS_ENABLED(CONFIG_CRYPTO_RSA)
#define HAS_DH	IS_ENABLED(CONFIG_CRYPTO_DH)

static bool crypto;
module_param(crypto, bool, 0444);
MODULE_PARM_DESC(crypto, "Take over rsa and dh in the kernel's crypto API (default: no)");

static LIST_HEAD(hosts);
static DEFINE_MUTEX(hosts_lock);

/* Registering may wait for a self-test, which needs hosts_lock. */
static DEFINE_MUTEX(registration_lock);
static bool rsa_registered, dh_registered;

static bool is_registered(struct device *dev, const char *name, int error)
{
	if (error)
		dev_warn(dev, "cannot offer %s to the crypto API: %pe\n", name, ERR_PTR(error));

	return !error;
}

static void register_algorithms(struct device *dev)
{
	mutex_lock(&registration_lock);
	if (HAS_RSA && !rsa_registered)
		rsa_registered = is_registered(dev, "rsa", crypto_register_akcipher(&pka_rsa));
	if (HAS_DH && !dh_registered)
		dh_registered = is_registered(dev, "dh", crypto_register_kpp(&pka_dh));
	mutex_unlock(&registration_lock);
}

void pka_crypto_add(struct pka_host *host)
{
	if (!crypto)
		return;

	/* In FIPS mode the software makes checks that the device does not. */
	if (fips_enabled) {
		dev_warn(host->dev, "crypto=1 has no effect in FIPS mode\n");
		return;
	}
	if (!HAS_RSA)
		dev_warn(host->dev, "crypto=1: the kernel lacks CONFIG_CRYPTO_RSA\n");
	if (!HAS_DH)
		dev_warn(host->dev, "crypto=1: the kernel lacks CONFIG_CRYPTO_DH\n");

	pka_client_open_kernel(&host->kernel_client, &host->pka);
	mutex_lock(&hosts_lock);
	list_add_tail(&host->crypto_link, &hosts);
	mutex_unlock(&hosts_lock);

	/* Only now, so that the kernel's self-tests run on the device. */
	register_algorithms(host->dev);
}

void pka_crypto_remove(struct pka_host *host)
{
	mutex_lock(&hosts_lock);
	list_del_init(&host->crypto_link);
	mutex_unlock(&hosts_lock);
}

struct pka_host *pka_crypto_get_device(void)
{
	struct pka_host *host, *found = NULL;

	mutex_lock(&hosts_lock);
	list_for_each_entry(host, &hosts, crypto_link) {
		if (!READ_ONCE(host->pka.gone)) {
			kref_get(&host->refs);
			found = host;
			break;
		}
	}
	mutex_unlock(&hosts_lock);

	return found;
}

void pka_crypto_exit(void)
{
	if (HAS_RSA && rsa_registered)
		crypto_unregister_akcipher(&pka_rsa);
	if (HAS_DH && dh_registered)
		crypto_unregister_kpp(&pka_dh);
}
