"""After an unexpected exception or a hang: record it, say so, restart, and never loop."""

import sys
from micropython import const
from time import sleep_ms

from tabletimer.hardware import power

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.hardware.panel import Panel
    from tabletimer.shelf import Shelf
    from tabletimer.ui.canvas import Canvas

# Crashes are "in a row" until the device has run this long.
HEALTHY_AFTER_S = 30
_DROP_PLAY_AT = const(2)
_STOP_AT = const(4)
_MESSAGE_MS = const(2000)


def count_crashes() -> int:
    """At boot. A hang ends in a watchdog reset, which is counted only now."""
    crashes = power.crashes_in_a_row()
    if power.woken_by_watchdog():
        crashes += 1
        power.note_crashes(crashes)
        if crashes >= _STOP_AT:
            raise RuntimeError("the watchdog keeps firing")
    return crashes


def drop_crashing_play(crashes: int, shelf: "Shelf") -> bool:
    activity = shelf.current
    if crashes < _DROP_PLAY_AT or not (activity.shown_play() or activity.in_progress()):
        return False
    activity.drop_play()
    shelf.note_progress()
    shelf.saver.set_aside(activity.name)
    return True


def after_crash(error: Exception, panel: "Panel", canvas: "Canvas") -> None:
    """Restarts the chip, unless that has stopped helping."""
    crashes = power.crashes_in_a_row() + 1
    power.note_crashes(crashes)
    sys.print_exception(error)
    try:
        from tabletimer import crash_report

        crash_report.record(error)
        crash_report.show(panel, canvas, "notice.restart" if crashes < _STOP_AT else "notice.stopped")
    except Exception as further:  # whatever broke may break the report too
        sys.print_exception(further)
    if crashes < _STOP_AT:
        sleep_ms(_MESSAGE_MS)
        power.restart()
    power.note_crashes(0)
