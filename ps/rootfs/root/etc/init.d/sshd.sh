#!/bin/sh
# SPDX-License-Identifier: MIT
# Starts sshd if root has a public key. The host keys are made here, so no two boards share one.
set -eu

[ -s /boot/authorized_keys ] || [ -s /root/.ssh/authorized_keys ] || exit 0

# A PC's editor may have added a byte order mark and carriage returns.
[ ! -e /boot/authorized_keys ] || tr -d '\357\273\277\r' </boot/authorized_keys >/run/authorized_keys

ssh-keygen -A
sync
mkdir -p /run/sshd
exec /usr/sbin/sshd
