"""Writes what is played as a scenario, as it is played."""

import contextlib
import itertools
import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from boards.build.bundle import choose_games, shipped_games
from boards.errors import UserError
from host_sim.release import RELEASE
from host_sim.virtual.board import Board

_PLAYED = re.compile(r"^(down|press|power) ", re.MULTILINE)


def _entry(game: Path, folder: Path) -> str:
    if game in shipped_games().values():
        return game.name
    try:
        return "./" + Path(os.path.relpath(game, folder)).as_posix()
    except ValueError:  # on another drive
        return str(game)


@contextlib.contextmanager
def recording(path: Path) -> Iterator[TextIO]:
    """It takes the place of an earlier file only if something was played, and that one is kept beside it."""
    if not path.is_file():
        with path.open("w", encoding="utf-8") as file:
            yield file
        return
    partial = _free_name(path, ".partial")
    try:
        with partial.open("w", encoding="utf-8") as file:
            yield file
    finally:
        if partial.exists() and _PLAYED.search(partial.read_text("utf-8")):
            backup = _free_name(path, ".bak")
            shutil.copy2(path, backup)
            partial.replace(path)
            print(f"The earlier {path} is kept as {backup}.", file=sys.stderr)
        partial.unlink(missing_ok=True)


def _free_name(path: Path, ending: str) -> Path:
    names = (path.with_name(f"{path.name}{ending}{number or ''}") for number in itertools.count())
    return next(name for name in names if not os.path.lexists(name))


class Recorder:
    def __init__(self, board: Board, file: TextIO, folder: Path = Path()) -> None:
        """`folder` is where the scenario will be, and so where its games are found from."""
        self._board = board
        self._file = file
        self._since_us = board.now_us
        self._write(f"# Recorded on {board.profile.name}")
        self._write(f"release {RELEASE}")
        games = choose_games(board.games)
        entries = [_entry(game, folder) for game in games.values()]
        for entry in entries:
            if "#" in entry or "," in entry:
                raise UserError(
                    f"{entry}: a scenario can't name a path with # or a comma; record beside the game"
                )
        self._write("games " + ",".join(entries))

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
