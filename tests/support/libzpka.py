# SPDX-License-Identifier: MIT
"""A thin ctypes binding of zpka.h, on the simulated RTL of a host build."""

import ctypes
import re
from collections.abc import Callable, Iterable, Mapping
from ctypes import POINTER, Structure, byref, c_char_p, c_int, c_size_t, c_uint32, c_void_p
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

from . import ROOT
from .curve_families import CurveCase
from .curves import Curve
from .families import Case, to_bytes

HEADER = ROOT / "userspace/include/zpka.h"
BUILDS = {"default": ROOT / "build/host", "compact": ROOT / "build/host-compact"}

STATUSES = ["OK", *re.findall(r"^    ZPKA_ERR_(\w+),", HEADER.read_text(), re.MULTILINE)]
PUBLIC_EXPONENT = 1
ALGORITHMS = {
    name: int(flags, 16)
    for name, flags in re.findall(r"#define ZPKA_ALGORITHM_(\w+) (\w+)u", HEADER.read_text())
}
EC_OPERATIONS = [None, *re.findall(r"^    ZPKA_(\w+)\b.* -> ", HEADER.read_text(), re.MULTILINE)]


class Unit(IntEnum):
    ANY = 0
    COPROCESSOR = 1
    MPL = 2


class Number(Structure):
    _fields_ = (("bytes", c_char_p), ("length", c_size_t))


class Modexp(Structure):
    _fields_ = (
        *((name, Number) for name in ("base", "exponent", "modulus")),
        ("unit", c_int),
        ("flags", c_uint32),
    )


class Key(Structure):
    _fields_ = tuple((name, Number) for name in "n e d p q dp dq qinv".split())


class CurveNumbers(Structure):
    _fields_ = tuple((name, Number) for name in "p a b gx gy n".split())


class Ec(Structure):
    _fields_ = (
        ("operation", c_int),
        ("curve", POINTER(CurveNumbers)),
        *((name, Number) for name in "scalar x y digest nonce r s".split()),
    )


class Completion(Structure):
    _fields_ = (("context", c_void_p), ("status", c_int), ("cycles", c_uint32))


class Info(Structure):
    _fields_ = tuple(
        (name, c_uint32)
        for name in """version_major version_minor lanes cells coprocessor_max_bits mpl_digit_bits
        mpl_max_bits modexp_max_bits rsa_max_bits queue_depth offline_units""".split()
    )


class Counters(Structure):
    _fields_ = (
        *((name, ctypes.c_uint64) for name in ("jobs", "failures", "resets", "busy_cycles")),
        ("timer", c_uint32),
    )


class Result(NamedTuple):
    output: bytes
    cycles: int

    @property
    def value(self) -> int:
        return int.from_bytes(self.output)


class ZpkaError(Exception):
    """`status` is a name from STATUSES, and `operand` what zpka_blamed_operand gave."""

    def __init__(self, status: str, operand: str | None, message: str) -> None:
        super().__init__(f"{status}: {message}")
        self.status, self.operand = status, operand

    @property
    def verdict(self) -> str:
        return f"{self.status} {self.operand}" if self.operand else self.status


def build_folder(config: str | Path) -> Path:
    """One of BUILDS by its name, or any other host build by its path."""
    return config if isinstance(config, Path) else BUILDS[config]


@cache
def load(config: str | Path) -> ctypes.CDLL:
    library = ctypes.CDLL(str(build_folder(config) / "lib/libzpka.so"))
    library.zpka_strerror.restype = library.zpka_blamed_operand.restype = c_char_p
    library.zpka_curve_name.restype = c_char_p
    library.zpka_named_curve.restype = POINTER(CurveNumbers)
    library.zpka_has_curves.restype = ctypes.c_bool
    rsa: list[Any] = [c_void_p, POINTER(Key), Number, c_void_p, c_void_p]
    library.zpka_rsa_private.argtypes = library.zpka_submit_rsa_private.argtypes = rsa
    return library


def number(value: int | bytes) -> Number:
    """Bytes keep their length; an integer takes the shortest."""
    data = to_bytes(value) if isinstance(value, int) else value
    return Number(data, len(data))


def modexp_job(operands: Iterable[int | bytes], unit: int = Unit.ANY, flags: int = 0) -> Modexp:
    return Modexp(*map(number, operands), unit, flags)


def key_struct(fields: Mapping[str, int | bytes]) -> Key:
    return Key(**{name: number(value) for name, value in fields.items()})


def curve_struct(curve: Curve, padding: int = 0) -> CurveNumbers:
    return CurveNumbers(*(number(to_bytes(value, padding)) for value in curve.parameters()))


def ec_job(case: CurveCase) -> Ec:
    curve = case.curve and ctypes.pointer(curve_struct(case.curve))
    numbers = {name: number(value) for name, value in case.fields.items()}
    return Ec(EC_OPERATIONS.index(case.operation), curve, **numbers)


def dirty_buffer(length: int) -> ctypes.Array[ctypes.c_char]:
    return ctypes.create_string_buffer(b"\xa5" * length, length)


