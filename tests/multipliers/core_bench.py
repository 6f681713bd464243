# SPDX-License-Identifier: MIT
"""A full-width multiplier core alone, Verilated and driven as zpka_core_pkg.sv describes."""

import ctypes
from collections import deque
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from rtl.mpl_bench import sources, verilate
from support import ROOT

WORD = 17
WORD_MASK = (1 << WORD) - 1
VALID, READY = 1 << WORD, 2 << WORD
CLEAR_CYCLES, RECOVERY_CYCLES = 512, 16


@cache
def library(name, width, digit_bits):
    folder = ROOT / f"build/tests/cores/{name}-{width}-{digit_bits}"
    flags = [f"-DCORE=zpka_{name}", f"-GWidth={width}", f"-GPorts={ports(name)}"]
    flags += ["-Wno-UNUSEDPARAM", *[f"-DMALU_ROWS={digit_bits}"] * (name == "malu")]
    flags += ["-y", ROOT / "pl/rtl/multipliers", "-y", ROOT / "pl/rtl"]
    files = sources("pl/rtl/zpka_pkg.sv", "pl/rtl/coprocessor/*_pkg.sv", "pl/rtl/multi*/*_pkg.sv")
    files += [Path(__file__).with_suffix(suffix) for suffix in (".sv", ".cpp")]
    return verilate(folder, "core_bench", *flags, *files)


def ports(name):
    return 2 if name == "systolic_2slow" else 1


@dataclass(frozen=True)
class Product:
    a: int
    b: int
    n: int
    steps: int
    words: int
    square: bool = False
    s: int = 0  # This and the next are the MALU's alone.
    propagate: bool = False

    def expected(self):
        if self.propagate:
            return (self.n + self.b + self.s) % (1 << WORD * self.words)
        q = -self.a * self.b * pow(self.n, -1, 1 << self.steps) % (1 << self.steps)
        return ((self.a * self.b + q * self.n) >> self.steps) + self.s

    def load(self):
        """The port's value in each cycle."""
        for i in range(self.words):
            s, a, b, n = (x >> WORD * i & WORD_MASK for x in (self.s, self.a, self.b, self.n))
            fields = [(self.propagate, 1), (s, WORD), (1, 1), (i == 0, 1), (i == self.words - 1, 1)]
            fields += [(self.steps, 12), (self.words, 8), (self.square, 1)]
            packed = 0
            for value, bits in [*fields, (a, WORD), (b, WORD), (n, WORD)]:
                packed = packed << bits | value
            yield packed


@dataclass
class Result:
    words: int
    began: int  # The cycle of the load's first word.
    ended: int = 0  # The cycle after the result's last.
    value: int = 0
    received: int = 0

    @property
    def cycles(self):
        return self.ended - self.began


@dataclass
class Port:
    waiting: deque
    load: deque = field(default_factory=deque)
    running: deque = field(default_factory=deque)
    results: list = field(default_factory=list)

    def next_input(self, out, now):
        if self.waiting and not self.load and out & READY:
            product = self.waiting.popleft()
            # The arbiter, too, leaves a gap between loads.
            self.load.extend([*product.load(), 0, 0, 0, 0])
            self.running.append(Result(product.words, now))
        return self.load.popleft() if self.load else 0

    def observe(self, out, now):
        if out & VALID:
            assert self.running, "a word that belongs to no product"
            result = self.running[0]
            result.value |= (out & WORD_MASK) << WORD * result.received
            result.received += 1
            if result.received == result.words:
                result.ended = now + 1
                self.results.append(self.running.popleft())


class Core:
    """Core("malu", 578, digit_bits=4), Core("systolic", 578), ... It starts cleared."""

    def __init__(self, name, width, digit_bits=0, seed=1):
        self.bench = library(name, width, digit_bits)
        self.handle = ctypes.c_void_p(self.bench.bench_create(seed))
        self.now, self.out = 0, ctypes.c_uint64()
        self.clear()

    def run(self, limit, inputs=0, clear=False, watched=0):
        watched, out = ctypes.c_uint64(watched), ctypes.byref(self.out)
        pins = inputs.to_bytes(32, "little")
        self.now += self.bench.bench_run(self.handle, pins, clear, watched, limit, out)

    def clear(self):
        self.run(RECOVERY_CYCLES, clear=True)
        began = self.now
        self.run(CLEAR_CYCLES - RECOVERY_CYCLES, clear=True, watched=VALID | VALID << 32)
        self.run(RECOVERY_CYCLES, watched=VALID | VALID << 32)
        assert self.now == began + CLEAR_CYCLES, "a word came out during a clear"
        assert self.out.value & READY

    def state(self):
        size = ctypes.c_size_t()
        return ctypes.string_at(self.bench.bench_state(self.handle, ctypes.byref(size)), size.value)

    def stream(self, *queues, cycles=None):
        """Loads each port's products as soon as it is ready, and returns each port's results.

        With `cycles`, it stops after that many, whatever is under way.
        """
        all_ports = [Port(deque(queue)) for queue in queues]
        end = self.now + (cycles or 30_000 * sum(map(len, queues)))
        while self.now < end and any(port.waiting or port.running for port in all_ports):
            inputs = watched = 0
            for i, port in enumerate(all_ports):
                inputs |= port.next_input(self.out.value >> 32 * i, self.now) << 128 * i
                watched |= (VALID | READY * bool(port.waiting)) << 32 * i
            loading = inputs or any(port.load for port in all_ports)
            self.run(1 if loading else end - self.now, inputs, watched=watched)
            for i, port in enumerate(all_ports):
                port.observe(self.out.value >> 32 * i, self.now)
        assert cycles or self.now < end, "the core hangs"
        return [port.results for port in all_ports]

    def multiply(self, product):
        return self.stream([product])[0][0]
