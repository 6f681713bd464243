# SPDX-License-Identifier: MIT
"""A booted virtual board that runs shell commands."""

import os
import shlex
import signal
import socket
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from .channel import MAX_PAYLOAD, Channel, Kind
from .machine import OWN_PARTS, BoardError, Clock, Parts, command_line

# In the host's seconds, and generous: the host may be busy.
BOOT_TIMEOUT = 300
RUN_TIMEOUT = 600

LOG_TAIL_LINES = 60

Sink = Callable[[bytes], object]


@dataclass(frozen=True)
class Result:
    returncode: int
    stdout: str
    stderr: str


class Board:
    """Boots on first use, and again on the next use after `stop` or a failure.

    A `full` board has the SD card's programs and configuration, and takes longer to boot.
    """

    def __init__(
        self,
        config: str = "default",
        clock: Clock = Clock.COUNTED,
        *,
        full: bool = False,
        parts: Parts = OWN_PARTS,
    ) -> None:
        self.full = full
        self.parts = parts
        self.config = config
        self.clock = clock
        self._qemu: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def run(
        self, command: str, *, stdin: str | bytes = b"", timeout: float = RUN_TIMEOUT
    ) -> Result:
        """Runs `command` in the guest's shell, as root, in /root."""
        status, stdout, stderr = self._capture(command, stdin, timeout)
        return Result(status, stdout.decode(errors="replace"), stderr.decode(errors="replace"))

    def check(self, command: str, *, stdin: str | bytes = b"", timeout: float = RUN_TIMEOUT) -> str:
        """Like `run`, but returns the standard output, and raises if the command fails."""
        return self._output(command, stdin, timeout).decode(errors="replace")

    def put(self, path: str, content: str | bytes, *, mode: int = 0o644) -> None:
        quoted = shlex.quote(path)
        self.check(f"cat >{quoted} && chmod {mode:o} -- {quoted}", stdin=content)

    def get(self, path: str) -> bytes:
        return self._output(f"cat <{shlex.quote(path)}", b"", RUN_TIMEOUT)

    def stream(
        self,
        command: str,
        stdout: Sink,
        stderr: Sink,
        stdin: Iterable[bytes] = (),
        timeout: float | None = None,
    ) -> int:
        """Passes on the output as it comes, and returns the exit status."""
        text = os.fsencode(command)
        if len(text) > MAX_PAYLOAD:
            raise BoardError(f"the command has {len(text)} bytes; the limit is {MAX_PAYLOAD}")
        with self._awake():
            self._feeder = threading.Thread(target=self._feed, args=(text, stdin), daemon=True)
            self._feeder.start()
            deadline = None if timeout is None else time.monotonic() + timeout
            while True:
                kind, payload = self._channel.receive(deadline)
                if kind == Kind.EXIT:
                    return payload[0]
                (stdout if kind == Kind.STDOUT else stderr)(payload)

    def stop(self) -> None:
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()
            self._qemu = None
            self._channel.close()
            self._scratch.cleanup()

    def _capture(
        self, command: str, stdin: str | bytes, timeout: float
    ) -> tuple[int, bytes, bytes]:
        stdout, stderr = bytearray(), bytearray()
        data = stdin.encode() if isinstance(stdin, str) else stdin
        status = self.stream(command, stdout.extend, stderr.extend, [data], timeout)
        return status, bytes(stdout), bytes(stderr)

    def _output(self, command: str, stdin: str | bytes, timeout: float) -> bytes:
        status, stdout, stderr = self._capture(command, stdin, timeout)
        if status:
            output = (stdout + stderr).decode(errors="replace")
            raise BoardError(f"`{command}` exited with status {status}:\n{output}")
        return stdout

    def _feed(self, command: bytes, stdin: Iterable[bytes]) -> None:
        channel = self._channel
        with suppress(OSError):  # The reader reports a board that has stopped.
            channel.send(Kind.COMMAND, command)
            for data in stdin:
                for start in range(0, len(data), MAX_PAYLOAD):
                    channel.send(Kind.STDIN, data[start : start + MAX_PAYLOAD])
            channel.send(Kind.STDIN, b"")

    @contextmanager
    def _awake(self) -> Iterator[None]:
        """Between commands a counted clock is frozen: left to idle it races, on a whole core."""
        try:
            if self._qemu:
                qemu = self._qemu
                qemu.send_signal(signal.SIGCONT)
                self._feeder.join()  # The agent drops what the last command left unread.
            else:
                qemu = self._boot()
            yield
            if self.clock is Clock.COUNTED:
                qemu.send_signal(signal.SIGSTOP)
        except (TimeoutError, ConnectionError) as error:
            cause = "did not answer in time" if isinstance(error, TimeoutError) else "stopped"
            lines = self._log.read_text(errors="replace").splitlines()[-LOG_TAIL_LINES:]
            self.stop()
            raise BoardError("\n".join([f"the board {cause}. Its console:", *lines])) from None
        except BaseException:
            self.stop()
            raise

    def _boot(self) -> subprocess.Popen[bytes]:
        self._scratch = tempfile.TemporaryDirectory(prefix="zpka-board-")
        scratch = Path(self._scratch.name)
        self._log = scratch / "console.log"
        command = command_line(
            self.config, self.clock, scratch, "session=agent", full=self.full, parts=self.parts
        )
        ours, theirs = socket.socketpair()
        self._channel = Channel(ours)
        command += ["-serial", "stdio", "-chardev", f"socket,id=agent,fd={theirs.fileno()}"]
        command += ["-device", "virtio-serial-device", "-device", "virtserialport,chardev=agent"]
        with theirs, self._log.open("wb") as log:
            self._qemu = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[theirs.fileno()],
                # A frozen member gets a process group hung up on once its shell has gone.
                start_new_session=True,
            )
        self._channel.receive(time.monotonic() + BOOT_TIMEOUT)
        return self._qemu
