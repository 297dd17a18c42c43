"""Carries a board's saves across an erase. They wait on this computer's disk, in case anything fails."""

import contextlib
import hashlib
import tempfile
import time
from pathlib import Path

import platformdirs

from boards.build.bundle import MAIN, MAIN_MARK
from boards.errors import UserError
from boards.flash.deploy import copy_file
from boards.flash.usb import Connection

_FOLDER = "saves"
_WAITING = "waiting"  # beside a copy, until it is back on a board


def read_saves(board: Connection) -> dict[str, bytes]:
    """Nothing may be written afterwards, until the board has restarted with its stock mount."""
    board.call("mount_for_long_saves")
    saves = {}
    for path, digest in board.call("digests", _FOLDER).items():
        if digest and path.count("/") == 1:
            saves[path] = board.read(path)
            if hashlib.sha256(saves[path]).hexdigest() != digest:
                raise UserError(f"{path} arrived damaged; try another cable, and run this again")
    return saves


def saves_in(file_system: bytes | None) -> dict[str, bytes] | None:
    """From what `interpreter.read_file_system` gave. None if there may be saves, but they can't be read."""
    if not file_system:
        return None if file_system is None else {}
    from boards.flash.file_system import read_folder

    return read_folder(file_system, _FOLDER)


def keep_on_disk(saves: dict[str, bytes]) -> Path:
    _parent().mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix=time.strftime("%Y-%m-%d-%H%M%S-"), dir=_parent()), _FOLDER)
    folder.mkdir()
    for path, data in saves.items():
        with contextlib.suppress(ValueError):  # a name that this computer can't have is none of ours
            (folder / Path(path).name).write_bytes(data)
    folder.with_name(_WAITING).touch()
    return folder


def put_back(board: Connection) -> None:
    """The latest that are still waiting, even from an earlier run. None of the board's own is replaced."""
    for mark in sorted(_parent().glob(f"*/{_WAITING}"))[-1:]:
        there = {f"{_FOLDER}/{name}" for name in board.call("names_in", _FOLDER)}
        main = board.call("beginning", MAIN)
        if main and (there or not main.startswith(MAIN_MARK)):
            return  # this is another board, which was never erased
        files = {f"{_FOLDER}/{path.name}": path for path in mark.with_name(_FOLDER).iterdir()}
        board.call("make_folder", _FOLDER)
        for name in files.keys() - there:
            copy_file(board, name, files[name].read_bytes())
        mark.unlink()
        print(f"Put {len(files)} saved files back.")


def _parent() -> Path:
    return platformdirs.user_data_path("tabletimer", appauthor=False) / "from-boards"
