# SPDX-License-Identifier: MIT
"""Runs programs with the engine or the provider as a user would, and reads their counters."""

import json
import os
import subprocess
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from support.libzpka import ROOT

TIMEOUT = 600

PROVIDER_CONFIG = ROOT / "openssl-engine/zpka.cnf"
RELEASES = {name: ROOT / "build/openssl" / name for name in ("3.0", "3.5", "4.0")}

# Programs without an -engine option need this; {source} may name the module.
CONFIG = """\
openssl_conf = init
[init]
engines = engines
[engines]
zpka = zpka
[zpka]
{source}
default_algorithms = ALL
"""

_serial = count()


@dataclass(frozen=True)
class Outcome:
    status: int
    output: bytes
    errors: str
    hardware: int
    software: int
    cycles: int

    @property
    def counts(self):
        """(hardware, software) of a run that must have succeeded."""
        assert self.status == 0, self.errors
        return self.hardware, self.software

    def assert_refused(self, cause):
        assert self.status == 1, self.errors
        assert self.output == b""
        assert any(":zpka:" in line and cause in line for line in self.errors.splitlines()), (
            self.errors
        )


@dataclass(frozen=True)
class Running:
    process: subprocess.Popen
    stats: Path

    def finish(self, data=None):
        try:
            output, errors = self.process.communicate(data, timeout=TIMEOUT)
        finally:
            self.process.kill()
        assert self.stats.exists(), f"the module was not loaded, or crashed: {errors.decode()}"
        stats = json.loads(self.stats.read_text())
        status = self.process.returncode
        return Outcome(status, output, errors.decode(), **stats)


@dataclass(frozen=True)
class Engine:
    """One build of the engine, on the simulated RTL unless `variables` say otherwise."""

    build: Path
    directory: Path
    variables: dict = field(default_factory=dict)
    launcher: tuple[str, ...] = ()
    release: str = "3.0"

    @property
    def module(self):
        return self.build / "lib/engines-3/zpka.so"

    def with_variables(self, **variables):
        return replace(self, variables=self.variables | variables)

    def strict(self):
        return self.with_variables(ZPKA_STRICT="1")

    def without_device(self):
        return self.with_variables(ZPKA_DEVICE=self.directory / "absent")

    def configured(self, source=""):
        path = self.directory / "openssl.cnf"
        path.write_text(CONFIG.format(source=source))
        return self.with_variables(OPENSSL_CONF=path)

    @property
    def loading(self):
        return {"OPENSSL_ENGINES": self.module.parent}

    def command(self, subcommand, *arguments):
        return ["openssl", subcommand, "-engine", "zpka", *arguments]

    def software(self, *arguments, data=b""):
        return software(*arguments, data=data, release=self.release)

    def start(self, *command):
        stats = self.directory / f"stats-{next(_serial)}.json"
        defaults = _environment() | self.loading | {"ZPKA_DEVICE": "sim"}
        variables = defaults | self.variables | {"ZPKA_STATS": stats}
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        return Running(subprocess.Popen([*self.launcher, *command], env=variables, **pipes), stats)

    def run(self, *command, data=b""):
        return self.start(*command).finish(data)

    def openssl(self, *arguments, data=b""):
        return self.run(*self.command(*arguments), data=data)


@dataclass(frozen=True)
class Provider(Engine):
    """The same for the provider, switched on by the shipped file in one release of OpenSSL."""

    @property
    def module(self):
        return self.build / "lib/ossl-modules/zpka.so"

    @property
    def loading(self):
        return {"OPENSSL_MODULES": self.module.parent, "OPENSSL_CONF": PROVIDER_CONFIG}

    def command(self, *arguments):
        return [RELEASES[self.release] / "bin/openssl", *arguments]

    def configured(self, source=""):
        """`source` holds more lines for the provider's section."""
        path = self.directory / "openssl.cnf"
        path.write_text(f".include {PROVIDER_CONFIG}\n[zpka_sect]\n{source}\n")
        return self.with_variables(OPENSSL_CONF=path)


def _environment():
    return {k: v for k, v in os.environ.items() if not k.startswith(("ZPKA_", "OPENSSL_"))}


def software(*arguments, data=b"", release="3.0"):
    """The output of plain OpenSSL."""
    done = subprocess.run(
        [RELEASES[release] / "bin/openssl", *arguments],
        input=data,
        env=_environment(),
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout
