# SPDX-License-Identifier: MIT
"""The curve programs where they can be tried whole: on tiny curves, with every point and scalar.

tests/library covers the standard curves.
"""

from random import Random

import pytest
from curve_jobs import INFINITY, Curve, points, split_pair, table, xdh, xdh_operands

# Prime orders, one above p and one below it.
ABOVE = Curve("n above p", p=59, a=1, b=13, gx=1, gy=29, n=67)
BELOW = Curve("n below p", p=107, a=1, b=44, gx=0, gy=30, n=97)


def multiply(device, curve, operands):
    ending = device.job("EC_MULTIPLY", operands, bits=curve.pair_bits)
    assert ending.outcome in ("OK", "DEGENERATE")
    return split_pair(ending.result, curve.p) if ending.outcome == "OK" else INFINITY, ending.cycles


@pytest.mark.parametrize(("a", "b"), [(10, 0), (0, 1)], ids=["b=0", "a=0"])
def test_the_ladder_has_no_exceptions(device, a, b):
    """These curves have points of order 2 and 3, and points with x = 0."""
    curve, rng, cycles = Curve("tiny", 11, a, b, gx=0, gy=0, n=7), Random(1), set()
    for point in points(11, a, b):
        for k in range(8):
            result, time = multiply(device, curve, curve.multiply_operands(k, point, rng))
            assert result == curve.multiply(k, point), (k, point)
            cycles |= {time} if result else set()
    assert len(cycles) == 1


@pytest.mark.parametrize("blind", [False, True], ids=["plain", "blinded"])
def test_the_comb_has_no_exceptions(device, blind):
    curve, rng, cycles = ABOVE, Random(1), set()
    for k in range(curve.n + 3):
        operands = curve.multiply_operands(k, curve.g, rng, blind) + table(curve)
        result, time = multiply(device, curve, operands)
        assert result == curve.multiply(k, curve.g), k
        cycles |= {time} if result else set()
    assert len(cycles) == 1


@pytest.mark.parametrize("curve", [ABOVE, BELOW], ids=["n>p", "n<p"])
def test_signatures(device, curve):
    """So small an order often makes r or s zero, x exceed n, and the two parts of a sum meet."""
    rng, outcomes = Random(1), set()
    for k in range(1, curve.n, 2):
        d, z, extra = rng.randrange(1, curve.n), rng.getrandbits(7), rng.choice([[], table(curve)])
        r, s = curve.signature(k, d, z)
        operands = curve.sign_operands(k, d, z, rng, blind=k % 3 == 0) + extra
        ending = device.job("ECDSA_SIGN", operands, bits=curve.pair_bits)
        expected = ("OK", (r, s)) if r and s else ("DEGENERATE", (0, 0))
        assert (ending.outcome, split_pair(ending.result, curve.n)) == expected

        r, s, z = r or 1, s or 1, rng.choice([z, z, z ^ 1, -r * d % curve.n])
        total = curve.multiply((z + r * d) * pow(s, -1, curve.n) % curve.n, curve.g)
        operands = curve.verify_operands(r, s, z, curve.multiply(d, curve.g), rng) + extra
        ending = device.job("ECDSA_VERIFY", operands, bits=64)
        valid = total is not INFINITY and total[0] % curve.n == r
        assert (ending.outcome, ending.result) == ("OK" if valid else "BAD_SIGNATURE", 0)
        outcomes.add(ending.outcome)
    assert len(outcomes) == 2


def test_a_point_off_the_curve_is_refused(device):
    curve, rng, stranger = ABOVE, Random(1), (ABOVE.g[0], ABOVE.g[1] + 2)
    for program, operands in [
        ("EC_MULTIPLY", curve.multiply_operands(5, stranger, rng)),
        ("ECDSA_VERIFY", curve.verify_operands(1, 2, 3, stranger, rng)),
    ]:
        assert device.job(program, operands).outcome == "BAD_POINT"


def test_a_wrong_table_releases_nothing(device):
    wrong = [(value ^ 2, bits) for value, bits in table(ABOVE)]
    for program, operands in [
        ("EC_MULTIPLY", ABOVE.multiply_operands(5, ABOVE.g, Random(1))),
        ("ECDSA_SIGN", ABOVE.sign_operands(5, 6, 7, Random(1))),
    ]:
        assert device.job(program, operands + wrong).outcome == "CHECK_FAILED"
        assert device.job(program, operands + table(ABOVE)[:3]).outcome == "BAD_JOB"


def test_xdh_on_a_curve_and_its_twist(device):
    p, a24, rng = 29, 1, Random(1)
    for u in range(32):
        for k in (rng.randrange(32), 1):
            ending = device.job("XDH", xdh_operands(p, a24, u, k, rng))
            expected = xdh(p, a24, u, k)
            assert (ending.outcome, ending.result) == ("OK" if expected else "DEGENERATE", expected)
