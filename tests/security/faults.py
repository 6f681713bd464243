# SPDX-License-Identifier: MIT
"""Strikes one job with single faults, each from a saved state of its fault-free run."""

import re
from dataclasses import dataclass

import numpy as np

from support import ROOT

from .probe import Variable
from .targets import Verdict

SNAPSHOT_CYCLES = 256
# A job that takes this many times its cycles counts as late. The driver ends such a job.
PATIENCE = 2

ISA = (ROOT / "pl/rtl/coprocessor/zpka_isa_pkg.sv").read_text()
OPCODES = {name: int(value) for name, value in re.findall(r"Op(\w+) *= 6'd(\d+)", ISA)}
OPCODE_SHIFT = 28
# A jump that is taken if a scalar differs from itself.
NO_OPERATION = OPCODES["IfUnequal"] << OPCODE_SHIFT


@dataclass(frozen=True)
class Fault:
    """Inverts the bits of `mask`, this many cycles after the job's start."""

    cycle: int
    variable: Variable
    index: int
    mask: int

    def __str__(self):
        return f"{self.variable.name}[{self.index}] ^= {self.mask:#x} at cycle {self.cycle}"


class Run:
    def __init__(self, device, target):
        self.device, self.target = device, target
        state = device.lane_state(target.job.joined)
        self.memories = [variable for variable in state if variable.is_memory]
        self.registers = [variable for variable in state if not variable.is_memory]
        self.control = [variable for variable in self.registers if ".u_cell." not in variable.name]
        self.lanes = ["lane0", "lane1"][: 1 + target.job.joined]

        # What earlier jobs leave behind can matter, so each lane has had one that succeeded.
        for unit in (0, 1):
            assert device.job("MODEXP", [(3, 2), (2, 2), (1, 1)], unit).outcome == "OK"
        device.settle()
        target.job.start(device)
        self.snapshots, traces = self._record()
        self.expected = self._collect()
        device.write("clear")
        self.cycles = len(next(iter(traces.values())))
        self.last_read = {memory: self._last_read(memory, traces) for memory in self.memories}
        self.instructions = self._instructions(traces)
        self.final_check = self._final_check(traces)

    def sequencers(self, name):
        return [self.device.variables[f"{lane}.u_sequencer.{name}"] for lane in self.lanes]

    def _record(self):
        watched = [self.device.read_port(memory) for memory in self.memories]
        for name in ("instruction_q", "reading_q", "pc_o"):
            watched += self.sequencers(name)
        snapshots, pieces = [], []
        while not self.device.irq():
            snapshots.append(self.device.save())
            pieces.append(self.device.trace(watched, SNAPSHOT_CYCLES))
        traces = map(np.concatenate, zip(*pieces, strict=True))
        return snapshots, dict(zip(watched, traces, strict=True))

    def _last_read(self, memory, traces):
        """For each word, the last cycle in which a port points at it."""
        addresses, last = traces[self.device.read_port(memory)], np.full(memory.count, -1)
        np.maximum.at(last, addresses.astype(int), np.arange(self.cycles)[:, None])
        if memory.name.startswith("u_buffer."):
            last[last >= 0] = self.cycles  # The bus reads the result after the job.
        return last

    def _instructions(self, traces):
        """For each address on each lane, the faults that skip one of its executions."""
        skips = {}
        for lane in zip(*map(self.sequencers, ("instruction_q", "reading_q", "pc_o")), strict=True):
            words, fresh, addresses = (traces[variable][:, 0] for variable in lane)
            for cycle in np.flatnonzero(fresh).tolist():
                skip = Fault(cycle, lane[0], 0, int(words[cycle]) ^ NO_OPERATION)
                skips.setdefault((lane[0], addresses[cycle]), []).append(skip)
        return list(skips.values())

    def _final_check(self, traces):
        """The last cycle that holds a jump on the adder's result, which is how every check ends."""
        opcodes = np.hstack([traces[v] for v in self.sequencers("instruction_q")]) >> OPCODE_SHIFT
        checks = np.isin(opcodes, [OPCODES["IfZero"], OPCODES["IfNonzero"]]).any(axis=1)
        return int(np.flatnonzero(checks)[-1]) if self.target.protected else self.cycles - 1

    def _collect(self):
        ending = self.device.finish(self.target.bits)
        return ending.outcome, ending.result

    def is_never_read(self, fault):
        memory = fault.variable
        return memory.is_memory and self.last_read[memory][fault.index] < fault.cycle

    def strike(self, fault):
        return Verdict.HARMLESS if self.is_never_read(fault) else self.simulate(fault)

    def simulate(self, fault):
        device = self.device
        passed, offset = divmod(fault.cycle, SNAPSHOT_CYCLES)
        device.restore(self.snapshots[passed])
        device.idle(offset)
        device.force(fault.variable, fault.variable.get(fault.index) ^ fault.mask, fault.index)

        device.idle(SNAPSHOT_CYCLES - offset)
        for snapshot in self.snapshots[passed + 1 :]:
            if device.irq():
                break
            if device.matches(snapshot):
                return Verdict.HARMLESS
            device.idle(SNAPSHOT_CYCLES)
        if not device.irq():
            device.idle((PATIENCE - 1) * self.cycles)
        return self._judge(*self._collect()) if device.irq() else Verdict.LATE

    def _judge(self, outcome, released):
        if (outcome, released) == self.expected:
            return Verdict.HARMLESS
        if self.target.shows_a_secret(released):
            return Verdict.KEY
        if outcome == "OK":
            return self.target.judge(released)
        return Verdict.WRONG if released else Verdict.CAUGHT
