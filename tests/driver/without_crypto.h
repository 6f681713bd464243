/* SPDX-License-Identifier: MIT */
/* Follows the kernel's configuration, and takes the crypto API out of it. */
#undef CONFIG_CRYPTO
#undef CONFIG_CRYPTO_RSA
#undef CONFIG_CRYPTO_DH
