# SPDX-License-Identifier: MIT
"""Checks public curve vectors through libzpka, on the simulated RTL.

After `make host`: PYTHONPATH=tests python3 -m library.check_curve_vectors FILE...
A FILE is NIST CAVP's SigGenComponent.txt, or BoringSSL's ec_scalar_base_mult_tests.txt. Each takes
some minutes.
"""

import argparse
import re
import sys
from collections.abc import Iterator
from itertools import groupby

from support.curve_families import CurveCase, pair
from support.curves import NAMES, Curve, named_curve
from support.libzpka import Device

PRIME_CURVES = {nist: name for name, nist in NAMES.items()}


def signature_cases(curve: Curve, fields: dict[str, str]) -> Iterator[CurveCase]:
    key, nonce, x, y, r, s = (int(fields[name], 16) for name in ("d", "k", "Qx", "Qy", "R", "S"))
    digest = bytes.fromhex(fields["Msg"])
    secrets = {"scalar": key, "nonce": nonce, "digest": digest}
    yield CurveCase("ECDSA_SIGN", curve, secrets, pair((r, s), curve.n))
    yield CurveCase("ECDSA_VERIFY", curve, {"x": x, "y": y, "digest": digest, "r": r, "s": s}, b"")


def multiple_cases(curve: Curve, fields: dict[str, str]) -> Iterator[CurveCase]:
    """By the ladder, and by the table. The file gives infinity as (0, 0)."""
    k, x, y = (int(fields[name], 16) for name in "NXY")
    expected = pair((x, y), curve.p) if x or y else "INFINITY"
    yield CurveCase("EC_MULTIPLY", curve, {"scalar": k, "x": curve.gx, "y": curve.gy}, expected)
    yield CurveCase("EC_PUBLIC_KEY", curve, {"scalar": k}, expected if k else "SCALAR_RANGE scalar")


def read_cases(text: str) -> Iterator[CurveCase]:
    """Skips the binary curves."""
    fields = {"Curve": ""}
    for line in text.splitlines():
        name, _, value = (part.strip() for part in line.partition("="))
        fields[name] = value
        if section := re.match(r"\[(.*?),", name):
            fields["Curve"] = section[1]
        if name in ("S", "Y") and fields["Curve"] in PRIME_CURVES:
            make_cases = signature_cases if name == "S" else multiple_cases
            yield from make_cases(named_curve(PRIME_CURVES[fields["Curve"]]), fields)


def check(device: Device, cases: list[CurveCase]) -> int:
    """Returns how many failed."""
    outcomes = zip(cases, device.ec_all(cases), strict=True)
    wrong = [f"{case} gave {got!r}" for case, (got, _) in outcomes if got != case.expected]
    print(*wrong, f"{cases[0].curve.name}: {len(wrong)} of {len(cases)} jobs failed", sep="\n")
    sys.stdout.flush()
    return len(wrong)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=argparse.FileType(encoding="utf-8-sig"))
    cases = []
    for file in parser.parse_args().files:
        try:
            found = list(read_cases(file.read()))
        except (KeyError, ValueError) as error:
            parser.error(f"{file.name}: a field is missing or malformed: {error}")
        cases += found or parser.error(f"{file.name} has no vector on a prime curve")
    with Device() as device:
        failed = sum(check(device, list(group)) for _, group in groupby(cases, lambda c: c.curve))
    print(f"{len(cases) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
