# SPDX-License-Identifier: MIT
"""Downloads from Debian through a private apt directory: no root, and the system stays as it is."""

import subprocess
from pathlib import Path

from .cache import Build, SetupError

RELEASE = "bookworm"
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


def mirror(suite: str) -> str:
    """The address from which this machine gets `suite`."""
    query = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
    query += [f"Release: {suite}", "Component: main"]
    found = subprocess.run(query, capture_output=True, text=True, check=False).stdout.split()
    if not found:
        raise SetupError(f"apt has no source for Debian's {suite}; add one to /etc/apt")
    return found[0]


class Archive:
    """Debian 12's armhf packages with their security updates, or the `sources` of another suite.

    With `sid`, it is that suite's amd64 packages and sources.
    """

    def __init__(self, build: Build, *, sources: str = "", sid: bool = False) -> None:
        self.build = build
        self.root = build.scratch / "apt"
        for folder in ("lists/partial", "archives/partial", "empty"):
            (self.root / folder).mkdir(parents=True)
        (self.root / "status").touch()
        signed = f"[signed-by={KEYRING}]"
        suites = (RELEASE, f"{RELEASE}-security")
        if sources == RELEASE:
            lines = [f"deb-src {signed} {mirror(suite)} {suite} main\n" for suite in suites]
        elif sources:
            lines = [f"deb-src {signed} {mirror(RELEASE)} {sources} main\n"]
        elif sid:
            lines = [f"{kind} {signed} {mirror(RELEASE)} sid main\n" for kind in ("deb", "deb-src")]
        else:
            lines = [f"deb {signed} {mirror(suite)} {suite} main\n" for suite in suites]
            # apt takes from here only what is asked for as PACKAGE/bookworm-backports.
            lines += [f"deb {signed} {mirror(RELEASE)} {RELEASE}-backports main\n"]
        (self.root / "sources.list").write_text("".join(lines))
        architecture = "amd64" if sid else "armhf"
        # The machine's own settings, such as a proxy, apply; its hooks must not run.
        (self.root / "apt.conf").write_text(f"""
            #clear APT::Update::Post-Invoke;
            #clear APT::Update::Post-Invoke-Success;
            #clear APT::Architectures;
            APT::Architecture "{architecture}";
            APT::Architectures {{ "{architecture}"; }};
            APT::Install-Recommends "false";
            Acquire::Languages "none";
            Acquire::Retries "3";
            Acquire::IndexTargets::deb::DEP-11::DefaultEnabled "false";
            Debug::NoLocking "true";
            Dir::Cache "{self.root}";
            Dir::State "{self.root}";
            Dir::State::status "{self.root}/status";
            Dir::Etc::SourceList "{self.root}/sources.list";
            Dir::Etc::SourceParts "{self.root}/empty";
            Dir::Etc::PreferencesParts "{self.root}/empty";
        """)
        self._apt("update", "--error-on=any")

    def assume_installed(self, packages: list[str]) -> None:
        """Keeps these from coming along as dependencies."""
        entry = "Status: install ok installed\nVersion: 99:0\nArchitecture: all\n\n"
        (self.root / "status").write_text("".join(f"Package: {name}\n{entry}" for name in packages))

    def unpack(self, packages: list[str], into: Path, *, dependencies: bool = True) -> None:
        """Unpacks binary packages. Their installation scripts do not run."""
        if dependencies:
            self._apt("install", "--download-only", "--yes", *packages)
        else:
            self._apt("download", *packages)
        for package in sorted(self.root.glob("archives/*.deb")):
            self.build.run("dpkg-deb", "--extract", package, into)

    def upstream_source(self, package: str, series: str) -> Path:
        """Downloads a source package and returns its upstream tarball."""
        self._apt("source", "--download-only", package)
        for tarball in self.root.glob(f"archives/{package}_{series}.*.orig.tar.*[z2]"):
            return tarball
        raise SetupError(f"Debian no longer has the source of {package} {series}")

    def _apt(self, *arguments: str) -> None:
        settings = self.root / "apt.conf"
        self.build.run("apt-get", "-c", settings, *arguments, cwd=self.root / "archives")
