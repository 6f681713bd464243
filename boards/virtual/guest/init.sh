#!/bin/busybox sh
# SPDX-License-Identifier: MIT
# The virtual board's first process. If a step fails, the kernel panics and the board stops.
# shellcheck shell=dash
set -eu

export PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/root

busybox mkdir -p /dev /proc /root /run /sbin /sys /tmp /usr/sbin
/bin/busybox --install -s
mount -t devtmpfs devtmpfs /dev
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t debugfs debugfs /sys/kernel/debug
chmod 1777 /tmp

if [ -e /etc/mdev.conf ]; then
    # The full board has the card's users, log and device rules.
    mkdir /dev/pts
    mount -t devpts -o gid=5,mode=620 devpts /dev/pts
    chmod 700 /root
    syslogd
else
    printf '%s\n' root:x:0:0::/root:/bin/sh nobody:x:65534:65534::/tmp:/bin/sh >/etc/passwd
    printf '%s\n' root:x:0: nogroup:x:65534: >/etc/group
fi
echo '127.0.0.1 localhost' >/etc/hosts
ip link set lo up

# The kernel's command line sets `now` and `session`.
date -s "@${now:?}" >/dev/null
insmod /lib/modules/zpka.ko
[ ! -e /etc/mdev.conf ] || mdev -d
cd /root

if [ "${session:?}" = console ]; then
    echo 'This is the virtual board. Try "zpka info"; "exit" leaves.'
    setsid cttyhack sh || true
else
    until [ -e /dev/vport0p1 ]; do usleep 1000; done
    board-agent <>/dev/vport0p1
fi
reboot -f
