"""Carries a box's saves and wiring across an erase. They wait on this computer, in case anything fails."""

import contextlib
import dataclasses
import json
import tempfile
import time
from pathlib import Path

import platformdirs

from boards.build.bundle import MAIN, MAIN_MARK
from boards.flash.box import Box
from boards.flash.usb import Connection
from boards.profiles.chips import Chip

FOLDER = "saves"
_WAITING = "waiting"  # beside a copy, until it is back on a board
_STOCK_READ_BYTES, _WIDEST_READ_BYTES = 32, 256


def read_saves(board: Connection) -> dict[str, bytes]:
    """By their paths on the board."""
    board.call("remount", _WIDEST_READ_BYTES)
    saves = board.read_tree(FOLDER)
    board.call("remount", _STOCK_READ_BYTES)
    return saves


def new_folder_for_a_copy() -> Path:
    _parent().mkdir(parents=True, exist_ok=True)
    return Path(tempfile.mkdtemp(prefix=time.strftime("%Y-%m-%d-%H%M%S-"), dir=_parent()))


def keep_on_disk(saves: dict[str, bytes], box: Box | None, chip: Chip) -> Path:
    copy = new_folder_for_a_copy()
    (copy / FOLDER).mkdir()
    for path, data in saves.items():
        with contextlib.suppress(ValueError):  # a name that this computer can't have is none of ours
            if (copy / path).resolve().is_relative_to(copy.resolve()):
                (copy / path).parent.mkdir(parents=True, exist_ok=True)
                (copy / path).write_bytes(data)
    if box:
        (copy / f"{chip.name}.json").write_text(json.dumps(dataclasses.asdict(box)), "utf-8")
    (copy / _WAITING).touch()
    return copy / FOLDER


def waiting_copy() -> Path | None:
    """The latest that is not back on a board, even from an earlier run."""
    return max((mark.parent for mark in _parent().glob(f"*/{_WAITING}")), default=None)


def waiting_copy_for(board: Connection, box: Box | None) -> Path | None:
    """None for another board, which was never erased."""
    copy = waiting_copy()
    if not copy or board.call("has_foreign_main", MAIN_MARK.decode()):
        return None
    return None if box and board.call("has_code", MAIN) and board.call("listing", FOLDER) else copy


def box_of(copy: Path | None, chip: Chip | None) -> Box | None:
    """As it was before the erase. Its wiring would be wrong on any other chip."""
    if copy and chip and (path := copy / f"{chip.name}.json").exists():
        return Box(**json.loads(path.read_bytes()))
    return None


def put_back(board: Connection, copy: Path) -> None:
    """None of the board's own is replaced."""
    there = read_saves(board)
    files = {path.relative_to(copy).as_posix(): path for path in (copy / FOLDER).rglob("*") if path.is_file()}
    for name in sorted(files.keys() - there.keys()):
        board.write(name, files[name].read_bytes())
    if files:
        print(f"Put {len(files)} saved files back.")


def stop_waiting(copy: Path) -> None:
    (copy / _WAITING).unlink()


def _parent() -> Path:
    return platformdirs.user_data_path("tabletimer", appauthor=False) / "from-boards"
