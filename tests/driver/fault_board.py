# SPDX-License-Identifier: MIT
"""A virtual board with fault switches, the helper module and the guest's test client."""

import shlex
from collections import Counter

from boards.virtual.board import RUN_TIMEOUT, Board

from .crypto_api import Reply
from .rig import Faults

REGISTERS = 0x43C00000
FAULTS_OFFSET = 0xF00
COUNTERS = "/sys/class/misc/zpka0/counters"
DRIVER = "/sys/bus/platform/drivers/zpka"
DEVICE_NAME = "43c00000.crypto"
UNBIND = f"echo {DEVICE_NAME} >{DRIVER}/unbind"
BIND = f"echo {DEVICE_NAME} >{DRIVER}/bind"
HELPER = "/sys/kernel/debug/zpka-test"
COPY = "dd bs=16k status=none"
KMEMLEAK = "/sys/kernel/debug/kmemleak"

# In the host's seconds. The longest is the full stress run on the debug kernel.
SCENARIO_TIMEOUT = 3600

# This mode suspends and resumes the devices, but not the processor.
SUSPEND = """echo 0 >/sys/module/suspend/parameters/pm_test_delay &&
    echo devices >/sys/power/pm_test && echo freeze >/sys/power/state"""


def ask_helper(name):
    """A command that sends its input to one of the helper's files, and prints the reply."""
    return f"(exec 3<>{HELPER}/{name} && {COPY} >&3 && exec {COPY} <&3)"


def peek(name):
    """A command that prints a field of faults.h, or with more words sets it."""
    return f"devmem {REGISTERS + FAULTS_OFFSET + getattr(Faults, name).offset}"


class FaultBoard(Board):
    switched = frozenset()

    def switch(self, **values):
        self.switched |= values.keys()
        self.check(" && ".join(f"{peek(name)} 32 {value:d}" for name, value in values.items()))

    def seen(self, name):
        return int(self.check(peek(name)), 0)

    def reset_switches(self):
        if self.switched:
            self.switch(**dict.fromkeys(self.switched, 0))
        self.switched = frozenset()

    def load(self, parameters=""):
        """Loads the driver anew."""
        self.check(f"rmmod zpka 2>/dev/null; insmod /lib/modules/zpka.ko {parameters}")

    def crypto_counters(self):
        return self.numbers(f"{DRIVER}/crypto")

    def numbers(self, folder):
        rows = (row.split(":") for row in self.check(f"cd {folder} && grep . *").split())
        return Counter({name: int(value) for name, value in rows})

    def hardware_jobs(self):
        return int(self.check(f"devmem {REGISTERS + 0x14}"), 0)

    def counters(self):
        totals = self.numbers(COUNTERS)
        del totals["timer"], totals["cycles"]
        totals["hardware"] = self.hardware_jobs()
        return totals

    def interrupts(self):
        row = self.check("grep zpka /proc/interrupts").split()
        return int(row[1]) + int(row[2])

    def script(self, scenario, *jobs, **variables):
        """Returns the numbers that a scenario of guest/ printed."""
        self.put("/tmp/jobs", "".join(job.line() for job in jobs))
        settings = " ".join(f"{name}={shlex.quote(str(text))}" for name, text in variables.items())
        output = self.check(f"{settings} client {scenario} </tmp/jobs", timeout=SCENARIO_TIMEOUT)
        return [int(word) for word in output.split()]

    def play(self, scenario, *jobs, **variables):
        """Also returns the counters that rose meanwhile."""
        before = self.counters()
        return self.script(scenario, *jobs, **variables), self.counters() - before

    def call(self, call, driver=""):
        output = bytearray()
        status = self.stream(
            ask_helper("call"), output.extend, output.extend, [call.pack(driver)], RUN_TIMEOUT
        )
        assert status == 0, output
        return Reply.parse(bytes(output))

    def leaks(self):
        """kmemleak reports what is five seconds old, and unchanged between two scans."""
        scan = f"echo scan >{KMEMLEAK}"
        return self.check(
            f"sleep 6 && {scan} && {scan} && cat {KMEMLEAK} && echo clear >{KMEMLEAK}"
        )
