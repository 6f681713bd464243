# SPDX-License-Identifier: MIT
"""The MPL exponentiator alone, Verilated for any digit size and driven through its unit port."""

import ctypes
import fcntl
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from support import ROOT

REGS_PKG = "build/pl/rtl/zpka_regs_pkg.sv"

# The fields of zpka_pkg's unit_req_t and unit_rsp_t.
CLEAR, PULL, START, BIT_LAST, BIT_VALUE, BIT_VALID, JOINED = (1 << bit for bit in range(7))
ALGORITHM_SHIFT, OPEN = 7, 1 << 11
RESULT_VALUE, RESULT_VALID, OUTCOME_SHIFT, DONE, WIPING = 1, 2, 3, 1 << 6, 1 << 7
SETTLE_CYCLES = 8
PULL_CYCLES = 7
OK, BAD_JOB = 1, 2


def sources(*patterns):
    """Files in the order of the patterns, each once."""
    paths = (path for pattern in patterns for path in sorted(ROOT.glob(pattern)))
    return list(dict.fromkeys(map(str, paths)))


@contextmanager
def own(folder):
    """Keeps pytest's other workers from building in `folder` meanwhile."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@cache
def unit_sources():
    subprocess.run(["make", "-s", REGS_PKG], cwd=ROOT, check=True)
    return sources(
        "pl/verilator.vlt",
        REGS_PKG,
        "pl/rtl/zpka_pkg.sv",
        "pl/rtl/mpl/*_pkg.sv",
        "pl/rtl/mpl/*.sv",
        "pl/rtl/zpka_bit_picker.sv",
        "pl/rtl/zpka_delay_line.sv",
        "pl/rtl/prim/generic/*.sv",
    )


def verilate(folder, top, *arguments):
    """Builds and loads a bench that has `bench_create` and `bench_state`."""
    command = f"verilator -Wall --quiet --cc --exe --build -O3 --top-module {top} -o bench.so"
    flags = ["-CFLAGS", "-fPIC -fno-semantic-interposition", "-LDFLAGS", "-shared -Wl,-Bsymbolic"]
    flags += ["-MAKEFLAGS", "-s OPT_FAST=-O1 OPT_GLOBAL=-O2 VM_PARALLEL_BUILDS=0", "--Mdir", folder]
    with own(folder):
        subprocess.run(
            [*command.split(), *flags, *arguments], check=True, stdout=subprocess.DEVNULL
        )
        bench = ctypes.CDLL(str(folder / "bench.so"))
    bench.bench_create.restype = bench.bench_state.restype = ctypes.c_void_p
    return bench


@cache
def library(k, max_bits):
    parameters = [f"-GDigitBits={k}", f"-GMaxBits={max_bits}"]
    files = [*unit_sources(), Path(__file__).with_suffix(".cpp")]
    bench = verilate(ROOT / f"build/tests/mpl/{k}-{max_bits}", "zpka_mpl", *parameters, *files)
    bench.bench_wait.restype = ctypes.c_uint64
    return bench


@dataclass(frozen=True)
class Outcome:
    code: int
    cycles: int


class Unit:
    """Operands are (value, length in bits) pairs."""

    def __init__(self, k, max_bits=4096, seed=1):
        self.bench = library(k, max_bits)
        self.handle = ctypes.c_void_p(self.bench.bench_create(seed))
        self.steady = 0
        self.reset()

    def tick(self, request=0, reset=False):
        return self.bench.bench_tick(self.handle, self.steady | request, reset)

    def idle(self, cycles):
        self.wait(0, 0, cycles)

    def wait(self, mask, value, limit):
        return self.bench.bench_wait(self.handle, self.steady, mask, value, ctypes.c_uint64(limit))

    def response(self):
        return self.bench.bench_response(self.handle)

    def state(self):
        size = ctypes.c_size_t()
        return ctypes.string_at(self.bench.bench_state(self.handle, ctypes.byref(size)), size.value)

    def reset(self):
        self.steady = 0
        self.tick(reset=True)
        self.tick()
        return self.await_wipe()

    def interrupt(self):
        self.tick(CLEAR)
        self.steady = 0

    def clear(self):
        self.interrupt()
        self.tick()
        return self.await_wipe()

    def await_wipe(self):
        assert self.response() & WIPING
        cycles = self.wait(WIPING | DONE, WIPING, 10_000)
        assert not self.response() & (WIPING | DONE)
        return cycles

    def load(self, operands, algorithm=0, joined=False, gap=lambda: 0):
        self.steady = algorithm << ALGORITHM_SHIFT | JOINED * joined
        self.tick(OPEN)
        self.idle(SETTLE_CYCLES)
        for value, bits in operands:
            self.send([value >> bit & 1 for bit in range(bits - 1)], gap)
            self.tick(BIT_VALID | BIT_VALUE * (value >> bits - 1 & 1) | BIT_LAST)
            self.idle(SETTLE_CYCLES)

    def send(self, bits, gap=lambda: 0):
        for bit in bits:
            self.tick(BIT_VALID | BIT_VALUE * bit)
            if cycles := gap():
                self.idle(cycles)

    def start(self):
        self.tick(START)

    def run(self, limit=400_000_000):
        self.start()
        cycles = 1 + self.wait(DONE, 0, limit)
        assert self.response() & DONE, "the job hangs"
        outcome = Outcome(self.response() >> OUTCOME_SHIFT & 7, cycles)
        assert not self.tick() & DONE
        return outcome

    def read(self, bits, gap=lambda: 0):
        requests = [request for _ in range(bits) for request in [0] * gap() + [PULL]]
        responses = [self.tick(request) for request in requests + [0] * (PULL_CYCLES - 1)]
        answers = [response & RESULT_VALUE for response in responses if response & RESULT_VALID]
        assert len(answers) == bits
        return sum(answer << bit for bit, answer in enumerate(answers))

    def modexp(self, operands):
        """A whole job, the wipe included. Returns the result and the cycles that it ran."""
        self.load(operands)
        outcome = self.run()
        assert outcome.code == OK
        result = self.read(operands[0][1])
        self.clear()
        return result, outcome.cycles


def exact(*values):
    """Operands without leading zeros."""
    return [(value, max(1, value.bit_length())) for value in values]
