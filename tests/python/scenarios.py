# SPDX-License-Identifier: MIT
"""Uses of the installed package, on the host or the board: python3 scenarios.py NAME...

libzpka reads its environment once, so each setting needs an interpreter of its own.
"""

import builtins
import os
import sys
import threading
from contextlib import contextmanager
from decimal import Decimal
from random import Random

import zpka

RNG = Random(1)
P, Q = 2**255 + 95, 2**257 - 93
N, E = P * Q, 65537
D = pow(E, -1, (P - 1) * (Q - 1))
BASE, EXP = RNG.randrange(N), RNG.getrandbits(128) | 1 << 127 | 1


@contextmanager
def counts(hardware, software=0):
    before = zpka.stats()
    yield
    after = zpka.stats()
    rise = (after.hardware - before.hardware, after.software - before.software)
    assert rise == (hardware, software), rise


@contextmanager
def raises(kind, text):
    try:
        yield
    except kind as error:
        assert text in str(error), error
    else:
        raise AssertionError(f"no {kind.__name__}")


def outcome(function, *arguments):
    try:
        result = function(*arguments)
    except Exception as error:
        return type(error), str(error)
    return type(result), result


def cycles_of(*arguments, **options):
    before = zpka.stats().cycles
    assert zpka.pow(*arguments, **options) == pow(*arguments)
    return zpka.stats().cycles - before


def results_equal_the_builtins():
    bases = [0, 1, -1, True, BASE, -BASE, N, N * N - 2, 1 << 9000]
    for power in [
        *((base, EXP, N) for base in bases),
        *((base, exp, -N) for base in (BASE, -BASE) for exp in (EXP, -EXP)),
        (0, EXP, -N),
        (BASE, -EXP, N),
        (BASE, E, N),
        (BASE, N * 3, P),
    ]:
        with counts(1):
            assert outcome(zpka.pow, *power) == outcome(builtins.pow, *power), power
    assert zpka.pow(base=BASE, exp=EXP, mod=N) == pow(BASE, EXP, N)


def errors_and_small_cases_equal_the_builtins():
    values = [0, 1, -1, 2, 3, -3, 10, True, 2.0, "2", None, Decimal(3)]
    with counts(0):
        for power in [
            *((base, exp, mod) for base in values for exp in values for mod in values),
            (P, -EXP, N),
            (0, -EXP, -N),
            (BASE, EXP, 0),
            (BASE, EXP, 1),
            (BASE, 0, N),
            (BASE, 3, N),
            (2, E, N),
            (2, 10),
        ]:
            assert outcome(zpka.pow, *power) == outcome(builtins.pow, *power), power


def what_the_device_cannot_take_is_counted():
    for power in [(BASE, EXP, N + 1), (BASE, -EXP, 2**512), (3, 1 << 8192, P), (3, EXP, 3**5200)]:
        with counts(0, 1):
            assert outcome(zpka.pow, *power) == outcome(builtins.pow, *power), power


def cycles_do_not_show_a_secret():
    assert cycles_of(BASE, 2**128 - 1, N) == cycles_of(0, 2**64, N) > 0
    assert cycles_of(2, 2**257 - 1, Q) == cycles_of(Q - 1, 2**200, Q) > 0
    declared = {cycles_of(BASE, exp, N, exp_bits=80) for exp in (0, 1, E, 2**80 - 1)}
    assert len(declared) == 1 and min(declared) > cycles_of(BASE, E, N) > 0
    with raises(ValueError, "exp_bits=80"):
        zpka.pow(BASE, 2**80, N, exp_bits=80)


def a_batch_keeps_its_order():
    powers = [(RNG.getrandbits(300), RNG.getrandbits(64 * (1 + i % 3)), Q) for i in range(20)]
    powers[3:3] = [(2, 3, 5), (BASE, EXP, N + 1), (BASE, -EXP, -N)]
    with counts(21, 1):
        assert zpka.pow_many(iter(powers)) == [pow(*power) for power in powers]
    assert zpka.pow_many([]) == []


def a_failed_batch_leaves_nothing_behind():
    zpka.info()
    descriptors = os.listdir("/proc/self/fd")  # noqa: PTH208
    with raises(ValueError, "cannot be 0"):
        zpka.pow_many([(BASE, EXP, N)] * 3 + [(2, 2, 0)])
    assert os.listdir("/proc/self/fd") == descriptors  # noqa: PTH208
    with counts(2):
        assert zpka.pow_many([(5, EXP, Q)] * 2) == [pow(5, EXP, Q)] * 2


def threads_get_their_own_results():
    results = {}

    def work(base):
        results[base] = [zpka.pow(base, EXP, Q), *zpka.pow_many([(base, EXP, Q)] * 2)]

    threads = [threading.Thread(target=work, args=[base]) for base in range(4)]
    with counts(12):
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    assert results == {base: [pow(base, EXP, Q)] * 3 for base in range(4)}


def another_thread_runs_in_mid_job():
    started, seen = threading.Event(), []

    def watch():
        started.wait()
        seen.append(zpka.stats().hardware)

    watcher = threading.Thread(target=watch)
    watcher.start()
    before = zpka.stats().hardware
    started.set()
    zpka.pow(BASE, 1 << 2047, N)
    watcher.join()
    assert zpka.stats().hardware == before + 1
    return seen == [before]


