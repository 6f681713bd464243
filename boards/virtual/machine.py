# SPDX-License-Identifier: MIT
"""The QEMU command line of the virtual board."""

import secrets
import shutil
import struct
import subprocess
import time
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

BUILD = Path(__file__).resolve().parents[2] / "build"
QEMU = BUILD / "qemu-system-arm"
KERNEL = BUILD / "linux/arch/arm/boot/Image"
INITRAMFS = BUILD / "virtual/initramfs.cpio"
FULL_INITRAMFS = BUILD / "virtual/full-initramfs.cpio"

STUB_ADDRESS = 0x1000
KERNEL_ADDRESS = 0x8000
DEVICE_TREE_ADDRESS = 0x0800_0000
INITRAMFS_ADDRESS = 0x0810_0000

# QEMU's own kernel loader cannot start this machine with two cores.
BOOT_STUB = struct.pack(
    "<4I",
    0xE59F2000,  # ldr r2, [pc]: the third word
    0xE59FF000,  # ldr pc, [pc]: the fourth
    DEVICE_TREE_ADDRESS,
    KERNEL_ADDRESS,
)

# A kernel warning stops the board, so that no test can pass over one.
BOOT_ARGUMENTS = "console=ttyPS0 earlycon panic=-1 oops=panic panic_on_warn=1"
# The self-tests of the kernel's own RSA and DH would more than double a boot's cost.
BOOT_ARGUMENTS += " cryptomgr.notests=1"


class BoardError(Exception):
    """The board could not start, stopped, or did not answer in time."""


class Clock(Enum):
    """What moves the guest's time."""

    # One nanosecond an instruction, the cores taking turns. Idle time is skipped.
    COUNTED = ("-icount", "shift=0,sleep=off")
    # The host's time, less that spent simulating the RTL. The cores really run at once.
    HOST = ("-accel", "tcg,thread=multi")


@dataclass(frozen=True)
class Parts:
    """Files that take the place of the board's own."""

    kernel: Path | None = None
    initramfs: Path | None = None
    model: Path | None = None


OWN_PARTS = Parts()


def _device_tree(config: str) -> Path:
    return BUILD / f"virtual/{config}.dtb"


def fabric_hz(config: str) -> int:
    query = ["fdtget", str(_device_tree(config)), "/fabric-clock", "clock-frequency"]
    return int(subprocess.check_output(query))


def _option(path: Path) -> str:
    return str(path).replace(",", ",,")


def load_option(path: Path, address: int) -> str:
    return f"loader,file={_option(path)},addr={address:#x},force-raw=on"


def _write_device_tree(config: str, path: Path, initramfs: Path, arguments: str) -> None:
    """Adds what a boot loader would. Without a fresh seed the first random read blocks."""
    shutil.copy(_device_tree(config), path)
    chosen: dict[str, tuple[str, list[object]]] = {
        "bootargs": ("s", [f"{BOOT_ARGUMENTS} now={int(time.time())} {arguments}"]),
        "linux,initrd-start": ("u", [INITRAMFS_ADDRESS]),
        "linux,initrd-end": ("u", [INITRAMFS_ADDRESS + initramfs.stat().st_size]),
        "rng-seed": ("bu", list(secrets.token_bytes(64))),
    }
    for name, (kind, values) in chosen.items():
        put = ["fdtput", "--type", kind, str(path), "/chosen", name, *map(str, values)]
        subprocess.run(put, check=True)


def _model(config: str) -> Path:
    return BUILD / "pl" / config / "libzpka_model.so"


def _initramfs(full: bool) -> Path:
    return FULL_INITRAMFS if full else INITRAMFS


def board_files(config: str, full: bool) -> list[Path]:
    return [QEMU, KERNEL, _device_tree(config), _initramfs(full), _model(config)]


def zynq_command(
    config: str, clock: Clock, clock_hz: int, devices: list[str], model: Path | None = None
) -> list[str]:
    """The two-core machine with the accelerator. The caller adds the console, as a `-serial`."""
    accelerator = f"zpka,model={_option(model or _model(config))},clock-hz={clock_hz}"
    devices = [*devices, "zynq-cpu1", accelerator]
    return [
        *("setpriv", "--pdeathsig", "KILL"),  # A board never outlives its owner.
        *(str(QEMU), "-machine", "xilinx-zynq-a9", "-smp", "2", "-m", "1G", *clock.value),
        *("-nodefaults", "-no-reboot", "-display", "none"),
        *(word for device in devices for word in ("-device", device)),
        *("-serial", "null"),  # UART0; the console is UART1.
    ]


def command_line(
    config: str,
    clock: Clock,
    scratch: Path,
    arguments: str,
    *,
    full: bool,
    parts: Parts = OWN_PARTS,
) -> list[str]:
    """Writes this boot's files to `scratch`. The caller adds the console, as a `-serial`."""
    for needed in board_files(config, full):
        if not needed.exists():
            goal = "full-board-files" if full else "board-files"
            raise BoardError(f"{needed} is missing: run `make {goal} CONFIG={config}`")
    initramfs = parts.initramfs or _initramfs(full)
    (scratch / "stub").write_bytes(BOOT_STUB)
    _write_device_tree(config, scratch / "dtb", initramfs, arguments)
    devices = [
        load_option(scratch / "stub", STUB_ADDRESS) + ",cpu-num=0",
        load_option(parts.kernel or KERNEL, KERNEL_ADDRESS),
        load_option(scratch / "dtb", DEVICE_TREE_ADDRESS),
        load_option(initramfs, INITRAMFS_ADDRESS),
        "zpka-harness",
    ]
    return [*zynq_command(config, clock, fabric_hz(config), devices, parts.model), "-nic", "none"]
