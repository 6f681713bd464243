# SPDX-License-Identifier: MIT
"""Two lanes' jobs share a full-width core. Whatever one does, the other's result stays right."""

from random import Random

import lane_programs as programs
import pytest
from device_bench import exact
from lane_programs import LIMB, REGISTERS, Oracle

pytestmark = pytest.mark.long

# One port that overlaps two lanes' products, and a port for each lane.
MULTIPLIERS = {"systolic": 2, "systolic-2slow": 3}
MOST_LIMBS, MOST_PASSES = 17, 25
MODULUS_BITS = 40


@pytest.fixture(params=MULTIPLIERS)
def create(request, devices):
    def create():
        device = devices(cells=1, multiplier=MULTIPLIERS[request.param])
        device.write("irq_enable", 0)
        return device

    return create


def user_job(rng, body, limbs, passes):
    """Its numbers fill the frame, so they break the core's bounds too."""
    modulus, inverse, *values = (rng.getrandbits(LIMB * limbs) for _ in [0, 0, *REGISTERS])
    return programs.code(body) + Oracle(limbs, passes, 1, modulus, [inverse, 0], values).operands()


def start_power(device, rng, unit):
    """Returns a function that awaits and checks the result."""
    modulus = rng.getrandbits(MODULUS_BITS) | 1 | 1 << MODULUS_BITS - 1
    base, exponent = rng.randrange(modulus), rng.getrandbits(8) | 1 << 8
    device.start("MODEXP", exact(modulus, base, exponent), unit)

    def check():
        ending = device.finish(MODULUS_BITS, unit)
        assert (ending.outcome, ending.result) == ("OK", pow(base, exponent, modulus))
        clear(device, unit)

    return check


def clear(device, unit):
    device.write("selected", unit)
    device.write("clear")


@pytest.mark.parametrize(("limbs", "passes"), [(4, 2), (MOST_LIMBS, MOST_PASSES)])
def test_a_clear_at_any_time_spares_the_partner_and_the_next_job(create, limbs, passes):
    device, rng = create(), Random(limbs)
    for trial in range(120):
        unit = trial % 2
        device.settle()
        device.start("USER", user_job(rng, programs.FOREVER, limbs, passes), unit)
        check_partner = start_power(device, rng, 1 - unit)
        device.idle(2000 + rng.randrange(3000))
        assert device.state(0) == device.state(1) == "RUNNING"
        clear(device, unit)
        check_next = start_power(device, rng, unit)
        check_partner()
        check_next()


def test_a_job_may_end_while_its_product_is_under_way(create):
    device, rng = create(), Random(1)
    for trial, pause in enumerate([*range(24), 40, 80, 160, 240]):
        unit, body = trial % 2, programs.CHAIN + "frame += 1\n" * pause + "fail(BAD_JOB)"
        device.settle()
        device.open("USER", unit)
        device.send(user_job(rng, body, MOST_LIMBS, MOST_PASSES))
        check_partner = start_power(device, rng, 1 - unit)
        device.idle(2000)
        device.write("selected", unit)
        device.write("start")
        # The job is not cleared meanwhile, so its result comes out with nobody to take it.
        check_partner()
        assert device.finish(1, unit).outcome == "BAD_JOB"
        clear(device, unit)


@pytest.mark.parametrize(("limbs", "passes"), [(1, 1), (4, 0), (4, MOST_PASSES + 1), (4, 511)])
def test_a_size_beyond_the_core_fails_the_job_alone(create, limbs, passes):
    device, rng = create(), Random(passes)
    body = f"frame = {limbs}\nsize(frame, {passes})\n{programs.FOREVER}"
    device.settle()
    device.start("USER", user_job(rng, body, 4, 2), 0)
    start_power(device, rng, 1)()
    assert device.finish(1, 0).outcome == "CHECK_FAILED"
    clear(device, 0)
    start_power(device, rng, 0)()


@pytest.mark.parametrize("units", [[0], [1], [0, 1]])
def test_a_clear_leaves_no_trace(create, units):
    twins = [create(), create()]

    def differences():
        one, other = (device.all_bits() for device in twins)
        return {place for place in range(len(one)) if one[place] != other[place]}

    for device in twins:
        device.settle()
    pointers = differences()
    for pause in range(3000, 5000, 170):
        for seed, device in enumerate(twins):
            for unit in units:
                job = user_job(Random(seed + pause), programs.FOREVER, MOST_LIMBS, MOST_PASSES)
                device.start("USER", job, unit)
            device.idle(pause)
        assert differences() - pointers
        for device in twins:
            for unit in units:
                assert device.state(unit) == "RUNNING"
                clear(device, unit)
            device.settle()
        assert differences() <= pointers
