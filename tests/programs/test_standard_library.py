# SPDX-License-Identifier: MIT
"""What users' programs compute, against Python's integers."""

import re
from itertools import pairwise

import pytest

from support.primes import random_prime
from support.tool import zpka as tool

from . import source

# Where the limbs of a modulus, the limbs of a frame and the passes of a product each grow by one.
MODULUS_BITS = [2, 3, 8, 18, 19, 33, 34, 35, 52, 53, 68, 69, 163, 164, 216, 379, 380, 521]


def odd(rng, bits):
    return rng.getrandbits(bits) | 1 << bits - 1 | 1


ARITHMETIC = source(
    "input m, a, b, e\noutput f: m, g: m, half: m, secret: m, public: m, same: 1\nnumber x, y, z",
    """use_modulus(m)
    read(x, a)
    read(y, b)
    z = 3 * x * x - (x - y) * (x + y) - 64 * one
    write(f, z)
    schedule for 256
        let square = z * z
        z = -square - square * y + 7 * z
    end
    write(g, z)
    divide_by_two(z, z)
    z = z - x - x + 2 * x
    write(half, z)
    power(z, x, e)
    write(secret, z)
    public_power(z, y, e)
    write(public, z)
    compare(x, y)
    if zero_result
        write(same, one)
    end""",
)


def expected(m, a, b, e):
    f = (3 * a * a - (a - b) * (a + b) - 64) % m
    g = (-f * f - f * f * b + 7 * f) % m
    powers = {"secret": pow(a, e, m), "public": pow(b, e, m)}
    return {"f": f, "g": g, "half": g * pow(2, -1, m) % m, **powers, "same": (a - b) % m == 0}


@pytest.mark.parametrize("bits", MODULUS_BITS)
def test_arithmetic(zpka, rng, bits):
    m, ones, sparse = odd(rng, bits), 2**bits - 1, 2 ** (bits - 1) + 1
    runs = [
        {"m": m, "a": rng.getrandbits(3 * bits), "b": rng.randrange(m), "e": rng.getrandbits(8)},
        {"m": ones, "a": ones - 1, "b": 2 * ones - 1, "e": 255},
        {"m": sparse, "a": 0, "b": sparse - 1, "e": 0},
    ]
    results = zpka.Program(ARITHMETIC).run_many(run | {"e": bytes([run["e"]])} for run in runs)
    assert results == [expected(**run) for run in runs]


def test_cycles_do_not_show_the_inputs(zpka, rng, cycles_of):
    body = """use_modulus(m)
        read(x, a)
        power(x, x, e)
        invert(y, x)
        divide_by_two(y, y)
        scan_bit(e, 3)
        x = select(x, y)
        compare(x, y)
        write(r, x)"""
    program = zpka.Program(source("input m, a, e\noutput r: m\nnumber x, y", body))
    secrets = [bytes(8), b"\xff" * 8, rng.randbytes(8)]
    assert len({cycles_of(program, m=odd(rng, 64), a=s, e=s)[1] for s in secrets}) == 1


@pytest.mark.parametrize("p", [3, 5, 2**31 - 1, 2**34 - 41, 2**34 + 25, 2**127 - 1])
def test_invert_leaves_the_integer_that_the_modulus_came_from(zpka, rng, p):
    body = "use_modulus(p)\nread(x, a)\nwrite(p, x)\ninvert(x, x)\nwrite(r, x)\n"
    body += "read(x, p)\nwrite(kept, x)"
    program = zpka.Program(source("input p, a\noutput r: p, kept: p\nnumber x", body))
    a = rng.randrange(1, p)
    assert program.run(p=p, a=a) == {"r": pow(a, -1, p), "kept": a}
    assert program.run(p=p, a=p) == {"r": 0, "kept": 0}


def test_plain_arithmetic_and_a_shorter_value_over_a_longer(zpka, rng):
    body = """use_room_of(unused)
        read(x, a)
        x = x * x
        write(square, x)
        write(rest, x)
        use_modulus(m)
        read(x, rest)
        write(rest, x)"""
    declarations = "input a, m\noutput square: 2 * a, rest: 2 * a, unused: a + a\nnumber x"
    program = zpka.Program(source(declarations, body))
    for a in (2**256 - 1, rng.getrandbits(1000)):
        assert program.run(a=a, m=1001) == {"square": a * a, "rest": a * a % 1001, "unused": 0}


@pytest.mark.parametrize("bits", [1, 7, 33, 34, 35, 136, 137])
def test_a_value_that_outgrows_its_output_is_an_error(zpka, bits):
    body = "use_modulus(m)\nread(x, a)\nwrite(r, x)"
    program = zpka.Program(source(f"input m, a\noutput r: {bits}\nnumber x", body))
    assert program.run(m=2**200 - 1, a=2**bits - 1) == {"r": 2**bits - 1}
    for a in (2**bits, 2**199):
        with pytest.raises(zpka.InputError, match="longer than its output"):
            program.run(m=2**200 - 1, a=a)


