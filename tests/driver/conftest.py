# SPDX-License-Identifier: MIT
"""Gives each test a fresh device: the core on the host, or the module on a board."""

import functools
import re
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path
from random import Random

import pytest

from boards.toolchain import linux
from boards.virtual.machine import BUILD, INITRAMFS, Clock, Parts
from support import ROOT

from . import modules
from .fault_board import FaultBoard
from .rig import CORE_SOURCES, Rig, compile_core

HERE = Path(__file__).parent
KERNELS = ["ordinary", pytest.param("debug", marks=pytest.mark.long)]

# Without KASAN_VMALLOC, an unloaded module's red zones stay poisoned for the next one.
NO_GLOBAL_REDZONES = "CFLAGS_MODULE=--param=asan-globals=0"


def compile_library(output, *arguments):
    compile_core(output, "-fPIC", "-shared", "-Wl,-Bsymbolic", *arguments)


@pytest.fixture(scope="session")
def faulty_models(tmp_path_factory):
    """By configuration."""
    folder = tmp_path_factory.mktemp("models")
    for config in ("default", "compact"):
        model = BUILD / f"pl/{config}/libzpka_model.so"
        assert model.exists(), "run `make test-setup`"
        compile_library(folder / config, HERE / "faulty_model.c", f'-DREAL_MODEL="{model}"')
    return {path.name: path for path in folder.iterdir()}


@pytest.fixture(scope="session")
def core_library(tmp_path_factory):
    path = tmp_path_factory.mktemp("core") / "core.so"
    compile_library(path, *CORE_SOURCES)
    return path


@pytest.fixture
def config():
    return "default"


@pytest.fixture
def rig(core_library, faulty_models, config, tmp_path):
    """A copy of a library is loaded anew, with state of its own."""
    shutil.copy(core_library, tmp_path)
    shutil.copy(faulty_models[config], tmp_path / "libzpka_model.so")
    header = (ROOT / "build/pl/include/zpka_regs.h").read_text()
    found = re.findall(r"ZPKA__(\w+)_offset (\w+)", header)
    return Rig(tmp_path, {name.lower(): int(offset, 0) for name, offset in found})


@pytest.fixture
def client(rig):
    client = rig.open()
    rig.take_trace()
    return client


@pytest.fixture
def rng(request):
    return Random(request.node.name)


@pytest.fixture(scope="session")
def board_files(tmp_path_factory, cross_compile):
    """board_files(kernel): its image, and an initramfs with its modules and the test client."""

    @functools.cache
    def build(kernel):
        folder = tmp_path_factory.mktemp(kernel)
        tree = linux.provide_debug() if kernel == "debug" else BUILD / "linux"
        sources = [modules.HELPER, modules.DRIVER] if kernel == "debug" else [modules.HELPER]
        added = folder / "root"
        for part in ("lib/modules", "usr/bin"):
            (added / part).mkdir(parents=True)
        for source in sources:
            module = modules.build_module(source, tree, folder / source.name, NO_GLOBAL_REDZONES)
            shutil.copy(module, added / "lib/modules")

        flags = ("-D_GNU_SOURCE", "-Ikernel-driver/uapi", "-Ibuild/pl/include")
        program = cross_compile(*sorted(HERE.glob("guest/*.c")), HERE / "jobs.c", *flags)
        (added / "usr/bin/client").write_bytes(program)
        (added / "usr/bin/client").chmod(0o755)

        pack = 'find . -type f | cpio --quiet --create --format=newc | cat "$0" - >../initramfs'
        subprocess.run(["sh", "-c", pack, INITRAMFS], cwd=added, check=True)
        return tree / "arch/arm/boot/Image", folder / "initramfs"

    return build


def check_for_leaks(board):
    """A scan is slow, so it comes once, after the board's last test has unloaded the driver."""
    assert board.leaks() == ""


@pytest.fixture(scope="session")
def fault_boards(board_files, faulty_models):
    with ExitStack() as stack:

        @functools.cache
        def once(kernel, config, clock):
            parts = Parts(*board_files(kernel), faulty_models[config])
            board = stack.enter_context(FaultBoard(config, clock, parts=parts))
            if kernel == "debug":
                stack.callback(check_for_leaks, board)
            return board

        yield once


@pytest.fixture(params=KERNELS)
def kernel(request):
    return request.param


@pytest.fixture
def clock():
    return Clock.COUNTED


@pytest.fixture
def parameters():
    """The module's."""
    return ""


@pytest.fixture
def board(fault_boards, kernel, config, clock, parameters):
    """A FaultBoard with a freshly loaded driver. The test must leave no unit held."""
    board = fault_boards(kernel, config, clock)
    board.check("test -d /sys/module/zpka_test || insmod /lib/modules/zpka_test.ko; dmesg -c")
    board.reset_switches()
    board.load(parameters)
    yield board
    board.check("rmmod zpka")
    assert board.seen("held") == 0
