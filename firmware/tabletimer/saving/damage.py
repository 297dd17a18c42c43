"""What is done about a save that can't be read. Like the crash report, this is loaded only then."""

import sys
from micropython import const

from tabletimer.hardware import storage
from tabletimer.saving import record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.screens.activity import Activity

_SLOTS = const(9)


def set_aside(file: str) -> None:
    """Renames it to NAME.bad1, .bad2, ...; once all are taken, the last is replaced."""
    if storage.exists(file):
        storage.rename(file, _next_name(file))


def with_a_new_play(activity: "Activity") -> "Activity":
    activity.open()
    if activity.hold_target():
        activity.finish()  # as holding GO accepts a setup
    return activity


def report_misfit(file: str, data: bytes, error: Exception) -> bool:
    """For a save that is whole, but does not fit its game. Returns whether the players should be told.

    The file stays until a new play replaces it, so mending the code brings the old play back. A copy is set
    aside, and if that copy is there already, the players were told before.
    """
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
