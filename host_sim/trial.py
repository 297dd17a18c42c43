"""Opens a game once on a virtual board, to find what only running it can show."""

import contextlib
import re
from array import array
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from boards.build.folders import SCREENS, SCRIPT, is_script
from boards.build.languages import Warn
from boards.build.sizes import KB, room_for
from boards.errors import UserError
from host_sim.scenario.start import Start
from host_sim.scenario.steps import HOLD_MS, Choose, Press, Unmet
from host_sim.virtual.board import Board
from host_sim.virtual.chip import CTRL_C

_WORD_BYTES = 4
_MOST_SCORES = 12  # as in tabletimer.ui.scoreboard
# A board has these modules, and the simulator has only a part of them, or none.
_ONLY_ON_A_BOARD = (
    "_thread|asyncio|bluetooth|btree|builtins|cmath|collections|cryptolib|deflate|dht|ds18x20|errno|esp|espnow|"
    "hashlib|heapq|neopixel|network|onewire|platform|re|select|socket|ssl|"
    "u(array|asyncio|binascii|collections|ctypes|errno|hashlib|heapq|io|json|machine|os|random|re|struct|sys|time)"
)
_SIMULATORS_OWN_LACK = re.compile(
    rf"ImportError: no module named '({_ONLY_ON_A_BOARD})'|"
    r".*('types\.SimpleNamespace'|'fake_\w+'|unknown module)"
)
_FRAME = re.compile(r'^  File "(.+)", line (\d+), in (.+)$', re.MULTILINE)
_CAUSE = re.compile(r"^\S.*", re.MULTILINE)


def try_game(name: str, games: dict[str, Path], warn: Warn) -> None:
    """Refuses a game that can't be imported or whose data can't fit, and a script that can't start."""
    folder = games[name]
    with Board(games=list(games.values())) as board:
        Choose(name).run(board)
        if not board.crashes:
            Press("go", down_ms=HOLD_MS).run(board)  # accepts the setup
        if not board.crashes:
            _need_room_for_data(board.evaluate("__import__('sys').modules"), name, folder)
            if is_script(folder):
                _start_with_too_many_players(board, name)
        if board.crashes:
            _report(board.console.rpartition("Traceback (most recent call last):")[2], folder, warn)


def _start_with_too_many_players(board: Board, name: str) -> None:
    """For the scoreboard, if the setup offers that many. A script with no score for each will not mind."""
    for question in board.evaluate("getattr(app.shell.activity, 'questions', ())"):
        if question.name in ("players", "teams") and max(question.values) > _MOST_SCORES:
            fewest_too_many = min(value for value in question.values if value > _MOST_SCORES)
            with contextlib.suppress(Unmet):  # a crash cuts the setup short, and is found afterwards
                Start(name, {question.name: str(fewest_too_many)}).run(board)


def _report(traceback: str, folder: Path, warn: Warn) -> None:
    frames = list(_FRAME.finditer(traceback))
    own = [frame for frame in frames if Path(frame[1]).is_relative_to(folder)]
    places = [f"{frame[1]}:{frame[2]}" for frame in own]
    place = places[-1] if places else f"{folder / (SCRIPT if is_script(folder) else SCREENS)}:1"
    cause = next(iter(_CAUSE.findall(traceback, frames[-1].end() if frames else 0)), "the box was reset")
    if cause.endswith(CTRL_C):
        cause = "it runs for too long, or for ever"
    if _SIMULATORS_OWN_LACK.match(cause):
        warn(f"{place}: the simulator can't run this, though a box may: {cause}")
    elif any(frame[3] == "<module>" for frame in own):
        raise UserError(f"{place}: the game can't be imported: {cause}{_advice(cause, folder)}")
    elif is_script(folder):
        raise UserError(f"{place}: the script fails as it starts: {cause}")
    else:
        warn(f"{place}: the game fails when it is opened: {cause}")


def _advice(cause: str, folder: Path) -> str:
    missing = re.fullmatch(r"ImportError: no module named '(\w+)'", cause)
    if not missing:
        return ""
    if (folder / f"{missing[1]}.py").exists():
        return f"; for a file of the game, write `from . import {missing[1]}`"
    return "; a box has only MicroPython's own modules"


def _need_room_for_data(modules: dict[str, Any], name: str, folder: Path) -> None:
    package = f"tabletimer.games.{name}."
    seen: set[int] = set()
    sizes = {
        (module_name, key): _least_bytes([value], seen)
        for module_name, module in modules.items()
        if module_name.startswith(package)
        for key, value in vars(module).items()
        if not key.startswith("__")
    }
    most_bytes = room_for(folder).most_bytes
    if sum(sizes.values()) > most_bytes:
        module_name, key = largest = max(sizes, key=lambda each: sizes[each])
        path = folder / (module_name.removeprefix(package).replace(".", "/") + ".py")
        raise UserError(
            f"{path}: the game is too big for the chip: {key} needs at least {sizes[largest] // KB} KB "
            f"of memory, and the game has {most_bytes // KB} KB at most"
        )


def _least_bytes(values: Iterable[object], seen: set[int]) -> int:
    """What these and their contents take on the chip, at the very least."""
    total, waiting = 0, list(values)
    while waiting:
        value = waiting.pop()
        if id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, str | bytes | bytearray | array):
            total += len(value) * getattr(value, "itemsize", 1)
        elif isinstance(value, list | tuple | set | dict):
            items = [*value, *value.values()] if isinstance(value, dict) else value
            total += len(items) * _WORD_BYTES
            waiting += items
    return total
