"""Twenty games for the benchmark: copies of Docteur Pilule, each with names of its own.

MicroPython keeps every name that it has loaded, so copies that shared their names would cost too little.
"""

import ast
import builtins
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from boards.build.bundle import FIRMWARE, PACKAGE, shipped_games
from boards.build.compiler import strings_in
from host_sim.bench import plays
from host_sim.virtual.board import Board
from host_sim.virtual.flash import Flash

COPIES = 20
_FIELDS_WITH_A_NAME = ("id", "attr", "name", "asname", "arg")


def _names_in(tree: ast.AST) -> Iterator[tuple[ast.AST, str, str]]:
    for node in ast.walk(tree):
        for field in _FIELDS_WITH_A_NAME:
            if isinstance(name := getattr(node, field, None), str):
                yield node, field, name


def _shared_names(game: Path) -> set[str]:
    """Python's, the kit's, those of the game's modules, and those that its strings may refer to."""
    package = FIRMWARE / PACKAGE
    kit = [path for path in package.rglob("*.py") if package / "games" not in path.parents]
    texts = [path.read_text("utf-8") for path in [*kit, *game.glob("*.txt")]]
    for path in game.glob("*.py"):
        texts += [text for text, _ in strings_in(ast.parse(path.read_text("utf-8")))]
    return {
        *(name for kind in (builtins, str, bytes, list, dict, set) for name in dir(kind)),
        *(word for text in texts for word in re.findall(r"\w+", text)),
        *(path.stem for path in game.glob("*.py")),
    }


def _copy_with_own_names(game: Path, folder: Path, shared: set[str]) -> None:
    shutil.copytree(game, folder)
    for path in folder.glob("*.py"):
        tree = ast.parse(path.read_text("utf-8"))
        for node, field, name in _names_in(tree):
            if name not in shared:
                setattr(node, field, f"{name}_{folder.name.removeprefix('copy')}")
        path.write_text(ast.unparse(tree), "utf-8")


@contextmanager
def copies_of_pilule() -> Iterator[tuple[list[Path], Flash]]:
    """Their folders, and a flash with a save for each."""
    game = shipped_games()["pilule"]
    shared = _shared_names(game)
    with tempfile.TemporaryDirectory() as parent:
        folders = [Path(parent, f"copy{number}") for number in range(1, COPIES + 1)]
        for folder in folders:
            _copy_with_own_names(game, folder, shared)
        with Board(games=folders) as board:
            for folder in folders:
                plays.start(board, folder.name)
                plays.play_on(board, 6)
            plays.go_home(board)
        yield folders, board.flash
