# SPDX-License-Identifier: MIT
"""The default device, and running jobs on it: one at a time, or enough to fill it."""

import ctypes
from collections.abc import Callable, Iterable
from ctypes import byref, c_uint32, c_uint64, c_void_p
from typing import Any, Generic, NamedTuple, TypeVar

from ._library import Completion, Status, failure, library

T = TypeVar("T")


class Info(NamedTuple):
    """What the bitstream holds, as in struct zpka_info. The fields of an absent unit are 0."""

    version_major: int
    version_minor: int
    lanes: int
    cells: int
    coprocessor_max_bits: int
    mpl_digit_bits: int
    mpl_max_bits: int
    modexp_max_bits: int
    rsa_max_bits: int
    queue_depth: int
    offline_units: int


class Stats(NamedTuple):
    hardware: int
    software: int
    cycles: int


class Handle:
    """`status` says whether it opened. The last reference closes it, so never during a call."""

    def __init__(self, original: "Handle | None" = None) -> None:
        self.pointer = c_void_p()
        self._close = library.zpka_close  # Globals may be gone by the time of __del__.
        self.status: int = (
            (original.status or library.zpka_clone(original.pointer, byref(self.pointer)))
            if original
            else library.zpka_open(None, byref(self.pointer))
        )
        if self.status == Status.OK:
            self.status = self.refresh()

    def refresh(self) -> int:
        fields = (c_uint32 * len(Info._fields))()
        status: int = library.zpka_get_info(self.pointer, fields)
        if status == Status.OK:
            self.info = Info(*fields)
        return status

    def close(self) -> None:
        if self.pointer:
            self._close(self.pointer)
            self.pointer.value = None

    __del__ = close


_shared: Handle | None = None


def shared() -> Handle:
    """The handle of blocking calls. While the device is missing, each call looks for it."""
    global _shared
    handle = _shared
    if handle is None or handle.status != Status.OK:
        handle = _shared = Handle()
    return handle


def info() -> Info:
    """Describes the accelerator. Raises Error if there is none."""
    handle = shared()
    handle.status = handle.status or handle.refresh()
    if handle.status:
        raise failure(handle.status)
    return handle.info


def stats() -> Stats:
    """This process's results from the accelerator, its fallbacks, and the cycles of the former."""
    fields = (c_uint64 * len(Stats._fields))()
    library.zpka_get_process_stats(fields)
    return Stats(*fields)


class Job(Generic[T]):
    """A call of zpka_<operation>, or zpka_submit_<operation>, with `length` bytes of result.

    `finish` turns those bytes into the value. If the job fails, `recover` gets the status instead.
    """

    __slots__ = ("arguments", "finish", "operation", "recover", "result")

    def __init__(
        self,
        operation: str,
        arguments: tuple[object, ...],
        length: int,
        finish: Callable[[bytes], T],
        recover: Callable[[int], T],
    ) -> None:
        self.operation, self.arguments = operation, arguments
        self.finish, self.recover = finish, recover
        self.result = (ctypes.c_char * length)()

    def call(self, prefix: str, handle: Handle, last: c_void_p | None) -> int:
        function = getattr(library, prefix + self.operation)
        status: int = function(handle.pointer, *self.arguments, self.result, last)
        return status

    def value(self, status: int) -> T:
        global _shared
        if not status:
            return self.finish(self.result.raw)
        if status == Status.NO_DEVICE:
            _shared = None
        return self.recover(status)


def run(job: Job[T]) -> T:
    handle = shared()
    return job.value(handle.status or job.call("zpka_", handle, None))


class Batch:
    """Has a handle of its own, so that no other thread collects its jobs."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self.pending: dict[int, Job[Any]] = {}
        self.handle: Handle | None = None

    def add(self, job: Job[Any]) -> None:
        handle = self.handle = self.handle or Handle(shared())
        # Twice as many jobs as units keep them all busy.
        if self.pending and len(self.pending) >= 2 * (handle.info.lanes or 1):
            self.collect(handle)
        index = len(self.values)
        if status := handle.status or job.call("zpka_submit_", handle, c_void_p(index)):
            self.values.append(job.value(status))
        else:
            self.pending[index] = job
            self.values.append(None)

    def collect(self, handle: Handle) -> None:
        done = Completion()
        if status := library.zpka_collect(handle.pointer, True, byref(done)):
            handle.close()
            handle.status = status
            lost, self.pending = self.pending, {}
            for index, job in lost.items():
                self.values[index] = job.value(status)
        else:
            index = done.context or 0
            self.values[index] = self.pending.pop(index).value(done.status)


def run_all(work: Iterable[Job[T] | T]) -> list[T]:
    """The value of each job, in order. Anything that is not a job is its own value."""
    batch = Batch()
    try:
        for item in work:
            if isinstance(item, Job):
                batch.add(item)
            else:
                batch.values.append(item)
        while batch.handle and batch.pending:
            batch.collect(batch.handle)
    finally:
        # This drops the jobs that an exception left pending.
        if batch.handle:
            batch.handle.close()
    return batch.values
