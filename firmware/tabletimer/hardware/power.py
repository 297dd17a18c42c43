"""The watchdog, resets, the chip's speed, and the note that outlives a reset."""

import machine
from micropython import const

_WATCHDOG_MS = const(8000)
# The watchdog can't be stopped, and would reboot the board in the middle of a copy.
_PARKED_WATCHDOG_MS = const(12 * 60 * 60 * 1000)
# RTC memory holds one of these, and then the number of crashes. It survives a reset, but not a power cut.
_RUNNING = const(b"TT running")
_STOPPED = const(b"TT stopped")  # on purpose: by a restart, or by Ctrl-C
_REOPEN = const(b"TT reopen")
_USUAL_HZ = const(160_000_000)
_FASTEST_HZ = const(240_000_000)

_is_fast = False


def speed_up() -> None:
    """While code is loaded. It draws more current, so `slow_down` follows soon."""
    global _is_fast
    if not _is_fast:
        try:
            machine.freq(_FASTEST_HZ)
        except ValueError:
            return  # the C3 stops at 160 MHz
        _is_fast = True


def slow_down() -> None:
    global _is_fast
    if _is_fast:
        machine.freq(_USUAL_HZ)
        _is_fast = False


def start_watchdog() -> machine.WDT:
    return machine.WDT(timeout=_WATCHDOG_MS)


def park_watchdog() -> None:
    machine.WDT(timeout=_PARKED_WATCHDOG_MS)


def count_crashes() -> int:
    """At boot. A hang or a panic of the chip ends in a reset, which is counted only now.

    The chip gives the same cause for a panic as for a restart that was asked for, so the note decides.
    """
    crashes = crashes_in_a_row()
    if _noted() == _RUNNING and machine.reset_cause() in (machine.WDT_RESET, machine.HARD_RESET):
        crashes += 1
    note_crashes(crashes)
    return crashes


def woken_from_sleep() -> bool:
    return machine.reset_cause() == machine.DEEPSLEEP_RESET


def crashes_in_a_row() -> int:
    return machine.RTC().memory()[-1] if _noted() in (_RUNNING, _STOPPED) else 0


def note_crashes(count: int) -> None:
    _note(_RUNNING, count)


def note_stop() -> None:
    """The next reset is no crash."""
    _note(_STOPPED, crashes_in_a_row())


def _note(state: bytes, crashes: int) -> None:
    machine.RTC().memory(state + bytes((min(crashes, 255),)))


def _noted() -> bytes:
    return bytes(machine.RTC().memory()[:-1])


def restart() -> None:
    note_stop()
    machine.reset()


def restart_to_reopen() -> None:
    _note(_REOPEN, 0)
    machine.reset()


def was_restarted_to_reopen() -> bool:
    """Until `count_crashes` is called."""
    return _noted() == _REOPEN


def restart_once() -> None:
    """Returns if there has just been a crash, since a restart did not help then."""
    if not crashes_in_a_row():
        note_crashes(1)
        restart()
