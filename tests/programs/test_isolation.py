# SPDX-License-Identifier: MIT
"""What a program cannot do, through the driver's core on the RTL."""

import pytest

from support.families import random_case
from support.keys import rsa_key

from . import FOREVER, source

LANES, LIMB = 4, 34
DEADLINE = 30_000
# The simulator looks at the clock every 2,000 cycles, and then may load other lanes first.
LATENESS = 6_000

# Integers that make a job take a pair of lanes.
PAIR = "integer pad: 16384, more_pad: 16384\n"

# The spy rejects if it sees a bit that is not its own. Only raw instructions reach so far.
SEEN = "if nonzero_result\nreject()\nend"
NUMBERS, SCALARS = [f"n{i}" for i in range(8)], [f"s{i}" for i in range(20)]


def each(names, *lines):
    return "\n".join(line.format(name) for name in names for line in lines)


SPY_BODY = f"""
    limbs = 256
    size(limbs, 1)
    {each(NUMBERS, "zero = {}", SEEN)}
    i = 0
    repeat 8
        set_index(i)
        zero = table
        {SEEN}
        i += 1
    end

    # These are 0 if the modulus and the inverses are.
    zero = sub_mod(zero, zero)
    {SEEN}
    n0 = power_of_two(0)
    n1 = mont(n0, n0)
    zero = n1
    {SEEN}
    n1 = mont_second(n0, n0)
    zero = n1
    {SEEN}
    {each(SCALARS, "if {} != 0", "reject()", "end")}

    # All 2,048 limbs but its own words, which lie from limb 64 on in either half's addresses.
    i = fetch(LastOwnLimb)
    repeat 2
        i += 1
        top = top + 1023
        while i <= top
            zero = load(i, top)
            {SEEN}
            i += 256
        end
        top += 1
        i = fetch(LastOwnLimb)
        i += top
    end
"""
SPY_NAMES = f"""const LastOwnLimb = 67
number {", ".join(NUMBERS)}
scalar limbs, i, top, {", ".join(SCALARS)}
"""


def spy(zpka, padding="", plant=""):
    return zpka.Program(source(padding + SPY_NAMES, plant + SPY_BODY))


@pytest.mark.parametrize(
    "plant",
    [
        "n7 = power_of_two(100)",
        "set_index(7)\ntable = power_of_two(0)",
        "modulus = power_of_two(9)",
        "inverse = power_of_two(24)",
        "s19 = 1",
        "n0 = power_of_two(3)\ni = 1023\nstore(n0, i, i)\nn0 = zero",
    ],
)
def test_the_spy_sees_what_it_plants(zpka, plant):
    with pytest.raises(zpka.RejectedError):
        spy(zpka, plant=f"limbs = 4\nsize(limbs, 1)\n{plant}\n").run()


# Fills all that a program can write with ones, and then spins.
LITTER = f"""
    limbs = 256
    size(limbs, 1)
    n0 = power_of_two(0)
    n0 = sub(zero, n0)
    {each([*NUMBERS, "modulus", "inverse"], "{} = n0")}
    {each(SCALARS, "{} = 1023")}
    top = s0 + s0
    top += 1
    repeat 8
        set_index(s1)
        s1 += 1
        table = n0
        store(n0, i, top)
        i += 256
    end
    while s0 != 0
        n1 = mont(n0, n0)
    end
"""


def litter(zpka, padding="", max_cycles=DEADLINE):
    return zpka.Program(source(padding + SPY_NAMES, LITTER), max_cycles=max_cycles)


def overrun(zpka, program, count):
    for pending in [program.submit() for _ in range(count)]:
        with pytest.raises(zpka.OverrunError):
            pending.result()


