# SPDX-License-Identifier: MIT
"""The top level with any lanes and cells, driven through its registers as a driver would."""

import ctypes
import fcntl
import re
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import SimpleNamespace

from support import ROOT

CORE_BITS = 522  # Of a full-width core, if there is one.


@cache
def constants():
    """The generated header's values: ZPKA_OUTCOME__OK is `OUTCOME__OK`, and so on."""
    header = "build/pl/include/zpka_regs.h"
    subprocess.run(["make", "-s", header], cwd=ROOT, check=True)
    defines = re.findall(r"#define ZPKA_+(\w+) (\w+?)u?$", (ROOT / header).read_text(), re.M)
    return SimpleNamespace(**{name: int(value, 0) for name, value in defines})


def named(kind, value):
    names = vars(constants()).items()
    return next(n.split("__")[1] for n, v in names if n.startswith(f"{kind}__") and v == value)


@cache
def library(lanes, cells, gated, lut_cells, rns, multiplier):
    primitives = "generic" if gated else "xilinx"
    variant = "-luts" * lut_cells + rns + f"-core{multiplier}" * bool(multiplier)
    folder = Path(f"build/tests/device/{lanes}-{cells}-{primitives}{variant}")
    (ROOT / folder).mkdir(parents=True, exist_ok=True)
    with (ROOT / folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        settings = {
            "CONFIG": "default",
            "PL": folder,
            "LANES": lanes,
            "CELLS": cells,
            "LUT_CELLS": int(lut_cells),
            "MPL_DIGIT_BITS": 0,
            "RNS_DESIGN": rns,
            "MODEL_SOURCE": "tests/rtl/device_bench.cpp",
            "CLOCK_GATE": f"pl/rtl/prim/{primitives}/zpka_clock_gate.sv",
            "MODEL_STATE": "unique",
        }
        if multiplier:
            settings |= {"MULTIPLIER": multiplier, "CORE_BITS": CORE_BITS}
        arguments = [f"{name}={value}" for name, value in settings.items()]
        subprocess.run(["make", "-s", "model", *arguments], cwd=ROOT, check=True)
    bench = ctypes.CDLL(str(ROOT / folder / "default/libzpka_model.so"))
    bench.zpka_model_create.restype = bench.bench_state.restype = ctypes.c_void_p
    for name in "read write irq busy".split():
        getattr(bench, f"zpka_model_{name}").restype = ctypes.c_bool
    bench.bench_set.restype = bench.bench_get.restype = ctypes.c_bool
    return bench


@dataclass(frozen=True)
class Ending:
    outcome: str
    cycles: int
    result: int


class Device:
    """Operands are (value, length in bits) pairs; programs are names or numbers."""

    def __init__(self, lanes=2, cells=9, gated=True, lut_cells=False, rns="", multiplier=0):
        """Without `gated`, idle lanes keep their clocks, as on the FPGA."""
        self.bench = library(lanes, cells, gated, lut_cells, rns, multiplier)
        self.model = ctypes.c_void_p(self.bench.zpka_model_create())
        self.write("irq_enable", 0x1FFFF)

    def destroy(self):
        self.bench.zpka_model_destroy(self.model)

    @staticmethod
    def offset(register):
        return getattr(constants(), f"{register.upper()}_offset")

    def read(self, register):
        value = ctypes.c_uint32()
        assert self.bench.zpka_model_read(self.model, self.offset(register), ctypes.byref(value))
        return value.value

    def write(self, register, value=1):
        assert self.bench.zpka_model_write(self.model, self.offset(register), value)

    def field(self, register, field):
        name = f"{register}__{field}".upper()
        mask, position = (getattr(constants(), f"{name}_{part}") for part in ("bm", "bp"))
        return (self.read(register) & mask) >> position

    def idle(self, cycles):
        """Lets time pass, but no further than an interrupt."""
        self.bench.zpka_model_run(self.model, ctypes.c_uint64(cycles))

    def irq(self):
        return self.bench.zpka_model_irq(self.model)

    def settle(self):
        self.idle(10_000)
        assert not self.bench.zpka_model_busy(self.model)

    def all_bits(self):
        size = ctypes.c_size_t()
        return ctypes.string_at(self.bench.bench_state(self.model, ctypes.byref(size)), size.value)

    def set_pins(self, **values):
        for name, value in values.items():
            assert self.bench.bench_set(self.model, name.encode(), value)

    def pin(self, name):
        value = ctypes.c_uint32()
        assert self.bench.bench_get(self.model, name.encode(), ctypes.byref(value))
        return value.value

    def flip_buffer_bit(self, limb, bit):
        self.bench.bench_flip_buffer_bit(self.model, limb, bit)

    def tick(self):
        self.bench.bench_tick(self.model)

    def edge(self, bus, core):
        self.bench.bench_edge(self.model, bus, core)

    def state(self, unit):
        self.write("selected", unit)
        return named("STATE", self.field("status", "state"))

    def open(self, program, unit=0, joined=False):
        if isinstance(program, str):
            program = getattr(constants(), f"PROGRAM__{program}")
        self.write("selected", unit)
        self.write("open", program | joined << constants().OPEN__JOINED_bp)

    def send(self, operands):
        for value, bits in operands:
            self.write("send", bits)
            for low in range(0, bits, 32):
                self.write("data", value >> low & 0xFFFFFFFF)

    def start(self, program, operands, unit=0, joined=False):
        self.open(program, unit, joined)
        self.send(operands)
        self.write("start")

    def start_again(self, operands):
        self.write("again")
        self.send(operands)
        self.write("start")

    def receive(self, bits):
        self.write("receive")
        return sum(self.read("result") << low for low in range(0, bits, 32))

    def finish(self, bits, unit=0):
        """Waits for the unit's job, and reads this many bits of its result."""
        for _ in range(2000):
            if self.state(unit) == "DONE":
                result = self.receive(bits)
                outcome = named("OUTCOME", self.field("status", "outcome"))
                return Ending(outcome, self.read("cycles"), result)
            self.idle(10_000)
        raise AssertionError("the job hangs")

    def job(self, program, operands, unit=0, joined=False, bits=None):
        self.start(program, operands, unit, joined)
        ending = self.finish(bits or operands[0][1], unit)
        self.write("clear")
        return ending


def exact(*values):
    """Operands without leading zeros."""
    return [(value, max(1, value.bit_length())) for value in values]


def next_operands(crt_operands):
    """Those that follow `again`."""
    return [crt_operands[1], *crt_operands[-2:]]


def rsa_operands(key, message, rng):
    """The operands of RSA_CRT, in the order and at the lengths that docs/registers.md gives."""
    crt, p_bits, q_bits = key.crt_values(), key.p.bit_length(), key.q.bit_length()
    blinding = [(rng.getrandbits(bits - 1) | 1, bits - 1) for bits in (p_bits, q_bits)]
    return [
        *exact(key.n),
        (message, key.n.bit_length()),
        *exact(key.e, key.p, key.q),
        (crt["dp"], p_bits),
        (crt["dq"], q_bits),
        (crt["qinv"], p_bits),
        *blinding,
    ]
