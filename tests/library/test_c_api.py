# SPDX-License-Identifier: MIT
"""The contract of zpka.h."""

import re
import select
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from ctypes import byref, c_char_p, c_int, c_void_p, cast, create_string_buffer
from random import Random

import pytest

from support import ROOT
from support.families import random_case
from support.keys import rsa_key
from support.libzpka import (
    BUILDS,
    HEADER,
    STATUSES,
    Device,
    Modexp,
    Number,
    Unit,
    ZpkaError,
    dirty_buffer,
    key_struct,
    load,
    modexp_job,
    number,
)
from support.tool import compile_program, run

LIBRARY = BUILDS["default"] / "lib/libzpka.so"
JOB = modexp_job((2, 5, 61))


def status_of(action, *arguments, **keywords):
    with pytest.raises(ZpkaError) as caught:
        action(*arguments, **keywords)
    return caught.value.status


def test_exports_exactly_the_header():
    symbols = subprocess.check_output(["nm", "-D", "--defined-only", "-j", LIBRARY], text=True)
    assert set(symbols.split()) == set(re.findall(r"\b(zpka_\w+)\(", HEADER.read_text()))


def test_needs_only_libc():
    dynamic = subprocess.check_output(["readelf", "--dynamic", LIBRARY], text=True)
    needed = re.findall(r"\(NEEDED\).*\[(.*)\]", dynamic)
    assert [name for name in needed if not name.startswith("ld-linux")] == ["libc.so.6"]


