# SPDX-License-Identifier: MIT
"""The curve operations, against plain integers."""

from itertools import product
from random import Random

import pytest

from support import curve_families as cases
from support.curves import NAMES, P25519, named_curve, supersingular_curve, wei25519
from support.marks import quick_or_long

# The first's n is longer than its p.
QUICK_FAMILIES = [("secp160r1", family) for family in cases.FAMILIES] + [("p256", "points")]
SLOW = ["brainpoolP320r1", "brainpoolP384r1", "brainpoolP512r1"]


@pytest.mark.parametrize("name", quick_or_long(NAMES, NAMES.keys() - SLOW))
def test_each_operation_on_each_named_curve(device, name):
    device.check_curve_cases(cases.one_of_each(named_curve(name)))


def test_the_tables_of_the_slow_curves(device):
    device.check_curve_cases(cases.one_of_each(named_curve(name))[0] for name in SLOW)


@pytest.mark.parametrize(
    "pair", quick_or_long(product(NAMES, cases.FAMILIES), QUICK_FAMILIES), ids="-".join
)
def test_family(device, pair):
    name, family = pair
    device.check_curve_cases(cases.FAMILIES[family](named_curve(name)))


@pytest.mark.parametrize("family", quick_or_long(cases.FAMILIES, ["points", "signing"]))
@pytest.mark.parametrize("name", quick_or_long(NAMES, ["brainpoolP160r1"]))
def test_family_hardened(device, name, family):
    device.call("harden")
    device.check_curve_cases(cases.FAMILIES[family](named_curve(name)))


@pytest.mark.parametrize("family", quick_or_long(cases.FAMILIES, ["verifying"]))
def test_family_without_a_table(device, family):
    curve = named_curve("secp160r1")
    given = curve.with_generator(curve.multiply(2, curve.g))
    device.check_curve_cases(cases.FAMILIES[family](given))


def test_only_the_very_curve_gets_its_table(device):
    curve = named_curve("brainpoolP160r1")
    negated = curve.with_generator((curve.gx, curve.p - curve.gy))
    tabled, given = (device.check_curve_cases(cases.one_of_each(c)) for c in (curve, negated))
    assert [fast < slow for fast, slow in zip(tabled, given, strict=True)] == [1, 0, 1, 1]


@pytest.mark.parametrize("bits", quick_or_long(range(160, 522), [160, 163, 164, 170]))
def test_any_length(device, bits):
    device.check_curve_cases(cases.one_of_each(supersingular_curve(bits, 2 + bits % 7)))


def test_a_curve_with_a_cofactor(device):
    curve, rng = wei25519(), Random(0)
    candidates = (curve.point_from(rng.randrange(curve.p)) for _ in range(100))
    mixed = next(point for point in candidates if curve.multiply(4 * curve.n, point))
    small = [curve.multiply(factor * curve.n, mixed) for factor in (1, 2, 4)]
    jobs = [*cases.one_of_each(curve), cases.ecdh(curve, rng.randrange(curve.n), mixed)]
    jobs += [cases.multiply(curve, curve.n, point) for point in (mixed, curve.g)]
    jobs += [cases.multiply(curve, k, point) for point in small for k in (2, curve.n - 2)]
    device.check_curve_cases(jobs)


def test_hardened_mode_blinds_only_the_generator_of_a_curve_with_a_cofactor(device):
    public, derive, signature, check = cases.one_of_each(supersingular_curve(160, 2))
    device.call("harden")
    device.check_curve_cases([public, derive.refused("COFACTOR n"), signature, check])


def test_rfc_7748(device):
    def case(key, peer, expected):
        fields = {"scalar": bytes.fromhex(key), "x": bytes.fromhex(peer)}
        operation = "X25519" if peer else "X25519_PUBLIC_KEY"
        return cases.CurveCase(operation, None, fields, bytes.fromhex(expected))

    alice = "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a"
    alice_public = "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a"
    bob = "5dab087e624a8a4b79e17f8b83800ee66f3bb1292618b6fd1c2f8b27ff88e0eb"
    bob_public = "de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f"
    shared = "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742"
    nine = "09" + "00" * 31
    vectors = [
        case(
            "a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4",
            "e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c",
            "c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552",
        ),
        case(
            "4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d",
            "e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493",
            "95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957",
        ),
        case(nine, nine, "422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079"),
        case(alice, "", alice_public),
        case(bob, "", bob_public),
        case(alice, bob_public, shared),
        case(bob, alice_public, shared),
    ]
    # They vouch for the oracle too.
    assert all(cases.xdh(*v.fields.values()) == v for v in vectors if v.operation == "X25519")
    device.check_curve_cases(vectors)


@pytest.mark.long
def test_rfc_7748_iterated(device):
    key = peer = (9).to_bytes(32, "little")
    for _ in range(1000):
        job = cases.CurveCase("X25519", None, {"scalar": key, "x": peer}, b"")
        key, peer = device.ec_all([job])[0][0], key
    assert key.hex() == "684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51"


def test_x25519_on_awkward_points(device):
    """Points of small order, and a u that is not reduced or has its top bit set."""
    order_8 = 0xB8495F16056286FDB1329CEB8D09DA6AC49FF1FAE35616AEB8413B7C7AEBE0
    small = [0, 1, order_8, P25519 - 1, P25519, P25519 + 1, 2**255]
    others = [2, P25519 + 2, 2**255 - 1, 2**255 + 9, 2**256 - 1]
    key = Random(0).randbytes(32)
    jobs = [cases.xdh(key, u.to_bytes(32, "little")) for u in small + others]
    assert [job.expected == "INFINITY" for job in jobs] == [u in small for u in small + others]
    device.check_curve_cases(jobs)
