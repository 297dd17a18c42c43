"""The files in the folder of saves. Each is wholly old or wholly new, whenever the power goes.

Every few writes, littlefs tidies the folder that was written to. That stops the chip for about 13 ms for each
file in it, on top of an erase, and two taps in one stop count as one. So a file is written to the sub-folder
`latest`, which is nearly empty, and `settle` moves it into place when nobody is playing.
"""

import os
from micropython import const

FOLDER = const("saves")
LONGEST_BYTES = const(4096)  # a game may fill 2,048, and the kit needs room for its own part
_LATEST = const("latest")
_TEMPORARY = const("new.tmp")
_NO_SUCH_FILE = const(2)
_SIZE = const(6)  # in what `os.stat` gives

unsettled: list[str] = []  # the files whose newest version is in `latest`, the last written last
settles_later = False  # whoever sets this must call `settle`


def find_unsettled() -> None:
    """At boot, before anything is read."""
    try:
        # After a power cut in a move between folders, littlefs hides a second file too, until it has finished
        # the move. It does that before any change, even one that fails.
        os.remove(_in_latest(_TEMPORARY))
    except OSError:
        pass  # as a rule, there is no such file
    try:
        unsettled[:] = [name for name in os.listdir(_in_place(_LATEST)) if name != _TEMPORARY]
    except OSError:
        pass  # nothing has been saved yet


def settle(name: str) -> None:
    if name in unsettled:
        os.rename(_in_latest(name), _in_place(name))
        unsettled.remove(name)


def settle_all() -> None:
    """For the tools on the other end of the USB cable. If it fails, the files are safe where they are."""
    find_unsettled()
    try:
        while unsettled:
            settle(unsettled[0])
    except OSError:
        pass


def exists(name: str) -> bool:
    """With no name, whether the folder does."""
    return name in unsettled or _is_in_place(name)


def read(name: str) -> bytes | None:
    """None if there is no such file; OSError if it is there but can't be read."""
    try:
        with open(_in_latest(name) if name in unsettled else _in_place(name), "rb") as file:
            size = file.seek(0, 2)  # `read` first takes a free block as large as it is asked for
            file.seek(0)
            return bytes(file.read(min(size, LONGEST_BYTES)))
    except OSError as error:
        if error.args[0] != _NO_SUCH_FILE and exists(name):  # the page's port has another number
            raise
        return None


def names(folder: str) -> list[str]:
    """What is in this sub-folder, in no set order. Empty if there is no such folder."""
    return os.listdir(_in_place(folder)) if _is_in_place(folder) else []


def write(name: str, data: bytes) -> None:
    """The name may be in a sub-folder, as in "dice.plays/3.sav"."""
    if not settles_later or "/" in name:
        _write_temporary(data)
        rename(_LATEST + "/" + _TEMPORARY, name)
        return
    if name in unsettled and os.stat(_in_latest(name))[_SIZE] <= len(data):
        # This leaves far less to tidy than a rename. The old bytes stay until the file is closed.
        with open(_in_latest(name), "r+b") as file:
            file.write(data)
    else:
        _write_temporary(data)
        os.rename(_in_latest(_TEMPORARY), _in_latest(name))
    unsettled[:] = [other for other in unsettled if other != name] + [name]


def rename(name: str, new_name: str) -> None:
    """It replaces any file of the new name."""
    settle(name)
    settle(new_name)
    if "/" in new_name:
        _make_folder(new_name.split("/")[0])
    os.rename(_in_place(name), _in_place(new_name))


def remove(name: str) -> None:
    """A file that is not there is no error."""
    settle(name)
    if _is_in_place(name):
        os.remove(_in_place(name))


def _write_temporary(data: bytes) -> None:
    """Opening the file itself with "wb" would do against a power cut, but Ctrl-C would leave it empty."""
    if not _is_in_place(_LATEST):
        _make_folder("")
        _make_folder(_LATEST)
    with open(_in_latest(_TEMPORARY), "wb") as file:
        file.write(data)


def _in_place(name: str) -> str:
    return FOLDER + "/" + name if name else FOLDER


def _in_latest(name: str) -> str:
    return _in_place(_LATEST + "/" + name)


def _is_in_place(name: str) -> bool:
    try:
        os.stat(_in_place(name))
    except OSError:
        return False
    return True


def _make_folder(name: str) -> None:
    if not _is_in_place(name):
        os.mkdir(_in_place(name))