@pytest.mark.parametrize("language", [["-xc", "-std=c99"], ["-xc++"]], ids=["c99", "c++"])
def test_header_stands_alone(language):
    flags = ["-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
    assert run("cc", *flags, *language, HEADER).returncode == 0


def test_documented_example(tmp_path):
    page = (ROOT / "docs/c-api.md").read_text()
    source, curves = re.findall(r"```c\n(.*?)```", page, re.DOTALL)[:2]
    printed = re.search(r"```text\n(.*?)```", page, re.DOTALL)[1]
    source = source.replace("zpka_close(", f"{{{curves}}} zpka_close(")
    (tmp_path / "example.c").write_text(source)
    done = run(compile_program(tmp_path / "example.c", tmp_path / "example"))
    assert (done.returncode, done.stdout) == (0, printed)


def test_each_status_has_its_own_message_and_is_documented():
    messages = {load("default").zpka_strerror(status) for status in range(len(STATUSES) + 1)}
    assert len(messages) == len(STATUSES) + 1
    page = (ROOT / "docs/c-api.md").read_text()
    assert set(re.findall(r"ZPKA_ERR_(\w+)", page)) == set(STATUSES[1:])


def test_info(device, compact):
    def summary(info):
        return info.lanes, info.mpl_digit_bits, info.modexp_max_bits, info.rsa_max_bits

    assert summary(device.info()) == (4, 16, 8192, 8192)
    assert summary(compact.info()) == (0, 32, 4096, 0)


def test_counters(device):
    before = device.counters()
    cycles = device.modexp(2, 5, 61).cycles
    assert status_of(device.rsa_private, rsa_key(64).fields() | {"dp": 5}, 2) == "CHECK_FAILED"
    after = device.counters()
    assert (after.jobs - before.jobs, after.failures - before.failures) == (1, 1)
    assert after.busy_cycles - before.busy_cycles == cycles > 0
    assert (after.timer - before.timer) % 2**32 > cycles


def test_unit_choice(device, compact):
    cycles = {unit: device.modexp(2, 5, 61, unit=unit).cycles for unit in Unit}
    assert cycles[Unit.ANY] == cycles[Unit.COPROCESSOR] != cycles[Unit.MPL]
    assert compact.modexp(2, 5, 61).value == 32
    assert status_of(compact.modexp, 2, 5, 61, unit=Unit.COPROCESSOR) == "UNSUPPORTED"


def test_opening_something_else(tmp_path):
    (tmp_path / "file").touch()
    assert status_of(Device, path=str(tmp_path / "absent")) == "NO_DEVICE"
    for path in (tmp_path / "file", tmp_path, "/dev/null"):
        assert status_of(Device, path=str(path)) == "NOT_ZPKA"


def test_simulator_without_its_model(tmp_path):
    shutil.copytree(BUILDS["compact"], tmp_path / "copy", ignore=shutil.ignore_patterns("*model*"))
    done = run(tmp_path / "copy/bin/zpka", "info")
    assert done.returncode == 1
    assert "libzpka_model.so" in done.stderr


def test_bad_arguments(device):
    output, key = dirty_buffer(1), key_struct(rsa_key(64).fields())
    calls = [
        ("modexp", None, output, None),
        ("modexp", byref(JOB), None, None),
        ("modexp", byref(modexp_job((2, 5, 61), unit=4)), output, None),
        ("modexp", byref(modexp_job((2, 5, 61), unit=-1)), output, None),
        ("modexp", byref(modexp_job((2, 5, 61), flags=2)), output, None),
        ("modexp", byref(Modexp(Number(None, 1), number(5), number(61))), output, None),
        ("rsa_private", None, number(2), output, None),
        ("submit_rsa_private", key, number(2), None, None),
        ("collect", True, None),
        *((name, None) for name in ("get_info", "get_counters", "get_poll_fd")),
    ]
    assert {status_of(device.call, *call) for call in calls} == {"ARGUMENT"}
    library = device.library
    without_device = library.zpka_modexp(None, byref(JOB), output, None)
    statuses = {without_device, library.zpka_selftest(None), library.zpka_open(b"sim", None)}
    assert {STATUSES[status] for status in statuses} == {"ARGUMENT"}
    assert output.raw == dirty_buffer(1).raw


@pytest.mark.parametrize("operand", ["base", "exponent", "modulus"])
@pytest.mark.parametrize(
    ("length", "status"), [(0, "MISSING_OPERAND"), (2049, "TOO_LONG"), (2**32 + 1, "TOO_LONG")]
)
def test_bad_length(device, operand, length, status):
    job = modexp_job((2, 5, 61))
    getattr(job, operand).length = length
    with pytest.raises(ZpkaError) as caught:
        device.call("modexp", byref(job), dirty_buffer(1), None)
    assert (caught.value.status, caught.value.operand) == (status, operand)
    device.modexp(2, 5, 61)
    assert device.library.zpka_blamed_operand() is None


@pytest.mark.parametrize("operand", ["base", "exponent", "modulus"])
def test_result_over_an_input(device, operand):
    operands = {"base": 0xBEEF, "exponent": 0x1234, "modulus": 0xFFF1}
    job, buffer = modexp_job(operands.values()), create_string_buffer(2)
    buffer.raw = operands[operand].to_bytes(2)
    getattr(job, operand).bytes = cast(buffer, c_char_p)
    device.call("modexp", byref(job), buffer, None)
    assert int.from_bytes(buffer.raw) == pow(*operands.values())


def test_queue_fills_and_empties(device):
    assert status_of(device.collect) == "NO_JOBS"
    outputs = [dirty_buffer(1) for _ in range(device.info().queue_depth)]
    assert status_of(device.call, "submit_modexp", byref(modexp_job((2, 5, 6))), outputs[0], None)
    for tag, output in enumerate(outputs, 1):
        device.call("submit_modexp", byref(modexp_job((tag, 5, 251))), output, c_void_p(tag))
    assert status_of(device.call, "submit_modexp", byref(JOB), outputs[0], None) == "QUEUE_FULL"
    assert device.modexp(2, 5, 61).value == 32
    tags = range(1, len(outputs) + 1)
    assert sorted(device.collect().context for _ in outputs) == list(tags)
    assert [output.raw[0] for output in outputs] == [pow(tag, 5, 251) for tag in tags]
    assert status_of(device.collect, wait=False) == "NO_JOBS"


def test_polling_with_one_job_that_fails(device):
    key = rsa_key(256)
    good, bad = dirty_buffer(32), dirty_buffer(32)
    for tag, fields, output in ((1, key.fields(), good), (2, key.fields() | {"dq": 7}, bad)):
        device.call("submit_rsa_private", key_struct(fields), number(2), output, tag)
    device.call("get_poll_fd", byref(fd := c_int()))
    statuses = {}
    while len(statuses) < 2:
        assert select.select([fd.value], [], [], 60)[0]
        try:
            completion = device.collect(wait=False)
            statuses[completion.context] = STATUSES[completion.status]
        except ZpkaError as error:
            assert error.status == "NOT_READY"
    assert statuses == {1: "OK", 2: "CHECK_FAILED"}
    assert (int.from_bytes(good.raw), bad.raw) == (pow(2, key.d, key.n), dirty_buffer(32).raw)
    assert not select.select([fd.value], [], [], 0)[0]


def test_closing_drops_pending_jobs(device):
    output = dirty_buffer(512)
    with Device() as other:
        for _ in range(6):
            job = modexp_job(random_case(Random(0), 4096, 4096).operands())
            other.call("submit_modexp", byref(job), output, None)
    before = device.counters().timer
    assert device.modexp(2, 5, 61).value == 32
    assert (device.counters().timer - before) % 2**32 < 100_000
    assert output.raw == dirty_buffer(512).raw


def test_selftest_leaves_pending_jobs_alone(device):
    output, before = dirty_buffer(1), device.counters().jobs
    device.call("submit_modexp", byref(JOB), output, c_void_p(7))
    device.call("selftest")
    assert (device.collect().context, output.raw) == (7, bytes([32]))
    assert device.counters().jobs - before > device.info().lanes


def test_threads_mix_sizes_units_and_operations(device):
    def work(seed):
        rng, key = Random(seed), rsa_key(128, seed=seed)
        for _ in range(5):
            case = random_case(rng, rng.randint(2, 300), 16)
            result = device.modexp(*case.operands(), unit=rng.choice(list(Unit)))
            assert result.output == case.expected()
            assert device.rsa_private(key.fields(), 3).value == pow(3, key.d, key.n)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, range(8)))