@pytest.mark.parametrize("spys_padding", ["", PAIR], ids=["alone", "pair"])
def test_nothing_is_left_of_earlier_jobs(zpka, device, rng, spys_padding):
    key = rsa_key(256)
    for earlier in (
        lambda: device.modexp_all([random_case(rng, 256, 64) for _ in range(LANES)]),
        lambda: device.rsa_private(key.fields(), 5),
        lambda: overrun(zpka, litter(zpka), LANES),
        lambda: overrun(zpka, litter(zpka, PAIR), LANES // 2),
    ):
        earlier()
        assert spy(zpka, spys_padding).run_many([{}] * LANES) == [{}] * LANES


def test_an_earlier_programs_code_is_gone(zpka):
    """A jump into the middle of it would end in `reject`."""
    filler = "if i == 0\nstop()\nend\n" + "i = 1\n" * 600 + "reject()"
    zpka.Program(source("scalar i", filler)).run_many([{}] * LANES)
    with pytest.raises(zpka.InputError, match="has chosen none"):
        raw_program(zpka, [8 << 28 | 500 << 17]).run()


def test_a_neighbour_is_out_of_reach(zpka, device, rng, start):
    """Three lanes write ones to every address, while the fourth spies and then exponentiates."""
    neighbours = [start(litter(zpka, max_cycles=10**7)) for _ in range(LANES - 1)]
    assert spy(zpka).run() == {}
    case = random_case(rng, 128, 16)
    assert device.modexp_all([case])[0].output == case.expected()
    assert not any(pending.done() for pending in neighbours)


def raw_program(zpka, words, padding="", max_cycles=DEADLINE):
    """Any words at all, after a jump over the header."""
    start = 4 + 4 * padding.count(":")
    words = [8 << 28 | 64 + start << 17, *[0] * (start - 1), *words]
    text = f"assembled 1\n{padding}words {len(words)}\n" + "".join(f"{w:09x}\n" for w in words)
    return zpka.Program(text, max_cycles=max_cycles)


def random_word(rng):
    """Mostly instructions that go on, on few scalars, with jumps and addresses anywhere."""
    opcode = rng.choice([1, 3, 14, 14, *range(14, 32)] * 9 + [*range(64)])
    d = rng.choice([rng.randrange(8), rng.randrange(64), rng.randrange(2048)])
    b = rng.choice([rng.randrange(8), rng.randrange(2048)])
    return opcode << 28 | d << 17 | rng.randrange(8) << 11 | b


@pytest.mark.parametrize("rounds", [10, pytest.param(150, marks=pytest.mark.long)])
def test_random_code_leaves_the_lanes_and_their_programs_whole(zpka, device, rng, rounds):
    before, endings, key = device.counters(), set(), rsa_key(256)
    for round_ in range(rounds):
        padding = PAIR * (round_ % 3 == 0)
        texts = [[random_word(rng) for _ in range(900)] for _ in range(LANES)]
        for pending in [raw_program(zpka, words, padding, 10_000).submit() for words in texts]:
            try:
                pending.result()
            except zpka.Error as error:
                endings.add(str(error))
        cases = [random_case(rng, 64, 8) for _ in range(LANES)]
        assert [r.output for r in device.modexp_all(cases)] == [c.expected() for c in cases]
    assert len(endings) > 1 and any("deadline" in ending for ending in endings)
    assert spy(zpka).run_many([{}] * LANES) == [{}] * LANES
    assert device.rsa_private(key.fields(), 5).value == pow(5, key.d, key.n)
    device.call("selftest")
    assert (device.counters().resets, device.info().offline_units) == (before.resets, 0)


def collect_overrun(device):
    completion = device.collect()
    assert device.library.zpka_strerror(completion.status).endswith(b"at its deadline")
    return completion.cycles


@pytest.fixture
def hog(zpka, device):
    """hog(count, padding): queues endless programs on `device`."""

    def submit(count, padding=""):
        job = zpka.Program(padding + FOREVER, max_cycles=DEADLINE)._job({})
        for _ in range(count):
            device.call("submit_run", *job.arguments, job.result, None)

    return submit


@pytest.mark.parametrize("padding", ["", PAIR], ids=["alone", "pair"])
def test_a_program_is_stopped_at_its_deadline(device, hog, padding):
    before = device.counters()
    # The second round starts while its lanes are still being wiped.
    hog(2 * LANES, padding)
    for _ in range(2 * LANES):
        assert DEADLINE <= collect_overrun(device) < DEADLINE + LATENESS
    after = device.counters()
    assert (after.failures - before.failures, after.resets) == (2 * LANES, before.resets)
    assert device.info().offline_units == 0


def test_a_queue_of_endless_programs_starves_nobody(zpka, device, hog):
    other = zpka.Program(source(PAIR, ""))
    hog(40)
    before = device.counters().failures
    assert other.run() == {}
    assert device.counters().failures - before <= 3 * LANES


def test_cancelling_a_run_frees_its_lane(zpka, start):
    endless = [start(zpka.Program(FOREVER, max_cycles=10**7)) for _ in range(LANES)]
    waiting = zpka.Program(source("", "")).submit()
    assert not waiting.done()
    endless[0].cancel()
    assert waiting.result() == {} and not endless[1].done()
    with pytest.raises(zpka.Error, match="cancelled"):
        endless[0].result()
