# SPDX-License-Identifier: MIT
"""zpka_ioctl.h in ctypes, and jobs with their expected answers."""

import re
from ctypes import Structure, c_uint32, c_uint64, sizeof
from dataclasses import dataclass, field, replace
from enum import IntEnum

from support import ROOT
from support.families import random_case, to_bytes

MAX_LENGTH = 2048
MAX_PENDING = 64
MAX_JOBS = 1024
MAX_CLIENTS = 1024
WAIT = 1
HARDENED = 1

HEADER = (ROOT / "kernel-driver/uapi/zpka_ioctl.h").read_text()


def enumeration(name):
    """The names in one of the header's enums, in order."""
    return re.findall(r"ZPKA_IOC_(\w+),", HEADER.split(f"enum zpka_ioc_{name} {{")[1].split("}")[0])


Operation = IntEnum("Operation", enumeration("operation"), start=0)
Operand = IntEnum("Operand", "modulus input exponent p q dp dq qinv d none", start=0)
Unit = IntEnum("Unit", "ANY COPROCESSOR MPL", start=0)
Status = IntEnum("Status", enumeration("status"), start=0)


def fields(kind, names):
    return [(name, kind) for name in names.split()]


class Buffer(Structure):
    _fields_ = fields(c_uint64, "data") + fields(c_uint32, "length reserved")


class Result(Structure):
    _fields_ = fields(c_uint64, "tag") + fields(c_uint32, "status operand cycles unit")


TAIL = [("output", Buffer), ("result", Result)]


class Request(Structure):
    _fields_ = (
        *fields(c_uint32, "operation unit"),
        ("tag", c_uint64),
        ("operands", Buffer * Operand.none),
        *TAIL,
    )


class WideRequest(Structure):
    _fields_ = (
        ("job", Request),
        ("flags", c_uint32),
        ("reserved", c_uint32 * 3),
        ("more", Buffer * 8),
    )


class Collect(Structure):
    _fields_ = fields(c_uint32, "flags reserved") + TAIL


class Info(Structure):
    _fields_ = fields(c_uint64, "clock_hz") + fields(
        c_uint32, "major minor lanes cells lane_max_bits mpl_digit_bits mpl_max_bits offline"
    )


class Counters(Structure):
    _fields_ = fields(c_uint64, "jobs cycles failures timeouts resets") + fields(
        c_uint32, "timer reserved"
    )


def request_code(direction, number, argument):
    return direction << 30 | sizeof(argument) << 16 | 0xBE << 8 | number


INFO = request_code(2, 0x40, Info)
COUNTERS = request_code(2, 0x41, Counters)
RUN = request_code(3, 0x42, Request)
SUBMIT = request_code(3, 0x43, Request)
COLLECT = request_code(3, 0x44, Collect)
RUN_WIDE = request_code(3, 0x46, WideRequest)
SUBMIT_WIDE = request_code(3, 0x47, WideRequest)


def as_bytes(value):
    return to_bytes(value) if isinstance(value, int) else value


def job_line(operation, unit, flags, answer, operands):
    """For jobs.h."""
    numbers = " ".join(as_bytes(number).hex() or "-" for number in [answer, *operands])
    return f"{operation:d} {unit:d} {flags} {len(operands)} {numbers}\n"


@dataclass(frozen=True)
class Job:
    operation: Operation
    operands: dict = field(repr=False)  # by name: an integer, or bytes as they are to be passed
    answer: int = field(repr=False)
    unit: Unit = Unit.ANY
    flags: int = 0

    def changed(self, **operands):
        return replace(self, operands=self.operands | operands)

    def strings(self):
        return [as_bytes(self.operands.get(operand.name, b"")) for operand in list(Operand)[:-1]]

    def line(self):
        return job_line(self.operation, self.unit, self.flags, self.answer, self.strings())


def modexp(base, exponent, modulus, unit=Unit.ANY, operation=Operation.MODEXP):
    operands = {"modulus": modulus, "input": base, "exponent": exponent}
    return Job(operation, operands, pow(base, exponent, modulus), unit)


def random_modexp(rng, bits=64, exponent_bits=8, **options):
    case = random_case(rng, bits, exponent_bits)
    return modexp(case.base, case.exponent, case.modulus, **options)


def rsa(key, message=0x1234):
    operands = key.fields()
    operands |= {"modulus": operands.pop("n"), "exponent": operands.pop("e"), "input": message}
    operation = Operation.RSA_PLAIN if "d" in operands else Operation.RSA_CRT
    return Job(operation, operands, pow(message, key.d, key.n))
