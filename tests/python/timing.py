# SPDX-License-Identifier: MIT
"""On the virtual board: python3 timing.py COUNTER_ADDRESS, with a JSON list of powers as input.

Prints the instructions and nanoseconds of each by zpka.pow and by the built-in, then of all of
them by zpka.pow_many.
"""

import json
import mmap
import os
import sys
import time

import zpka

memory = os.open("/dev/mem", os.O_RDONLY | os.O_SYNC)
page = mmap.mmap(memory, mmap.PAGESIZE, prot=mmap.PROT_READ, offset=int(sys.argv[1], 0))
counter = memoryview(page).cast("I")


def cost(function, *arguments):
    start, start_ns = counter[0], time.monotonic_ns()
    function(*arguments)
    return (counter[0] - start) % 2**32, time.monotonic_ns() - start_ns


powers = json.load(sys.stdin)
for _ in range(10):  # Python specialises a function after its first eight calls.
    cost(zpka.pow, 3, 1 << 127, (1 << 64) - 1)
singles = [(cost(zpka.pow, *power), cost(pow, *power)) for power in powers]
print(json.dumps([singles, cost(zpka.pow_many, powers)]))