def test_bits_and_lengths(zpka, rng):
    body = """use_room_of(peeked)
        x = zero
        y = zero
        get_length(i, a)
        i += 40
        while i >= 0
            i -= 1
            x = 2 * x
            peek_bit(bit, a, i)
            if bit != 0
                x = x + one
            end
            y = 2 * y
            z = y + one
            scan_bit(a, i)
            y = select(z, y)
        end
        write(peeked, x)
        write(scanned, y)"""
    declarations = "input a, after\noutput peeked: a + 2, scanned: a + 2\n"
    program = zpka.Program(source(declarations + "number x, y, z\nscalar i, bit", body))
    for a in (b"\xff" * 17, rng.randbytes(9)):
        twice = 2 * int.from_bytes(a)
        assert program.run(a=a, after=2**64 - 1) == {"peeked": twice, "scanned": twice}


def with_numbers(count):
    """Each number gets a value of its own, and all are summed."""
    names = [f"x{i}" for i in range(count)]
    steps = [f"{b} = {a} + x0" for a, b in pairwise(names)]
    sums = [f"x0 = x0 + {name}" for name in names[1:]]
    body = "\n".join(["use_modulus(m)", "read(x0, a)", *steps, *sums, "write(r, x0)"])
    return source(f"input m, a\noutput r: m\nnumber unused, {', '.join(names)}", body)


@pytest.mark.parametrize(("count", "limit"), [(8, 4302), (9, 2126), (24, 2126), (25, 1038)])
def test_the_longest_modulus_works_and_a_longer_is_refused(zpka, rng, count, limit):
    program = zpka.Program(with_numbers(count))
    assert program.max_modulus_bits == limit
    m, a = odd(rng, limit), rng.getrandbits(limit)
    assert program.run(m=m, a=a) == {"r": a * count * (count + 1) // 2 % m}
    with pytest.raises(zpka.InputError, match=f"too long for the count.*limit is {limit} bits"):
        program.run(m=2 * m + 1, a=a)


@pytest.mark.parametrize("m", [0, 1, 2, 2**70])
def test_a_bad_modulus_is_named(zpka, m):
    with pytest.raises(zpka.InputError, match="modulus is even or below 3"):
        zpka.Program(with_numbers(1)).run(m=m, a=1)


@pytest.mark.parametrize(
    "call", ["read(x, a)", "write(a, x)", "power(x, x, a)", "invert(x, x)", "compare(x, x)"]
)
def test_a_missing_modulus_is_named(zpka, call):
    with pytest.raises(zpka.InputError, match="has chosen none"):
        zpka.Program(source("input a\nnumber x", call)).run(a=1)


def test_a_programs_names_and_the_librarys_stay_apart(zpka):
    declarations = """input modulus, operand
        output first: modulus
        number acc, base
        scalar bits
        macro enter(z)
            z = z + one
        end"""
    body = "bits = 2\nuse_modulus(modulus)\nread(base, operand)\npower(acc, base, operand)\n"
    body += "repeat bits\nenter(acc)\nend\nacc = acc + base\nwrite(first, acc)"
    program = zpka.Program(source(declarations, body))
    assert program.run(modulus=1009, operand=5) == {"first": (5**5 + 2 + 5) % 1009}


def test_the_longest_inputs(zpka, rng):
    body = "use_modulus(m)\nx = zero\n" + "".join(f"read(y, {n})\nx = x + y\n" for n in "abc")
    program = zpka.Program(
        source("input a, b, c, m\noutput r: m\nnumber x, y", body + "write(r, x)")
    )
    m = random_prime(rng, 256)
    values = {name: rng.getrandbits(16384) for name in "abc"}
    assert program.run(m=m, **values) == {"r": sum(values.values()) % m}


def test_the_most_outputs(zpka):
    names = [f"r{i}" for i in range(16)]
    body = "use_modulus(m)\nx = one\n" + "".join(f"x = 3 * x\nwrite({n}, x)\n" for n in names)
    declarations = "input m\nnumber x\noutput " + ", ".join(f"{n}: 952" for n in names)
    results = zpka.Program(source(declarations, body)).run(m=65537)
    assert list(results.items()) == [(n, 3 ** (i + 1) % 65537) for i, n in enumerate(names)]


@pytest.mark.parametrize("end", [1024, 1025, 2048, 2049])
def test_the_last_limb_of_a_lane_and_of_a_pair(zpka, tmp_path, end):
    def text(limbs):
        pads = ", ".join(f"pad{i}: {34 * ((limbs + i) // 4)}" for i in range(4))
        body = "use_modulus(m)\nx = -one\nwrite(final, x)\nread(x, final)\nwrite(r, x)"
        return source(f"input m\noutput r: m\ninteger {pads}, final: 34\nnumber x", body)

    (tmp_path / "p.zp").write_text(text(4))
    used, room = re.search(r"(\d+) of (\d+)", tool("asm", tmp_path / "p.zp").stdout).groups()
    # After the words come a limb for m, four for r, the pads, and one for `final`.
    program = zpka.Program(text(end - (1024 - int(room) + int(used)) - 6))
    if end <= 2048:
        assert program.run(m=b"\xff" * 4) == {"r": 2**32 - 2}
    else:
        with pytest.raises(zpka.InputError, match="no room"):
            program.run(m=b"\xff" * 4)
