# SPDX-License-Identifier: MIT
"""Users' own programs for the coprocessor."""

import ctypes
import operator
import os
import select
import threading
import weakref
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from ctypes import POINTER, Structure, byref, c_char_p, c_int, c_size_t, c_uint32, c_void_p
from pathlib import Path
from typing import NoReturn

from ._device import Handle, Job, run, run_all, shared
from ._library import Completion, Error, InputError, Number, Status, failure, library
from ._power import SECRET_GRAIN_BITS, round_up

MAX_CYCLES = 1 << 28
MAX_OUTPUTS = 16
MESSAGE_SIZE = 512

Inputs = Mapping[str, int | bytes]


class Named(Structure):
    _fields_ = (("name", c_char_p), ("number", Number))


class Run(Structure):
    _fields_ = (
        ("program", c_void_p),
        ("inputs", POINTER(Named)),
        ("input_count", c_size_t),
        ("max_cycles", c_uint32),
    )


class Outputs(Structure):
    _fields_ = (
        ("count", c_size_t),
        ("values", Named * MAX_OUTPUTS),
        ("storage", ctypes.c_char * 2048),
    )


class ProgramInfo(Structure):
    _fields_ = (
        *((name, POINTER(c_char_p)) for name in ("input_names", "output_names")),
        *((name, c_size_t) for name in ("input_count", "output_count")),
        *((name, c_uint32) for name in ("instructions", "max_instructions", "max_modulus_bits")),
    )


class AssemblyError(InputError):
    """A program's text has an error. The message gives file, line and cause."""


class RejectedError(InputError):
    """A program called reject()."""


class OverrunError(InputError):
    """A program was stopped at its deadline."""


NAMING_AN_INTEGER = (Status.MISSING_OPERAND, Status.TOO_LONG, Status.UNKNOWN_INPUT)
ERRORS: dict[int, type[InputError]] = {
    **dict.fromkeys(NAMING_AN_INTEGER, InputError),
    Status.NO_ROOM: InputError,
    Status.BAD_MODULUS: InputError,
    Status.LONG_MODULUS: InputError,
    Status.OVERFLOW: InputError,
    Status.REJECTED: RejectedError,
    Status.OVERRUN: OverrunError,
}


