# SPDX-License-Identifier: MIT
"""Sets up one part of the toolchain and points a link at it."""

import argparse
import sys
from pathlib import Path

from . import card, fpga, libgcrypt, linux, openssl, qemu, rootfs, tools, uboot
from .cache import SetupError, link

PARTS = {
    "tools": tools.provide,
    "sysroot": rootfs.provide_sysroot,
    "rootfs.cpio": rootfs.provide_rootfs,
    "full-rootfs.cpio": rootfs.provide_full_rootfs,
    "libgcrypt": libgcrypt.provide,
    "libgcrypt-host": libgcrypt.provide_for_host,
    "linux": linux.provide,
    "qemu-system-arm": qemu.provide,
    "card-linux": linux.provide_microzed,
    "card-rootfs": card.provide_rootfs,
    "u-boot": uboot.provide,
    "java": card.provide_java,
    "fpga": fpga.provide,
    "openssl": openssl.provide,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m boards.toolchain", description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("link", type=Path)
    args = parser.parse_args()
    try:
        link(args.link, PARTS[args.part]())
    except SetupError as error:
        sys.exit(f"setup: {error}")
    except KeyboardInterrupt:
        sys.exit("setup: interrupted; the next run starts this step again")


main()
