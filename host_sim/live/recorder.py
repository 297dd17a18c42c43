"""Writes what is played as a scenario, as it is played."""

import os
from pathlib import Path
from typing import TextIO

from boards.bundle import choose_games, shipped_games
from host_sim.virtual.board import Board


def _entry(game: Path, folder: Path) -> str:
    if game in shipped_games().values():
        return game.name
    try:
        return "./" + Path(os.path.relpath(game, folder)).as_posix()
    except ValueError:  # on another drive
        return str(game)


class Recorder:
    def __init__(self, board: Board, file: TextIO, folder: Path = Path()) -> None:
        """`folder` is where the scenario will be, and so where its games are found from."""
        self._board = board
        self._file = file
        self._since_us = board.now_us
        self._write(f"# Recorded on {board.profile.name}")
        self._write("games " + ",".join(_entry(game, folder) for game in choose_games(board.games).values()))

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