class Device:
    def __init__(self, config: str | Path = "default", path: str = "sim") -> None:
        self.library = load(config)
        self.handle = c_void_p()
        self.check(self.library.zpka_open(path.encode(), byref(self.handle)))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.library.zpka_close(self.handle)

    def check(self, status: int) -> None:
        if status:
            operand = self.library.zpka_blamed_operand()
            message = self.library.zpka_strerror(status).decode()
            raise ZpkaError(STATUSES[status], operand and operand.decode(), message)

    def call(self, name: str, *arguments: Any) -> None:
        """Calls zpka_<name> on this handle."""
        self.check(getattr(self.library, f"zpka_{name}")(self.handle, *arguments))

    def info(self) -> Info:
        self.call("get_info", byref(info := Info()))
        return info

    def counters(self) -> Counters:
        self.call("get_counters", byref(counters := Counters()))
        return counters

    def modexp(
        self, *operands: int | bytes, unit: int = Unit.ANY, public: bool = False, flags: int = 0
    ) -> Result:
        job = modexp_job(operands, unit, flags | public)
        output, cycles = dirty_buffer(job.modulus.length), c_uint32()
        self.call("modexp", byref(job), output, byref(cycles))
        return Result(output.raw, cycles.value)

    def rsa_private(self, fields: Mapping[str, int | bytes], message: int | bytes) -> Result:
        key = key_struct(fields)
        output, cycles = dirty_buffer(key.n.length), c_uint32()
        self.call("rsa_private", key, number(message), output, byref(cycles))
        return Result(output.raw, cycles.value)

    def rsa_experiment(self, fields: Mapping[str, int | bytes], message: int, flags: int) -> Result:
        key = key_struct(fields)
        output, cycles = dirty_buffer(key.n.length), c_uint32()
        self.call("rsa_experiment", byref(key), number(message), flags, output, byref(cycles))
        return Result(output.raw, cycles.value)

    def collect(self, wait: bool = True) -> Completion:
        self.call("collect", wait, byref(completion := Completion()))
        return completion

    def keep_full(self, count: int, submit: Callable[[int], bool]) -> dict[int, Completion]:
        """Submits each index, so that every lane takes part. `submit` tells if it queued a job."""
        depth, queued, completions = self.info().queue_depth, 0, []
        for index in range(count):
            if queued - len(completions) == depth:
                completions.append(self.collect())
            queued += submit(index)
        completions += [self.collect() for _ in range(queued - len(completions))]
        return {completion.context or 0: completion for completion in completions}

    def modexp_all(
        self, cases: list[Case], unit: int = Unit.ANY, public: bool = False
    ) -> list[Result]:
        jobs = [modexp_job(case.operands(), unit, public) for case in cases]
        outputs = [dirty_buffer(job.modulus.length) for job in jobs]

        def submit(index: int) -> bool:
            self.call("submit_modexp", byref(jobs[index]), outputs[index], c_void_p(index))
            return True

        ended = self.keep_full(len(jobs), submit)
        for index, completion in ended.items():
            assert completion.status == 0, f"{STATUSES[completion.status]}: {cases[index]}"
        return [Result(output.raw, ended[index].cycles) for index, output in enumerate(outputs)]

    def ec_output(self, job: Ec) -> ctypes.Array[ctypes.c_char]:
        return dirty_buffer(self.library.zpka_ec_result_length(byref(job)))

    def ec(self, job: Ec) -> Result:
        output, cycles = self.ec_output(job), c_uint32()
        self.call("ec", byref(job), output, byref(cycles))
        return Result(output.raw, cycles.value)

    def ec_all(self, cases: list[CurveCase]) -> list[tuple[bytes | str, int]]:
        """The output or the verdict of each case, and its cycles."""
        jobs = [ec_job(case) for case in cases]
        outputs = [self.ec_output(job) for job in jobs]
        verdicts = {}

        def submit(index: int) -> bool:
            try:
                self.call("submit_ec", byref(jobs[index]), outputs[index], c_void_p(index))
            except ZpkaError as error:
                verdicts[index] = error.verdict
            return index not in verdicts

        ended = self.keep_full(len(jobs), submit)
        verdicts |= {index: STATUSES[job.status] for index, job in ended.items() if job.status}
        assert all(set(outputs[index].raw) <= {0xA5} for index in verdicts), "a failure had output"
        return [
            (verdicts.get(index, output.raw), ended[index].cycles if index in ended else 0)
            for index, output in enumerate(outputs)
        ]

    def check_curve_cases(self, cases: Iterable[CurveCase]) -> list[int]:
        """Compares each outcome with the expected one, and returns the cycles of each."""
        cases, before = list(cases), self.counters().jobs
        outcomes = self.ec_all(cases)
        wrong = [
            f"{index}: {case} gave {got!r}"
            for index, (case, (got, _)) in enumerate(zip(cases, outcomes, strict=True))
            if got != case.expected
        ]
        assert cases and not wrong, "\n".join(wrong)
        assert self.counters().jobs - before == sum(isinstance(c.expected, bytes) for c in cases)
        return [cycles for _, cycles in outcomes]
