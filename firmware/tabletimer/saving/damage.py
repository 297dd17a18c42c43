"""What is done about a save that can't be read or finds no room. This is loaded only then."""

import os
import sys
from micropython import const

from tabletimer.hardware import storage
from tabletimer.saving import record
from tabletimer.saving.saver import packed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tabletimer.saving.earlier import EarlierPlays
    from tabletimer.screens.activity import Activity

_SLOTS = const(9)
_NO_SPACE = const(28)
_FREE_BLOCKS = const(3)  # in what `os.statvfs` gives
_MOST_BLOCKS_FOR_A_WRITE = const(3)  # one for the file, and two for a new folder


def make_room(earlier: "EarlierPlays", error: OSError) -> bool:
    """If the flash is full, the oldest play of the longest list goes. Returns whether one did."""
    if error.args[0] != _NO_SPACE or os.statvfs("/")[_FREE_BLOCKS] >= _MOST_BLOCKS_FOR_A_WRITE:
        return False
    folders = [folder for folder in storage.names("") if folder.endswith(".plays")]
    lists = [(earlier.on_flash(folder.rpartition(".")[0]), folder) for folder in folders]
    numbers, folder = max(lists + [([], "")], key=lambda each: (len(each[0]), each[1]))
    if numbers:
        storage.remove(f"{folder}/{numbers[-1]}.sav")
    return bool(numbers)


def set_aside(file: str) -> None:
    """Renames it to NAME.bad1, .bad2, ...; once all are taken, the last is replaced."""
    if storage.exists(file):
        storage.rename(file, _next_name(file))


def report_misfit(create: "Callable[[], Activity]", file: str, data: bytes, error: Exception) -> bool:
    """For a save that is whole, but does not fit its game. Returns whether the players should be told.

    The file stays until a new play replaces it, so mending the code brings the old play back. A copy is set
    aside, and if that copy is there already, the players were told before.
    """
    from tabletimer.saving.restoring import restore_from  # a full flash has no need of it

    if not isinstance(error, (ValueError, LookupError, ArithmeticError)):
        raise error  # wrong numbers can't cause it
    activity = create()
    activity.open()
    if activity.hold_target():
        activity.finish()  # as holding GO accepts a setup
    # This raises if it can't read back even a new play. Then the fault is in its code.
    restore_from(create(), record.unpack(packed(activity)))
    print(file, "does not fit the code that reads it:", error)
    if not isinstance(error, record.Misfit):
        sys.print_exception(error)
    copy = record.resealed(data)  # release 1.1 did not pad its saves
    try:
        if any(storage.read(name) == copy for name in _names_aside(file)):
            return False
        storage.write(_next_name(file), copy)
    except OSError:
        pass  # the flash is full, so nothing can replace the file either
    return True


def _names_aside(file: str) -> list[str]:
    return [f"{file}.bad{slot}" for slot in range(1, _SLOTS + 1)]


def _next_name(file: str) -> str:
    names = _names_aside(file)
    return ([name for name in names if not storage.exists(name)] + names[-1:])[0]
