# SPDX-License-Identifier: MIT
"""Runs the benchmark's commands, each once for as long as the board's files stay the same."""

import json
from pathlib import Path

from ..board import Board
from ..counters import driver_jobs
from ..keys import put_key
from ..machine import BUILD, BoardError, board_files


def record_of(config: str) -> Path:
    return BUILD / f"virtual/{config}-measurements.json"


class Measurements:
    """With a `record`, they outlast the run, so that another can resume it or show them."""

    def __init__(self, board: Board, record: Path | None = None) -> None:
        self.board = board
        self.record = record
        self._versions = [path.stat().st_mtime_ns for path in board_files(board.config, board.full)]
        self._outputs: dict[str, str] = {}
        self._keys: set[str] = set()
        self._setup = ""
        if record and record.exists():
            versions, outputs = json.loads(record.read_text())
            self._outputs = outputs if versions == self._versions else {}
        self.resumed = bool(self._outputs)

    def output(self, command: str, key: str = "", setup: str = "", least_jobs: int = 0) -> str:
        name = f"{setup}; {command}"
        if name not in self._outputs:
            self._prepare(key, setup)
            self._outputs[name] = self._run(command, least_jobs)
            if self.record:
                draft = self.record.with_suffix(".new")
                draft.write_text(json.dumps([self._versions, self._outputs], indent=0))
                draft.replace(self.record)
        return self._outputs[name]

    def _prepare(self, key: str, setup: str) -> None:
        if key and key not in self._keys:
            put_key(self.board, key)
            self._keys.add(key)
        if setup and setup != self._setup:
            self.board.check(setup)
            self._setup = setup

    def _run(self, command: str, least_jobs: int) -> str:
        before = driver_jobs(self.board) if least_jobs else 0
        output = self.board.check(command, timeout=3600)
        if least_jobs and driver_jobs(self.board) - before < least_jobs:
            raise BoardError(f"the hardware did not take the work of `{command}`")
        return output
