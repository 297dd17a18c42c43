"""Writes what is played as a scenario, as it is played."""

from typing import TextIO

from host_sim.virtual.board import Board


class Recorder:
    def __init__(self, board: Board, file: TextIO) -> None:
        self._board = board
        self._file = file
        self._since_us = board.now_us
        self._write(f"# Recorded on {board.profile.name}")

    def step(self, text: str) -> None:
        """Call it as the step begins."""
        waited_ms = (self._board.now_us - self._since_us) // 1000
        if waited_ms:
            self._write(f"wait {waited_ms}ms")
        self._write(text)
        self.skip()

    def skip(self) -> None:
        """The time since the last step was that step's own."""
        self._since_us = self._board.now_us

    def finish(self) -> None:
        self.step("expect " + self._board.status_line())

    def _write(self, line: str) -> None:
        print(line, file=self._file, flush=True)
