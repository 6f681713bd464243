# SPDX-License-Identifier: MIT
"""A pair of lanes whose every flip-flop and memory can be watched, changed, saved and restored."""

import ctypes
import fcntl
import re
import subprocess
from ctypes import byref, c_bool, c_char_p, c_size_t, c_uint32, c_void_p
from dataclasses import dataclass
from functools import cache

import numpy as np

from rtl.device_bench import Device
from support import ROOT

from .list_state import READ_PORTS

FOLDER = ROOT / "build/security"
VISITOR = ctypes.CFUNCTYPE(None, c_char_p, c_char_p, c_void_p, c_uint32, c_uint32, c_uint32)
PORT_NAMES = {name for _, name in READ_PORTS}


@cache
def library():
    FOLDER.mkdir(parents=True, exist_ok=True)
    with (FOLDER / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        subprocess.run(["make", "-s", "probed-model"], cwd=ROOT, check=True)
    probe = ctypes.CDLL(str(FOLDER / "libzpka_model.so"))
    probe.zpka_model_create.restype = probe.probe_state.restype = c_void_p
    probe.probe_trace.restype = probe.probe_toggles.restype = c_size_t
    for name in "read write irq busy".split():
        getattr(probe, f"zpka_model_{name}").restype = c_bool
    return probe


@dataclass(frozen=True)
class Variable:
    """A register, or an array of `count` of them, `stride` bytes apart."""

    name: str
    address: int
    width: int
    stride: int
    count: int

    @property
    def bits(self):
        return self.width * self.count

    @property
    def is_memory(self):
        return self.name.endswith(".memory")

    def word(self, index=0):
        return self.address + index * self.stride

    def get(self, index=0):
        return int.from_bytes(ctypes.string_at(self.word(index), self.stride), "little")

    def set(self, value, index=0):
        ctypes.memmove(self.word(index), value.to_bytes(self.stride, "little"), self.stride)


def as_pointer(array):
    return array.ctypes.data_as(c_void_p)


class ProbedDevice(Device):
    """Names start below the pair, as in `lane0.u_sequencer.pc_o` or `u_buffer.u_limbs.memory`."""

    def __init__(self):
        self.bench = library()
        self.model = c_void_p(self.bench.zpka_model_create())
        self.write("irq_enable", 0x1FFFF)

        self.variables, self.outside = {}, []
        self.bench.probe_variables(self.model, VISITOR(self._add_variable))
        size = c_size_t()
        start = self.bench.probe_state(self.model, byref(size))
        self.whole = memoryview((ctypes.c_char * size.value).from_address(start)).cast("B")

    def _add_variable(self, scope, name, *layout):
        _, in_pair, name = f"{scope.decode()}.{name.decode()}".rpartition("u_pair.")
        name = name.replace("gen_ring.", "")
        variable = Variable(re.sub(r"gen_lanes\[(\d)\]\.u_lane", r"lane\1", name), *layout)
        if in_pair:
            self.variables[variable.name] = variable
        else:
            self.outside.append(variable)

    def lane_state(self, joined=True):
        """All that a job runs on: its lane or lanes, their buffer and their programs."""
        return [
            variable
            for name, variable in self.variables.items()
            if name.rpartition(".")[2] not in PORT_NAMES and (joined or "lane1." not in name)
        ]

    def read_port(self, memory):
        scope = memory.name.removesuffix("memory")
        (port,) = (self.variables[scope + n] for n in PORT_NAMES if scope + n in self.variables)
        return port

    def save(self):
        return bytearray(self.whole)

    def restore(self, saved):
        self.whole[:] = saved

    def matches(self, saved):
        return saved == self.whole

    def propagate(self):
        self.bench.probe_propagate(self.model)

    def force(self, variable, value, index=0):
        variable.set(value, index)
        self.propagate()

    def trace(self, variables, cycles):
        """Runs, but not past an interrupt. Gives each variable's values by cycle and index."""
        words = np.array([v.word(i) for v in variables for i in range(v.count)], np.uintp)
        values = np.empty((cycles, len(words)), np.uint64)
        ran = self.bench.probe_trace(
            self.model,
            c_size_t(cycles),
            as_pointer(words),
            c_size_t(len(words)),
            as_pointer(values),
        )
        columns = np.split(values[:ran], np.cumsum([v.count for v in variables])[:-1], axis=1)
        return [c & np.uint64((1 << v.width) - 1) for v, c in zip(variables, columns, strict=True)]

    def toggle_counter(self, variables):
        """Gives a function that runs like `trace`, and counts the bits that each cycle changes."""
        masks = {}
        for variable in variables:
            for index in range(variable.count):
                first, offset = divmod(variable.word(index), 8)
                mask = (1 << variable.width) - 1 << 8 * offset
                for word, low in enumerate(range(0, mask.bit_length(), 64), first):
                    masks[8 * word] = masks.get(8 * word, 0) | mask >> low & (1 << 64) - 1
        words, bits = np.array(list(masks), np.uintp), np.array(list(masks.values()), np.uint64)

        def count(cycles):
            toggles = np.empty(cycles, np.uint16)
            arguments = as_pointer(words), as_pointer(bits), c_size_t(len(words))
            ran = self.bench.probe_toggles(
                self.model, c_size_t(cycles), *arguments, as_pointer(toggles)
            )
            return toggles[:ran]

        return count
