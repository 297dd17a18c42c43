"""Makes an activity from its save."""

from tabletimer.hardware import storage
from tabletimer.overlay import borrow
from tabletimer.saving import record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from tabletimer.saving.saver import Saver
    from tabletimer.screens.activity import Activity

    Kind = TypeVar("Kind", bound=Activity)


def restore_from(activity: "Activity", reader: record.Reader) -> None:
    if not 1 <= reader.layout <= activity.layout:
        raise record.Misfit(record.mistake("layout", reader.layout, activity.layout))
    activity.restore(reader)
    reader.finish()
    if reader.erased:
        activity.erase()


def restored(saver: "Saver", name: str, create: "Callable[[], Kind]") -> "Kind":
    """The activity as it was left, or a new one if it has no good save. The saver keeps it from now on.

    A fault in the activity's code is raised, and its file is left as it is.
    """

    def named() -> "Kind":
        activity = create()
        activity.name, activity.saver = name, saver
        return activity

    activity, reader = named(), saver.read(name)
    try:
        if reader:
            restore_from(activity, reader)
    except Exception as error:
        activity = named()
        if reader and not reader.erased:  # erasing is the way out of any save that the code can't read
            report_misfit = borrow("saving.damage").report_misfit
            is_news, reader = report_misfit(named, name + ".sav", saver.checked_bytes(name), error), None
            saver.found_damage = saver.found_damage or is_news
    # A game that has lost its save may still have its earlier plays.
    if not reader and hasattr(activity, "kit_plays") and storage.exists(name + ".plays"):
        activity.kit_plays = saver.earlier().on_flash(name)
    if reader and reader.version < record.FORMAT_VERSION:
        saver.note(name)  # so that it is converted only once
    saver.keep(activity, reader is not None)
    return activity
