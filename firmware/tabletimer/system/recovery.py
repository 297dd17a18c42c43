"""After an exception outside any game, a hang or a panic: record it, say so, restart, and never loop.

It is loaded only then.
"""

import sys
from micropython import const
from time import sleep_ms

from tabletimer.hardware import power
from tabletimer.hardware.buzzer import Buzzer
from tabletimer.hardware.panel import Panel
from tabletimer.system.shelf import Shelf
from tabletimer.ui.canvas import Canvas

_DROP_PLAY_AT = const(2)
_DROP_SAVE_AT = const(3)
_STOP_AT = const(4)
_MESSAGE_MS = const(2000)
_BEEP_MS = const(400)
_KEEPS_RESETTING = const("the chip keeps hanging or panicking")


def stop_if_no_boot_ends(crashes: int) -> None:
    """For a crash so early in the boot that `drop_crashing_play` is never reached."""
    if crashes > _STOP_AT:
        raise RuntimeError(_KEEPS_RESETTING)


def drop_crashing_play(crashes: int, shelf: Shelf) -> bool:
    """Returns whether there was one. If dropping it did not help, its whole save goes unread."""
    if crashes >= _STOP_AT:
        raise RuntimeError(_KEEPS_RESETTING)
    name = shelf.home.last_opened
    if crashes < _DROP_PLAY_AT or not shelf.saver.progress(name):
        return False
    activity = crashes < _DROP_SAVE_AT and shelf.take(name)
    if activity:
        activity.drop_play()
    shelf.saver.quarantine(name)
    return True


def after_crash(error: Exception, panel: Panel, canvas: Canvas, buzzer: Buzzer) -> None:
    """Restarts the chip, unless that has stopped helping."""
    crashes = power.crashes_in_a_row() + 1
    power.note_crashes(crashes)
    try:
        from tabletimer.system import crash_report

        crash_report.record(error)
        crash_report.show(panel, canvas, "notice.restart" if crashes < _STOP_AT else "notice.stopped")
    except Exception as further:  # whatever broke may break the report too
        sys.print_exception(further)
        _beep(buzzer)
    if crashes < _STOP_AT:
        sleep_ms(_MESSAGE_MS)
        power.restart()
    power.note_crashes(0)


def _beep(buzzer: Buzzer) -> None:
    """The box must not be both dark and silent."""
    buzzer.play((0, 2000, _BEEP_MS), 32768, 100)
    sleep_ms(_BEEP_MS)
    buzzer.silence()
