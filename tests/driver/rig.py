# SPDX-License-Identifier: MIT
"""The driver's core on a simulated device of its own, with a bus trace and fault switches."""

import ctypes
import os
import subprocess
from ctypes import Structure, addressof, byref, c_uint32, c_ulong, c_void_p, create_string_buffer
from dataclasses import dataclass
from enum import IntEnum

from support import ROOT

from . import uapi
from .uapi import Buffer, Operand, Status

Irq = IntEnum("Irq", "NORMAL LOST STUCK", start=0)

CORE_SOURCES = [*ROOT.glob("kernel-driver/core/*.c"), *ROOT.glob("userspace/libzpka/sim*.c")]
INCLUDES = "kernel-driver/uapi kernel-driver/core userspace/libzpka pl/sim build/pl/include"


def compile_core(output, *arguments):
    """For this machine, with UBSan."""
    clock = (ROOT / "build/pl/default/clock").read_text()
    flags = f"-std=gnu23 -D_GNU_SOURCE -DCLOCK_HZ={clock} -O1 -g -Wall -Wextra -Werror"
    checks = "-fsanitize=undefined -fno-sanitize-recover"
    includes = [f"-I{folder}" for folder in INCLUDES.split()]
    command = ["cc", *flags.split(), *checks.split(), "-o", output, *arguments, *includes]
    subprocess.run(command, cwd=ROOT, check=True)


class Faults(Structure):
    """faults.h"""

    _fields_ = uapi.fields(
        c_uint32,
        """hung dead corrupt refusing damaged irq stuck_interrupts echo_cycles id_flips
        version_flips coprocessor_flips power_cut bus_error held echoes accesses kept""",
    )


class Access(Structure):
    _fields_ = uapi.fields(c_uint32, "offset value")


@dataclass(frozen=True)
class Outcome:
    tag: int
    status: Status
    operand: Operand
    cycles: int
    unit: int
    output: bytes

    @property
    def value(self):
        assert self.status == Status.OK, self.status.name
        return int.from_bytes(self.output)


UNTOUCHED = b"\xa5"


def _attach(buffer, memory):
    buffer.data, buffer.length = addressof(memory), len(memory)
    return memory


def _with_output(argument, length):
    argument.memory = _attach(argument.output, create_string_buffer(UNTOUCHED * length, length))
    return argument


def _outcome(argument):
    result = argument.result
    status, operand = Status(result.status), Operand(result.operand)
    return Outcome(result.tag, status, operand, result.cycles, result.unit, argument.memory.raw)


def request_for(job, tag=0, output_length=0):
    request = uapi.Request(job.operation, job.unit, tag)
    request.strings = [
        _attach(buffer, create_string_buffer(string, len(string)))
        for buffer, string in zip(request.operands, job.strings(), strict=True)
    ]
    return _with_output(request, output_length)


def wide_request(operation, strings, flags=0):
    request = uapi.WideRequest(uapi.Request(operation), flags)
    buffers = zip([*request.job.operands, *request.more], strings, strict=False)
    request.strings = [_attach(buffer, create_string_buffer(s, len(s))) for buffer, s in buffers]
    return request


class Client:
    def __init__(self, library):
        self.library = library
        self.handle = c_void_p(library.zpka_sim_open())
        if not self.handle:
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))

    def close(self):
        self.library.zpka_sim_close(self.handle)

    def fileno(self):
        return self.library.zpka_sim_fd(self.handle)

    def ioctl(self, code, argument):
        pointer = None if argument is None else byref(argument)
        if self.library.zpka_sim_ioctl(self.handle, c_ulong(code), pointer):
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
        return argument

    def info(self):
        return self.ioctl(uapi.INFO, uapi.Info())

    def counters(self):
        return self.ioctl(uapi.COUNTERS, uapi.Counters())

    def run(self, job, output_length=1024):
        return _outcome(self.ioctl(uapi.RUN, request_for(job, 0, output_length)))

    def check(self, job):
        outcome = self.run(job)
        assert outcome.value == job.answer
        return outcome

    def submit(self, *jobs):
        """Tags each job with its index."""
        for tag, job in enumerate(jobs):
            assert self.ioctl(uapi.SUBMIT, request_for(job, tag)).result.status == Status.OK

    def collect(self, flags=uapi.WAIT, output_length=1024):
        argument = _with_output(uapi.Collect(flags, 0, Buffer()), output_length)
        return _outcome(self.ioctl(uapi.COLLECT, argument))

    def check_batch(self, jobs):
        """Runs the jobs together, and returns their outcomes in the order of their ends."""
        self.submit(*jobs)
        outcomes = [self.collect() for _ in jobs]
        answers = {outcome.tag: outcome.value for outcome in outcomes}
        assert answers == {tag: job.answer for tag, job in enumerate(jobs)}
        return outcomes


class Rig:
    def __init__(self, directory, offsets):
        self._model = ctypes.CDLL(str(directory / "libzpka_model.so"))
        self._library = ctypes.CDLL(str(directory / "core.so"), use_errno=True)
        self._library.zpka_sim_open.restype = c_void_p
        self._names = {offset: name for name, offset in offsets.items()}
        self.faults = Faults.in_dll(self._model, "faults")

    def open(self):
        return Client(self._library)

    def take_trace(self):
        """The (register, value) of each bus access since the last call."""
        length = c_uint32.in_dll(self._model, "trace_length")
        accesses = (Access * length.value).in_dll(self._model, "trace")
        length.value = 0
        return [(self._names[access.offset], access.value) for access in accesses]

    def take_operands(self):
        """The (length, value) of each operand that was sent since the last call."""
        operands, loading = [], False
        for register, value in self.take_trace():
            if register == "send":
                operands.append((value, []))
            elif register == "data" and loading:
                operands[-1][1].append(value)
            loading = register == "send" or (loading and register == "data")
        return [
            (bits, sum(word << 32 * index for index, word in enumerate(words)) % (1 << bits))
            for bits, words in operands
        ]
