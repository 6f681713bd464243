#!/bin/sh
# SPDX-License-Identifier: MIT
# Runs once at boot. It goes on past a failed step, so that there is still a login.

/bin/busybox --install -s
mkdir -p /dev/pts
mount -a
hostname microzed

# The kernel seeds itself from timing jitter; reading /dev/random makes it do so now. What the last
# boot left is mixed in but not counted, since a card may have been copied.
seed=/etc/random-seed
[ ! -e $seed ] || cat $seed >/dev/urandom
(umask 077 && head -c 64 /dev/random >$seed)

# The board has no Ethernet address of its own. Keep the first one that the kernel made up.
[ -s /etc/ethernet-address ] || cat /sys/class/net/eth0/address >/etc/ethernet-address
ip link set eth0 address "$(cat /etc/ethernet-address)" up
ip link set lo up

# The seed is stored before the first access to the fabric, which may hang.
sync
mdev -d

# The boot skips the self-tests of the kernel's own software, which take seconds. With crypto=1 the
# driver's algorithms must still pass theirs.
echo 0 >/sys/module/cryptomgr/parameters/notests
insmod /lib/modules/zpka.ko
