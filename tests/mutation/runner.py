# SPDX-License-Identifier: MIT
"""A pytest plugin that runs the collected tests again and again, each time in a fork."""

import os
import signal
import time
from collections.abc import Callable
from multiprocessing import RawValue

import pytest

# A test that takes this much longer than it should is waiting for a job that hangs.
PATIENCE, GRACE_SECONDS = 4, 0.5


class Runner:
    """`campaign` is called once every test has passed unmutated, and so has built its model."""

    def __init__(self, campaign: Callable[[Runner], None]) -> None:
        self.campaign = campaign
        self.seconds: dict[pytest.Item, float] = {}

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        for item in session.items:
            start = time.process_time()
            if not passes(item):
                return True
            self.seconds[item] = time.process_time() - start
        print()
        self.campaign(self)
        return True

    def first_failure(self, selectors: list[str]) -> str | None:
        """Runs the tests that these name, in this order. Tells how the first of them failed."""
        items = [item for name in selectors for item in self.seconds if selects(name, item)]
        current = RawValue("i")
        child = os.fork()
        if child == 0:
            try:
                with open(os.devnull, "w") as nowhere:  # noqa: PTH123
                    os.dup2(nowhere.fileno(), 1)
                for current.value, item in enumerate(items):
                    limit = PATIENCE * self.seconds[item] + GRACE_SECONDS
                    signal.setitimer(signal.ITIMER_PROF, limit)
                    if not passes(item):
                        os._exit(1)
                os._exit(0)
            finally:
                os._exit(2)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status == 0:
            return None
        name = items[current.value].name
        verbs = {1: "fails", -signal.SIGPROF: "hangs"}
        assert status in verbs, f"{name} crashed with status {status}"
        return f"{verbs[status]} {name}"


def selects(name: str, item: pytest.Item) -> bool:
    return item.nodeid == name or item.nodeid.startswith((f"{name}::", f"{name}["))


def passes(item: pytest.Item) -> bool:
    item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
    return not item.session.testsfailed
