# SPDX-License-Identifier: MIT
"""`make bench-page`: rewrites the performance page's tables, and measures what they lack."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from ..board import Board
from ..machine import BUILD, BoardError
from . import FULL_DEVICE, Benchmark, full_device
from .full_device import APART, LIMITED, SPEED_OPTIONS, TLS_BOUNDS, TLS_SERVERS
from .measurements import record_of
from .parts import CURVES, HANDSHAKES, PARTS, UNTUNED_CURVES, Case

PAGE = BUILD.parent / "docs/performance.md"

# A part, or for the full device an interface, and one of its cases. None leaves the cell empty.
Cell = tuple[str, Case] | None

INTERFACES = ["Tool", "libzpka", "Provider", "Engine", "libgcrypt", "Kernel", "Python"]


def figure(rate: float) -> str:
    """Two significant digits."""
    return f"{float(f'{rate:.2g}'):,g}"


def beside_software(benchmark: Benchmark, part: str, case: Case) -> str:
    return " / ".join(map(figure, benchmark.rates(PARTS[part], case)))


def share(benchmark: Benchmark, interface: str, case: Case) -> str:
    found = benchmark.full_device.shares.get((interface, case))
    return "" if found is None else f"{found:.1%}"


@dataclass(frozen=True)
class Table:
    headings: list[str]
    rows: dict[str, list[Cell]]
    show: Callable[[Benchmark, str, Case], str] = beside_software

    @property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(rf"^\| {re.escape(self.headings[0])} \|.*\n(\|.*\n)*", re.MULTILINE)

    def cases(self) -> list[tuple[str, Case]]:
        cells = [cell for row in self.rows.values() for cell in row if cell]
        return [(FULL_DEVICE if self.show is share else part, case) for part, case in cells]

    def markdown(self, benchmark: Benchmark) -> str:
        rows = [
            [name, *(self.show(benchmark, *cell) if cell else "" for cell in cells)]
            for name, cells in self.rows.items()
        ]
        heading, *body = (f"| {' | '.join(row)} |\n" for row in [self.headings, *rows])
        return "".join([heading, f"|---|{'--:|' * (len(self.headings) - 1)}\n", *body])


def cell(part: str, operation: str, key: str) -> Cell:
    case = PARTS[part].find(operation, key) if part in PARTS else None
    return (part, case) if case else None


def title(key: str) -> str:
    return re.sub(r"^(rsa|dh)", lambda kind: f"{kind[0].upper()}-", key)


def across(operation: str, key: str, only: str = "") -> tuple[str, list[Cell]]:
    suffix = "-curves" if key in CURVES else ""
    return f"{title(key)} {operation}", [
        cell(name.lower() + suffix, operation, key) if only in ("", name) else None
        for name in INTERFACES
    ]


ALONE = [
    *(across("sign", f"rsa{bits}") for bits in (768, 1279, 2048, 2050, 2560)),
    # Each cell of these costs up to two minutes, and the interfaces hardly differ.
    *(across("sign", f"rsa{bits}", only="Provider") for bits in (4096, 8192)),
    across("verify", "rsa2048"),
    across("derive", "dh2048"),
    *(across("sign", curve) for curve in UNTUNED_CURVES),
]
ON_CURVES = {
    curve: [cell("provider-curves", use, curve) for use in ("keygen", "derive", "sign", "verify")]
    for curve in ("X25519", "P-256", "secp256k1", "P-384", "P-521")
}
IN_TLS: dict[str, list[Cell]] = {
    f"{title(case.key)}, {case.operation}": [("tls", case)]
    for case in HANDSHAKES
    if case.bits in (256, 521, 2048)
}
FULL: dict[str, list[Cell]] = {
    f"{title(case.key)} {case.operation}{how}": [(name.lower() + how, case) for name in INTERFACES]
    for case in full_device.CASES
    if case.bits in (768, 2048, 224)
    for how in (["", APART] if case == LIMITED else [""])
}
FULL |= {
    f"`openssl speed {option} rsa2048`": [
        (f"{name.lower()}, {option}", LIMITED) for name in INTERFACES
    ]
    for option in SPEED_OPTIONS
}
BOUNDS: dict[str, list[Cell]] = {
    server: [(server + bound, LIMITED) for bound in TLS_BOUNDS] for server in TLS_SERVERS
}

TABLES = {
    "alone": Table(["One caller", *INTERFACES], dict(ALONE)),
    "curves": Table(["Through the provider", "Make a key", "Derive", "Sign", "Verify"], ON_CURVES),
    "tls": Table(["TLS 1.3 server: certificate, group", "Handshakes a second"], IN_TLS),
    "full": Table(["Many callers", *INTERFACES], FULL, share),
    "bounds": Table(["RSA-2048 server", "The fabric allows", "Both cores allow"], BOUNDS, share),
}


def refresh(config: str, selection: str) -> int:
    """`selection` names tables. Where it names none, it means all."""
    names = selection.lower().replace(",", " ").split() or list(TABLES)
    if config != "default":
        raise BoardError("the page's tables are those of CONFIG=default")
    if unknown := [name for name in names if name not in TABLES]:
        raise BoardError(f"the page has no table {unknown[0]!r}; give {', '.join(TABLES)}")
    misses: list[str] = []
    with Board(config, full=True) as board:
        benchmark = Benchmark(board, record_of(config))
        for table in map(TABLES.__getitem__, names):
            chosen: dict[str, list[Case]] = {}
            for part, case in dict.fromkeys(table.cases()):
                chosen.setdefault(part, []).append(case)
            misses += benchmark.run_all(chosen)
            text, found = table.pattern.subn(table.markdown(benchmark), PAGE.read_text())
            if found != 1:
                raise BoardError(f"{PAGE} needs one table headed {table.headings[0]!r}")
            PAGE.write_text(text)
    return benchmark.conclude(list(dict.fromkeys(misses)))
