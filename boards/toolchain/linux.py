# SPDX-License-Identifier: MIT
"""The boards' kernels, each built in its source tree, which then serves to build the driver."""

from pathlib import Path

from .cache import CHECKOUT, JOBS, Build, SetupError, cached, read_list
from .debian import Archive

PACKAGE = "linux-source-6.12"
FRAGMENT = CHECKOUT / "ps/linux/zynq.config"
MICROZED_FRAGMENT = CHECKOUT / "ps/linux/microzed.config"
DEBUG_FRAGMENT = CHECKOUT / "ps/linux/debug.config"
MAKE = ["make", "ARCH=arm", "CROSS_COMPILE=arm-linux-gnueabihf-"]


def require_options(tree: Path, options: list[str]) -> None:
    """Kconfig drops an option whose dependencies are off without a word."""
    taken = read_list(tree / ".config")
    off = {option for option in options if option.endswith("=n") and f"{option[:-1]}y" not in taken}
    dropped = set(options) - off - set(taken)
    if dropped:
        raise SetupError(f"{tree}: Kconfig did not take {', '.join(sorted(dropped))}")


def _provide(name: str, options: list[str], image: str) -> Path:
    def compile_kernel(build: Build) -> None:
        Archive(build).unpack([PACKAGE], build.scratch, dependencies=False)
        build.prefix.mkdir()
        tarball = build.scratch / f"usr/src/{PACKAGE}.tar.xz"
        build.run("tar", "--extract", "--strip-components=1", "--file", tarball, cwd=build.prefix)

        fragment = build.scratch / "fragment"
        fragment.write_text("\n".join([*options, ""]))
        build.run(*MAKE, f"KCONFIG_ALLCONFIG={fragment}", "allnoconfig", cwd=build.prefix)
        require_options(build.prefix, options)
        build.run(*MAKE, f"-j{JOBS}", image, "modules", cwd=build.prefix)

    return cached(name, [PACKAGE, *options], compile_kernel)


def provide() -> Path:
    return _provide("linux", read_list(FRAGMENT), "Image")


def provide_debug() -> Path:
    """The virtual board's kernel with KASAN, lockdep, kmemleak and fault injection."""
    return _provide("linux-debug", read_list(FRAGMENT) + read_list(DEBUG_FRAGMENT), "Image")


def provide_microzed() -> Path:
    """A kernel of its own, so that the virtual board need not wait for its drivers to compile."""
    options = read_list(FRAGMENT) + read_list(MICROZED_FRAGMENT)
    return _provide("linux-microzed", options, "zImage")