def named(name: str, value: int | bytes) -> Named:
    """Bytes keep their length. That of an integer is rounded up, as it may be a secret."""
    if "\0" in name:
        raise InputError(f"{name!r} cannot be the name of an input")
    if isinstance(value, bytes | bytearray):
        data = bytes(value)
    elif (value := operator.index(value)) < 0:
        raise InputError(f"{name}: an input cannot be negative")
    else:
        data = value.to_bytes(round_up(value.bit_length() or 1, SECRET_GRAIN_BITS) // 8)
    return Named(name.encode(), Number(data, len(data)))


class Pending:
    """A run that goes on in the accelerator, until it ends or this object is dropped."""

    def __init__(self, job: Job[dict[str, int]]) -> None:
        # A handle of its own, so that nothing else collects the job, and closing it cancels that.
        self._job, self._handle = job, Handle(shared())
        self._status: int | None = None
        # Closing must not overlap a call on the handle, so no call sleeps: `result` polls instead.
        self._lock = threading.RLock()
        self._wakers: set[int] = set()
        self._fd = c_int()
        if status := (
            self._handle.status
            or job.call("zpka_submit_", self._handle, None)
            or library.zpka_get_poll_fd(self._handle.pointer, byref(self._fd))
        ):
            self._handle.close()
            job.value(status)

    def done(self) -> bool:
        """Whether `result` would return at once."""
        with self._lock:
            if self._handle.pointer:
                completion = Completion()
                status = library.zpka_collect(self._handle.pointer, False, byref(completion))
                if status == Status.NOT_READY:
                    return False
                self._status = status or completion.status
                self.cancel()
        return True

    def cancel(self) -> None:
        """Frees the run's lane at once, and wakes every thread that waits in `result`."""
        with self._lock:
            self._handle.close()
            for waker in self._wakers:
                os.eventfd_write(waker, 1)

    def result(self) -> dict[str, int]:
        """Waits for the run, and returns or raises what `Program.run` would."""
        with self._waker() as waker:
            events = select.poll()
            for fd in (self._fd.value, waker):
                events.register(fd, select.POLLIN)
            while not self.done():
                events.poll()
        if self._status is None:
            raise Error("the run was cancelled")
        return self._job.value(self._status)

    @contextmanager
    def _waker(self) -> Iterator[int]:
        """A descriptor that turns readable when the handle closes, which itself wakes no poll."""
        with self._lock:
            self._wakers.add(waker := os.eventfd(0))
        try:
            yield waker
        finally:
            with self._lock:
                self._wakers.remove(waker)
            os.close(waker)


class Program:
    """An assembled program. There is no software to fall back to: only the accelerator runs it."""

    def __init__(
        self, text: str | bytes, name: str = "<text>", *, max_cycles: int = MAX_CYCLES
    ) -> None:
        """`text` is a source or an assembled program. Each run is stopped after `max_cycles`."""
        if not 0 < operator.index(max_cycles) <= MAX_CYCLES:
            raise InputError(f"max_cycles must be from 1 to {MAX_CYCLES}")
        data = text.encode() if isinstance(text, str) else bytes(text)
        self._pointer, self._max_cycles = c_void_p(), max_cycles
        message = ctypes.create_string_buffer(MESSAGE_SIZE)
        status = library.zpka_assemble(
            os.fsencode(name), data, c_size_t(len(data)), byref(self._pointer), message
        )
        if status == Status.BAD_PROGRAM:
            raise AssemblyError(os.fsdecode(message.value))
        if status:
            raise failure(status)
        weakref.finalize(self, library.zpka_free_program, self._pointer).atexit = False

        library.zpka_program_info.restype = POINTER(ProgramInfo)
        info = library.zpka_program_info(self._pointer).contents
        self.inputs = tuple(name.decode() for name in info.input_names[: info.input_count])
        self.outputs = tuple(name.decode() for name in info.output_names[: info.output_count])
        self.max_modulus_bits: int = info.max_modulus_bits

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, max_cycles: int = MAX_CYCLES) -> "Program":
        return cls(Path(path).read_bytes(), os.fspath(path), max_cycles=max_cycles)

    def run(self, /, **inputs: int | bytes) -> dict[str, int]:
        """The outputs, by name."""
        return run(self._job(inputs))

    def run_many(self, runs: Iterable[Inputs]) -> list[dict[str, int]]:
        """`run` of each set of inputs, in order, with every lane of the accelerator at work."""
        return run_all(map(self._job, runs))

    def submit(self, /, **inputs: int | bytes) -> Pending:
        """Queues a run, and returns at once."""
        return Pending(self._job(inputs))

    def _refuse(self, status: int) -> NoReturn:
        if status not in ERRORS:
            raise failure(status)
        message = library.zpka_strerror(status).decode()
        if status == Status.LONG_MODULUS:
            limit = min(self.max_modulus_bits, shared().info.coprocessor_max_bits)
            message += f"; the limit is {limit} bits"
        if status in NAMING_AN_INTEGER and (blamed := library.zpka_blamed_operand()):
            message = f"{blamed.decode()}: {message}"
        raise ERRORS[status](message)

    def _job(self, inputs: Inputs) -> Job[dict[str, int]]:
        values = (Named * len(inputs))(*(named(*item) for item in inputs.items()))
        request = Run(self._pointer, values, len(values), self._max_cycles)

        def finish(_: bytes) -> dict[str, int]:
            return {
                name: output.number.value()
                for name, output in zip(self.outputs, outputs.values, strict=False)
            }

        job = Job("run", (byref(request),), ctypes.sizeof(Outputs), finish, self._refuse)
        outputs = Outputs.from_buffer(job.result)
        return job
