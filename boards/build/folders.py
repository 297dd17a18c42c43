"""Finds the games' folders, and the files in them that matter."""

import difflib
import os
import re
from collections.abc import Collection, Sequence
from pathlib import Path

from boards.errors import UserError

ALL = "all"
SCRIPT, SCREENS = "game.py", "screens.py"
MOST_GAMES = 32  # erasing them all must fit within the watchdog's time
ACTIVITIES = ("timer", "settings")  # home lists them after the games; each is a module in screens/
# A game's name starts its screens' names and its strings' keys, so it can't be one of the kit's.
RESERVED = (ALL, "clock", "correct", "home", "notice", "question", "result", "resume", *ACTIVITIES)

GameList = str | Path | Sequence[str | Path]


def files_in(folder: Path) -> list[Path]:
    """Without what editors and systems leave about."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(
            name for name in folders if not (_is_litter(name) or Path(parent, name, "pyvenv.cfg").exists())
        )
        found += [Path(parent, name) for name in sorted(names) if not _is_litter(name)]
    return found


def _is_litter(name: str) -> bool:
    return name.startswith((".", "#", "~")) or name.endswith("~") or name in ("__pycache__", "__MACOSX")


def name_of(folder: Path) -> str:
    name = folder.name.lower()
    if not re.fullmatch(r"[a-z][a-z0-9_-]{0,23}", name):
        raise UserError(
            f"{folder}: a game is named after its folder, so use up to 24 letters without accents, "
            "digits, - or _, and start with a letter"
        )
    if name in RESERVED:
        raise UserError(f"{folder}: the name {name} clashes with one of the box's own; rename the folder")
    return name


def is_script(folder: Path) -> bool:
    """The kit makes a script's screens. Any other game brings its own."""
    return (folder / SCRIPT).is_file() and not (folder / SCREENS).is_file()


def is_module(path: Path, folder: Path) -> bool:
    """A game's tests stay off the board."""
    is_test = path.name.startswith(("test_", "conftest.")) or path.is_relative_to(folder / "tests")
    return path.suffix == ".py" and not is_test


def _has_code(folder: Path) -> bool:
    return (folder / SCRIPT).is_file() or (folder / SCREENS).is_file()


def shipped(games_folder: Path) -> dict[str, Path]:
    """In the order of order.txt, then in the alphabet's."""
    listing = games_folder / "order.txt"
    order = listing.read_text("utf-8").splitlines() if listing.exists() else []
    found = {folder.name: folder for folder in sorted(games_folder.glob("*")) if _has_code(folder)}
    return {name: found[name] for name in [*order, *found] if name in found and not _is_litter(name)}


def split(games: GameList) -> list[str | Path]:
    if isinstance(games, str):
        return [entry.strip() for entry in games.split(",") if entry.strip()]
    return [games] if isinstance(games, Path) else list(games)


def choose(games: GameList, games_folder: Path, base: Path = Path()) -> dict[str, Path]:
    """Each game's folder by its name, in home's order. Folders are found from `base`."""
    known = shipped(games_folder)
    entries = split(games)
    if not entries:
        raise UserError(f"no game is listed; give folders, {ALL}, or some of {', '.join(known)}")
    words = [entry.lower() if isinstance(entry, str) else "" for entry in entries]
    chosen: dict[str, Path] = {}
    for entry, word in zip(entries, words, strict=True):
        if word == ALL:
            folders = [folder for name, folder in known.items() if name not in words]
        else:
            folders = [known.get(word) or _own_folder(entry, base, known)]
        for folder in folders:
            name = name_of(folder)
            if name in chosen:
                other = chosen[name]
                cause = "is listed twice" if other == folder else f"clashes with {other}; rename the folder"
                raise UserError(f"{folder}: the name {name} {cause}")
            chosen[name] = folder
    if len(chosen) > MOST_GAMES:
        raise UserError(f"{len(chosen)} games are listed, but a box holds {MOST_GAMES} at most")
    return chosen


def _own_folder(entry: str | Path, base: Path, known: Collection[str]) -> Path:
    folder = Path(os.path.abspath(base / os.path.expanduser(entry)))
    if not os.path.isdir(folder):
        close = difflib.get_close_matches(str(entry).lower()[:40], known, 1)
        advice = f"did you mean {close[0]}?" if close else f"the shipped games are {', '.join(known)}"
        raise UserError(f"{str(entry)[:200]}: no such game or folder; {advice}")
    if not _has_code(folder):
        raise UserError(
            f"{folder / SCRIPT}: missing; a game needs it, or a {SCREENS}; see `tabletimer new-game`"
        )
    if not any(path.name.lower() == "en.txt" for path in folder.iterdir()):
        raise UserError(f"{folder / 'en.txt'}: missing, and every game needs it; see `tabletimer new-game`")
    return folder
