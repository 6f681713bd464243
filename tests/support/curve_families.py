# SPDX-License-Identifier: MIT
"""Seeded curve jobs, aimed at the inputs on which formulas and range checks go wrong."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from random import Random

from .curves import Curve, Point, byte_length, x25519


@dataclass(frozen=True)
class CurveCase:
    operation: str  # an enum zpka_ec_operation, without ZPKA_
    curve: Curve | None
    fields: Mapping[str, int | bytes]
    expected: bytes | str  # the output, or a status and then any operand that it blames

    def refused(self, expected: str, **fields: int | bytes) -> "CurveCase":
        return replace(self, fields={**self.fields, **fields}, expected=expected)


def pair(values: tuple[int, int], like: int) -> bytes:
    return b"".join(value.to_bytes(byte_length(like)) for value in values)


def multiply(curve: Curve, k: int, point: tuple[int, int]) -> CurveCase:
    product = curve.multiply(k, point)
    fields = {"scalar": k, "x": point[0], "y": point[1]}
    return CurveCase(
        "EC_MULTIPLY", curve, fields, pair(product, curve.p) if product else "INFINITY"
    )


def public_key(curve: Curve, key: int) -> CurveCase:
    return replace(multiply(curve, key, curve.g), operation="EC_PUBLIC_KEY", fields={"scalar": key})


def ecdh(curve: Curve, key: int, peer: tuple[int, int]) -> CurveCase:
    case = multiply(curve, key, peer)
    x = case.expected if case.expected == "INFINITY" else case.expected[: byte_length(curve.p)]
    return replace(case, operation="ECDH", expected=x)


def sign(curve: Curve, key: int, digest: bytes, nonce: int) -> CurveCase:
    signature = curve.sign(key, digest, nonce)
    expected = pair(signature, curve.n) if all(signature) else "BAD_NONCE"
    return CurveCase(
        "ECDSA_SIGN", curve, {"scalar": key, "digest": digest, "nonce": nonce}, expected
    )


def verify(curve: Curve, public: Point, digest: bytes, r: int, s: int) -> CurveCase:
    fields = {"x": public[0], "y": public[1], "digest": digest, "r": r, "s": s}
    valid = curve.verifies(public, digest, r, s)
    return CurveCase("ECDSA_VERIFY", curve, fields, b"" if valid else "BAD_SIGNATURE")


def verify_own(curve: Curve, key: int, digest: bytes, nonce: int) -> CurveCase:
    return verify(curve, curve.multiply(key, curve.g), digest, *curve.sign(key, digest, nonce))


def xdh(key: bytes, peer: bytes) -> CurveCase:
    secret = x25519(key, peer)
    return CurveCase(
        "X25519", None, {"scalar": key, "x": peer}, secret if any(secret) else "INFINITY"
    )


def one_of_each(curve: Curve) -> list[CurveCase]:
    rng = Random(curve.name)
    key, nonce, digest = rng.randrange(1, curve.n), rng.randrange(1, curve.n), rng.randbytes(32)
    return [
        public_key(curve, key),
        ecdh(curve, key, curve.multiply(nonce, curve.g)),
        sign(curve, key, digest, nonce),
        verify_own(curve, key, digest, nonce),
    ]


def awkward_keys(curve: Curve) -> list[int]:
    """Near 0, n / 2 and n a ladder or a comb meets P + P, P - P and infinity."""
    n, top = curve.n, 1 << (curve.n.bit_length() - 1)
    spacing = 1 << (n.bit_length() // 8 + 1)
    keys = [1, 2, 3, n // 2, n // 2 + 1, n - 3, n - 2, n - 1, top, top - 1]
    return [*keys, spacing**4, n - spacing**3]


def scalars(curve: Curve) -> Iterator[CurveCase]:
    point = curve.multiply(Random(curve.name).randrange(curve.n), curve.g)
    for key in awkward_keys(curve):
        yield public_key(curve, key)
        yield multiply(curve, key, point)
    for k in (0, curve.n, curve.n + 1, (1 << curve.n.bit_length()) - 1):
        yield multiply(curve, k, point)


def points(curve: Curve) -> Iterator[CurveCase]:
    """Extreme coordinates, going in and coming out. x = 0 is among them if the curve has it."""
    k = Random(curve.name).randrange(1, curve.n)
    for point in (curve.point_from(0), curve.point_from(curve.p - 1, -1)):
        yield multiply(curve, k, point)
        yield multiply(curve, 1, point)
        yield multiply(curve, 2, point)
        yield ecdh(curve, k, curve.multiply(pow(k, -1, curve.n), point) or point)


def signing(curve: Curve) -> Iterator[CurveCase]:
    rng, n = Random(curve.name), curve.n
    key, nonce = rng.randrange(1, n), rng.randrange(1, n)
    for digest in (b"\0", b"\xff" * 100, curve.digest_of(n), rng.randbytes(20), rng.randbytes(64)):
        yield sign(curve, key, digest, nonce)
    for extreme in (1, n - 1):
        yield sign(curve, extreme, rng.randbytes(32), extreme)
    r, _ = curve.sign(key, b"\0", nonce)
    for s in (0, 1, n - 1):
        yield sign(curve, key, curve.digest_of((s * nonce - r * key) % n), nonce)
    if (origin := curve.lift(0)) and curve.multiply(n, origin) is None:
        yield sign(curve.with_generator(origin), key, rng.randbytes(32), 1)  # r = 0


def verify_at(curve: Curve, point: tuple[int, int], r: int) -> CurveCase:
    """With the key for which verification arrives at the point."""
    rng = Random(r)
    s, z = rng.randrange(1, curve.n), rng.randrange(curve.n)
    total = curve.add(curve.multiply(s, point), curve.multiply(curve.n - z, curve.g))
    return verify(curve, curve.multiply(pow(r, -1, curve.n), total), curve.digest_of(z), r, s)


def verifying(curve: Curve) -> Iterator[CurveCase]:
    rng, n = Random(curve.name), curve.n
    key, nonce, digest = rng.randrange(1, n), rng.randrange(1, n), rng.randbytes(32)
    public, (r, s) = curve.multiply(key, curve.g), curve.sign(key, digest, nonce)
    for signature in ((r, n - s), (r ^ 1, s), (r, s ^ 1), (s, r)):
        yield verify(curve, public, digest, *signature)
    yield verify(curve, public, bytes([digest[0] ^ 1]) + digest[1:], r, s)
    yield verify(curve, (public[0], curve.p - public[1]), digest, r, s)
    # The generator's multiple is infinity; equals the key's; is its negative.
    yield verify_own(curve, key, b"\0", nonce)
    yield verify_own(curve, key, curve.digest_of(r * key % n), nonce)
    yield verify(curve, public, curve.digest_of(-r * key % n), r, s)
    for extreme in (1, n - 1):
        yield verify_own(curve, extreme, b"\xff" * 66, extreme)
    # x is compared modulo n, and not modulo p.
    high, low = curve.point_from(curve.p - 1, -1), curve.point_from(1)
    yield verify_at(curve, high, high[0] % n)
    yield verify_at(curve, low, (low[0] + curve.p) % n)


def invalid_points(curve: Curve) -> Iterator[CurveCase]:
    _, derive, signature, check = one_of_each(curve)
    twisted = next(x for x in range(curve.p) if curve.lift(x) is None)
    for case in (derive, check):
        yield case.refused("NOT_ON_CURVE", y=case.fields["y"] ^ 1)
        yield case.refused("NOT_ON_CURVE", x=twisted)
        yield case.refused("NOT_ON_CURVE", x=0, y=0 if curve.b else 1)
    yield replace(signature, curve=curve.with_generator((twisted, 1)), expected="BAD_CURVE")


def out_of_range(curve: Curve) -> Iterator[CurveCase]:
    """The driver refuses these, so they cost no simulation."""
    public, derive, signature, check = one_of_each(curve)
    product = multiply(curve, 1, curve.g)
    for case in (product, derive, check):
        for name in "xy":
            for value in (curve.p, case.fields[name] + curve.p, 1 << 600):
                yield case.refused(f"COORDINATE_RANGE {name}", **{name: value})
    for value in (0, curve.n, curve.n + 1, 1 << 600):
        for case in (public, derive, signature):
            yield case.refused("SCALAR_RANGE scalar", scalar=value)
        yield signature.refused("SCALAR_RANGE nonce", nonce=value)
    for name in "rs":
        for value in (0, curve.n, check.fields[name] + curve.n):
            yield check.refused(f"BAD_SIGNATURE {name}", **{name: value})
    yield product.refused("SCALAR_RANGE scalar", scalar=1 << curve.n.bit_length())
    for case in (product, public, derive, signature, check):
        for name in case.fields:
            yield case.refused(f"MISSING_OPERAND {name}", **{name: b""})


FAMILIES = {
    family.__name__: family for family in (scalars, points, signing, verifying, invalid_points)
}
