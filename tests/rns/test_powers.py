# SPDX-License-Identifier: MIT
"""Powers on the RNS unit, against Python's integers."""

from dataclasses import replace
from itertools import product
from math import gcd, prod
from random import Random

import pytest

from pl.rns.compare import PUBLISHED, product_cycles
from support.families import FAMILIES, Case, cases, random_modulus
from support.libzpka import BUILDS, ZpkaError
from support.primes import random_prime

from .unit import datapath_of


def family_for(design, family):
    """Cut to the unit's length. SBMM keeps the bases and exponents, and takes its own prime."""
    size = 1 << design.bits
    for case in cases(family, datapath_of(design)):
        modulus = design.curve.p if design.curve else case.modulus % size
        if gcd(modulus, design.a.product) == 1:
            base = case.base % size
            if design.curve and case.modulus - 1 <= case.base <= case.modulus + 1:
                base += modulus - case.modulus % size
            yield replace(case, base=base % size, exponent=case.exponent % size, modulus=modulus)


@pytest.mark.parametrize("step", [4, pytest.param(1, marks=pytest.mark.long)], ids=["some", "all"])
@pytest.mark.parametrize("family", FAMILIES)
def test_family(rns, family, step):
    chosen = list(family_for(rns.design, family))
    # Small families run whole, and `state` must.
    step = step if len(chosen) > 60 else 1
    rns.check_powers(chosen[::step])
    rns.check_powers(chosen[1 :: 3 * step], public=True)


def from_residues(base, choose):
    """The number below the base's product whose ξ are as `choose` says."""
    return sum(choose(m) * (base.product // m) for m in base.moduli) % base.product


def special_residue(rng, m):
    return rng.choice((0, 1, m - 1, m // 2, m // 2 + 1, 1 << m.bit_length() - 1))


def test_special_residues(montgomery):
    """Moduli with 1 or -1 in a channel, and numbers whose Montgomery forms have 0 or -1 there."""
    rng, design = Random(0), montgomery.design

    def special(residues):
        moduli = rng.sample(design.a.moduli + design.b.moduli, design.rowers - 1)
        whole = prod(moduli)
        return sum(
            rng.choice(residues) * pow(whole // m, -1, m) * (whole // m) for m in moduli
        ) % whole, whole

    chosen = []
    for _ in range(40):
        modulus, whole = special((1, -1))
        modulus += whole * (3 - modulus % 2)
        base = special((0, 1, -1))[0] * pow(design.a.product, -1, modulus)
        chosen.append(Case(base % modulus, rng.choice((1, 2, 3)), modulus))
    montgomery.check_powers([case for case in chosen if not case.modulus >> design.bits])


def test_special_pairs(sbmm):
    """K and R at the ends of their ranges. The small ones are where the paper's Compress fails."""
    ma, p = sbmm.design.a.product, sbmm.curve.p
    rng = Random(0)
    halves = [0, 1, -1, ma // 2, ma // 2 + 1, ma // 2 + (ma >> 7)]
    halves += [from_residues(sbmm.design.a, lambda m: special_residue(rng, m)) for _ in range(3)]
    chosen = [Case((k * ma + r) % p, 3, p) for k, r in product(halves, repeat=2)]
    sbmm.check_powers(chosen)
    sbmm.check_powers(chosen, public=True)


def test_chosen_results_of_sbmm(sbmm):
    """Where the sign that the last reduction looks at is about to change."""
    ma, p = sbmm.design.a.product, sbmm.curve.p
    results = [0, 1, 2, p - 1, p - 2, p // 2, p // 2 + 1, ma - 1, ma, ma + 1, p - ma]
    sbmm.check_powers([Case(pow(result, pow(3, -1, p - 1), p), 3, p) for result in results])


def test_full_length_on_random_primes(montgomery):
    rng, bits = Random(1), montgomery.design.bits
    moduli = [random_prime(rng, length) for length in (bits, bits - 1, bits // 2)]
    montgomery.check_powers([Case(rng.getrandbits(bits), p - 2, p) for p in moduli])


def test_cycles_depend_on_lengths_only(rns):
    rng, bits = Random(2), rns.design.bits
    moduli = [rns.curve.p] * 3 if rns.design.curve else [random_modulus(rng, bits) for _ in "abc"]
    values = [bytes(bits // 8), b"\xff" * (bits // 8), rng.randbytes(bits // 8)]
    jobs = zip(values, values[1:] + values[:1], moduli, strict=True)
    assert len({rns.power(base, exponent[:8], p).cycles for base, exponent, p in jobs}) == 1


def test_a_product_is_within_15_percent_of_the_papers(rns):
    cycles = product_cycles(rns.design, BUILDS[rns.design.name])
    assert cycles == pytest.approx(PUBLISHED[rns.design.name][0], rel=0.15)


def refusal(call, *operands, **options):
    with pytest.raises(ZpkaError) as caught:
        call(*operands, **options)
    return caught.value.verdict


def test_a_multiple_of_a_prime_of_base_a_is_refused(montgomery):
    a, b = montgomery.design.a.moduli, montgomery.design.b.moduli
    for modulus in (*a, 3 * a[0], a[1] * a[2] * a[-1], a[3] ** 2):
        assert refusal(montgomery.power, 2, 3, modulus) == "RNS_MODULUS modulus"
    montgomery.check_powers([Case(m - 2, 77, m * b[0]) for m in b])
    assert montgomery.counters().resets == 0


def test_sbmm_refuses_every_other_modulus(sbmm):
    for modulus in (3, sbmm.curve.p - 2, sbmm.curve.p ^ 1 << 100):
        assert refusal(sbmm.power, 2, 3, modulus) == "RNS_MODULUS modulus"


@pytest.mark.parametrize("operand", ["base", "exponent", "modulus"])
def test_one_bit_past_the_limit_is_refused(rns, operand):
    operands = {"base": 2, "exponent": 3, "modulus": rns.curve.p}
    operands[operand] = 1 << rns.design.bits | 1
    assert refusal(rns.power, *operands.values()) == f"TOO_LONG {operand}"


def test_bad_moduli_are_refused(rns):
    verdicts = [refusal(rns.power, 2, 3, modulus) for modulus in (0, 1, rns.curve.p + 1)]
    assert verdicts == ["SMALL_MODULUS modulus"] * 2 + ["EVEN_MODULUS modulus"]


def test_only_jobs_that_ask_for_the_unit_get_it(rns):
    assert refusal(rns.modexp, 2, 3, rns.curve.p) == "UNSUPPORTED"