def waiting_releases_the_gil():
    zpka.info()
    # The other thread then runs only if this one lets go by itself.
    sys.setswitchinterval(1000)
    # A busy host may wake it too late for any one job.
    assert any(another_thread_runs_in_mid_job() for _ in range(50))


def cancelling_wakes_the_threads_that_wait():
    pending = zpka.Program("scalar i\nprogram\nwhile i == 0\nend\nend\n").submit()
    outcomes = []

    def wait():
        outcomes.append(outcome(pending.result))

    threads = [threading.Thread(target=wait) for _ in range(2)]
    for thread in threads:
        thread.start()
    # Each job here gives them time to fall asleep.
    for _ in range(3):
        zpka.pow(BASE, EXP, N)
    assert not pending.done()
    pending.cancel()
    for thread in threads:
        thread.join()
    assert outcomes == [(zpka.Error, "the run was cancelled")] * 2


def a_child_may_close_every_descriptor():
    zpka.pow(BASE, EXP, N)
    if (child := os.fork()) == 0:
        os.closerange(3, 1024)
        results = [zpka.pow(BASE, EXP, N), *zpka.pow_many([(BASE, EXP, N)])]
        os._exit(results != [pow(BASE, EXP, N)] * 2 or zpka.stats()[:2] != (2, 0))
    assert os.waitpid(child, 0)[1] == 0


def rsa():
    # Without the coprocessor: two halves and the check, or blinding, one power and the check.
    jobs = 1 if zpka.info().lanes else 3
    before = zpka.stats()
    for key in [zpka.RsaKey(N, E, D, P, Q), zpka.RsaKey(N, E, D)]:
        with counts(jobs):
            assert key.private(BASE) == pow(BASE, D, N)
        values = [0, 1, P, N - 1]
        assert key.private_many(values) == [pow(value, D, N) for value in values]
    assert zpka.stats().software == before.software
    assert zpka.RsaKey(3233, 17, 413, 61, 53).private_many([2790, 61]) == [65, pow(61, 413, 3233)]


def rsa_refuses_bad_input():
    for numbers, text in [
        ((N + 1, E, D), "n must be odd"),
        ((N, 4, D), "e must be odd"),
        ((N, E, -D), "d must be"),
        ((N, E, D, P), "both p and q"),
        ((N, E, D, P, Q + 2), "not the product"),
        ((N, E, D + 2, P, Q), "does not match"),
    ]:
        with raises(zpka.InputError, text):
            zpka.RsaKey(*numbers)
    key = zpka.RsaKey(N, E, D, P, Q)
    for value in (-1, N):
        with raises(ValueError, "below n"):
            key.private(value)
    with raises(zpka.InputError, "failed its check"):
        zpka.RsaKey(N, E, D + 2).private(BASE)
    assert repr(key) == "<zpka.RsaKey of 513 bits>"


def a_key_that_cannot_be_hardened_keeps_to_the_fabric():
    e = 2**300 + 157
    key = zpka.RsaKey(N, e, d := pow(e, -1, (P - 1) * (Q - 1)))
    with counts(3, 1):
        assert key.private(BASE) == pow(BASE, d, N)
    with counts(0, 1):
        assert zpka.RsaKey(3233, 17, 413, 61, 53).private(2790) == 65


def strict_mode_sends_everything():
    for power in [(2, 3, 5), (0, 0, 3), (7, 0, -9), (2, -1, 9)]:
        with counts(1):
            assert zpka.pow(*power) == pow(*power)
    with raises(zpka.Error, "even"):
        zpka.pow(2, 3, 4)
    with raises(zpka.Error, "even"):
        zpka.pow_many([(2, 3, 5), (2, 3, 4)])


def software_stands_in():
    key = zpka.RsaKey(N, E, D, P, Q)
    with counts(0, 5):
        assert zpka.pow(BASE, EXP, N) == pow(BASE, EXP, N)
        assert zpka.pow_many([(BASE, -EXP, -N)] * 2) == [pow(BASE, -EXP, -N)] * 2
        assert [key.private(BASE)] == key.private_many([BASE]) == [pow(BASE, D, N)]
    with raises(zpka.Error, "no such device"):
        zpka.info()


def strict_mode_names_the_missing_device():
    for attempt in [
        lambda: zpka.pow(2, 3, 5),
        lambda: zpka.pow_many([(2, 3, 5)]),
        lambda: zpka.RsaKey(N, E, D).private(2),
    ]:
        with counts(0), raises(zpka.Error, "/nonexistent: no such device"):
            attempt()


def the_device_vanishes_in_a_batch_and_returns():
    def powers():
        yield from [(BASE, 1 << 4000, N)] * 8
        assert os.system(os.environ["UNBIND"]) == 0
        yield from [(BASE, EXP, N)] * 2

    before = zpka.stats()
    assert zpka.pow_many(powers()) == [pow(BASE, 1 << 4000, N)] * 8 + [pow(BASE, EXP, N)] * 2
    hardware, software = (now - then for now, then in zip(zpka.stats()[:2], before, strict=False))
    assert software >= 2 and hardware + software == 10
    software_stands_in()
    assert os.system(os.environ["REBIND"]) == 0
    with counts(1):
        assert zpka.pow(BASE, EXP, N) == pow(BASE, EXP, N)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        globals()[name]()
