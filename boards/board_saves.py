"""Carries a board's saves across an erase. They wait on this computer's disk, in case anything fails."""

import contextlib
import tempfile
import time
from pathlib import Path

import platformdirs

from boards.deploy import copy_file
from boards.usb import Connection

_FOLDER = "saves"


def read_saves(board: Connection) -> dict[str, bytes]:
    paths = [path for path, digest in board.call("digests", _FOLDER).items() if digest]
    return {path: board.read(path) for path in paths if path.count("/") == 1}


def keep_on_disk(saves: dict[str, bytes]) -> Path:
    parent = platformdirs.user_data_path("tabletimer", appauthor=False) / "from-boards"
    parent.mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix=time.strftime("%Y-%m-%d-"), dir=parent), _FOLDER)
    folder.mkdir()
    for path, data in saves.items():
        with contextlib.suppress(ValueError):  # a name that this computer can't have is none of ours
            (folder / Path(path).name).write_bytes(data)
    return folder


def put_back(board: Connection, saves: dict[str, bytes]) -> None:
    if saves:
        board.call("make_folder", _FOLDER)
        for path, data in saves.items():
            copy_file(board, path, data)
        print(f"Put {len(saves)} saved files back.")
