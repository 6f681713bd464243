# SPDX-License-Identifier: MIT
"""Boots an SD card in QEMU with the RTL attached, and types at its serial console."""

import base64
import re
import shutil
import socket
import struct
import subprocess
import time
from pathlib import Path
from typing import Self

from boards.virtual.machine import BUILD, BoardError, Clock, load_option, zynq_command

CARD = BUILD / "microzed/sdcard.img"
BOOT_PARTITION = "1M"
IDCODES = {"7z010": 0x13722093, "7z020": 0x23727093}

# QEMU's timers tick at 100 MHz where the board's tick at 333, so the guest's clocks run slow. A
# fabric that is slowed alike keeps its rate as the guest sees it.
GUEST_CLOCK_RATE = 0.3

# In the host's seconds, and generous: the host may be busy.
TIMEOUT = 1800
PROMPT = "ready> "


def copy_card(folder: Path) -> Path:
    """The guest writes to its card, and the original must stay as it was built."""
    return Path(shutil.copy(CARD, folder))


def read_boot_file(card: Path, name: str) -> bytes:
    return subprocess.check_output(["mtype", "-i", f"{card}@@{BOOT_PARTITION}", f"::{name}"])


def first_stage(card: Path) -> bytes:
    """What the boot ROM, which QEMU lacks, would copy to address 0."""
    image = read_boot_file(card, "boot.bin")
    offset, length = struct.unpack_from("<2I", image, 0x30)
    return image[offset : offset + length]


class Emulator:
    """Its files go beside the card. `bitstream` appears when U-Boot configures the fabric."""

    def __init__(self, card: Path, chip: str | None = None) -> None:
        lines = read_boot_file(card, "build.txt").decode().splitlines()
        build = dict(line.split(": ") for line in lines)
        chip = chip or ("7z020" if build["config"] == "7020" else "7z010")
        self.clock_mhz = float(build["clock MHz"])
        self.bus_mhz = int(build["bus MHz"])
        self.bitstream = card.with_name("bitstream.bin")
        self.transcript = ""
        self._consumed = 0
        self._log = card.with_name("console.log").open("wb", buffering=0)

        spl = card.with_name("spl.bin")
        spl.write_bytes(first_stage(card))
        devices = [
            load_option(spl, 0),
            f"zynq-boot,idcode={IDCODES[chip]},bitstream={self.bitstream.name}",
        ]
        fabric_hz = round(self.clock_mhz * 1e6 * GUEST_CLOCK_RATE)
        command = zynq_command(build["config"], Clock.HOST, fabric_hz, devices)
        command += ["-machine", "boot-mode=sd", "-drive", f"if=sd,format=raw,file={card.name}"]
        command += ["-nic", "user,restrict=on", "-serial", "stdio"]
        self._console, theirs = socket.socketpair()
        with theirs:
            line = theirs.fileno()
            self._qemu = subprocess.Popen(
                command, cwd=card.parent, stdin=line, stdout=line, stderr=line
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._qemu.kill()
        self._qemu.wait()
        self._console.close()
        self._log.close()

    def choose_second_entry(self) -> None:
        self._expect("Hit any key to stop autoboot")
        self._type("\x1b[B\r")

    def log_in(self) -> None:
        self._expect("login: ")
        self._type("root\n")
        self._expect("# ")
        # No echo and no kernel messages, so that only a command's own output comes back.
        self._type(f"dmesg -n 1; stty -echo; export TERM=dumb; PS1='{PROMPT}'\n")
        self._expect(f"\n{PROMPT}")

    def power_off(self) -> None:
        self._type("dmesg -n 7; poweroff\n")
        self._expect("System halted")

    def run(self, command: str) -> tuple[int, str]:
        """The exit status, and both output streams."""
        self._type(f'{command}; echo "[$?]"\n')
        found = self._expect(rf"\[(\d+)\]\n{PROMPT}")
        return int(found[1]), self.transcript[found.pos : found.start()]

    def check(self, command: str) -> str:
        status, output = self.run(command)
        if status:
            raise BoardError(f"`{command}` exited with status {status}:\n{output}")
        return output

    def put(self, path: str, content: bytes) -> None:
        for start in range(0, len(content), 600):  # The shell limits a line's length.
            text = base64.b64encode(content[start : start + 600]).decode()
            self.check(f"echo {text} | base64 -d {'>>' if start else '>'}{path}")

    def _type(self, text: str) -> None:
        self._console.sendall(text.encode())

    def _expect(self, pattern: str) -> re.Match[str]:
        deadline = time.monotonic() + TIMEOUT
        search = re.compile(pattern).search
        while not (found := search(self.transcript, self._consumed)):
            self._console.settimeout(max(deadline - time.monotonic(), 0.001))
            try:
                data = self._console.recv(65536)
            except OSError:
                data = b""
            if not data:
                raise BoardError(f"the board never wrote {pattern!r}:\n{self.transcript[-4000:]}")
            self._log.write(data)
            self.transcript += data.decode(errors="replace").replace("\r", "")
        self._consumed = found.end()
        return found
