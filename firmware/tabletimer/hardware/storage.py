"""The files in the folder of saves. Each is wholly old or wholly new, whenever the power goes."""

import os
from micropython import const

FOLDER = const("saves")
LONGEST_BYTES = const(4096)  # a game may fill 2,048, and the kit needs room for its own part
_TEMPORARY = const("new.tmp")


def exists(name: str) -> bool:
    """With no name, whether the folder does."""
    try:
        os.stat(FOLDER + "/" + name if name else FOLDER)
    except OSError:
        return False
    return True


def read(name: str) -> bytes | None:
    """None if there is no such file; OSError if it is there but can't be read."""
    try:
        with open(FOLDER + "/" + name, "rb") as file:
            return bytes(file.read(LONGEST_BYTES))
    except OSError:
        if exists(name):  # the error's number differs from port to port
            raise
        return None


def names(folder: str) -> list[str]:
    """What is in this sub-folder, in no set order. Empty if there is no such folder."""
    return os.listdir(FOLDER + "/" + folder) if exists(folder) else []


def write(name: str, data: bytes) -> None:
    """The name may be in a sub-folder, as in "dice.plays/3.sav"."""
    _make_folder("")
    # Writing in place would do against a power cut, but Ctrl-C would commit a truncated file.
    with open(FOLDER + "/" + _TEMPORARY, "wb") as file:
        file.write(data)
    rename(_TEMPORARY, name)


def rename(name: str, new_name: str) -> None:
    """It replaces any file of the new name."""
    if "/" in new_name:
        _make_folder(new_name.split("/")[0])
    os.rename(FOLDER + "/" + name, FOLDER + "/" + new_name)


def remove(name: str) -> None:
    """A file that is not there is no error."""
    if exists(name):
        os.remove(FOLDER + "/" + name)


def _make_folder(name: str) -> None:
    if not exists(name):
        os.mkdir(FOLDER + "/" + name if name else FOLDER)
