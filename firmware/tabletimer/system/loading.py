"""Loads an activity's code onto the shelf. This is in memory only during the boot and on home."""

import gc
import sys
from micropython import const

from tabletimer.catalogue import GAME_COUNT, NAMES, SCRIPTS
from tabletimer.hardware import power
from tabletimer.overlay import Overlay, load, unload
from tabletimer.saving import record
from tabletimer.saving.restoring import restored
from tabletimer.ui.fonts import TALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tabletimer.screens.activity import Activity
    from tabletimer.system.shelf import Shelf

# A game runs on one of two engines, and the other one leaves the memory to it.
_SCRIPT_ENGINE = const("tabletimer.kit")
_CLASS_ENGINE = const("tabletimer.rules.sitting")
# Left to fill the heap, an import's garbage scatters what lives on, until no large block is left.
_MOST_GARBAGE_BYTES = const(16_000)
_NO_LIMIT = const(-1)  # at other times a limit would also count the frames of calls, which are freed at once


def reopen(shelf: "Shelf", was_restarted_for_it: bool) -> "Activity":
    """At boot: the play that was on screen, else home."""
    name, shelf.restart_frees_memory = shelf.home.last_opened, not was_restarted_for_it
    gc.threshold(_NO_LIMIT)  # start.py has set one, and this boot may load nothing more
    if shelf.saver.progress(name) in (record.ON_SCREEN, record.UNKNOWN):
        activity = _load(shelf, name)
        if activity and activity.comes_back():
            return activity
    if not was_restarted_for_it:
        return shelf.home
    if not shelf.current:
        take(shelf, name)
    if shelf.current:
        shelf.current.open()
    return shelf.current or shelf.home


def take(shelf: "Shelf", name: str) -> None:
    """Onto an empty shelf."""
    TALL.forget_bitmap()
    gc.collect()
    activity = _load(shelf, name)
    if activity:
        activity.leave()  # a power cut may have left it marked as on screen


def look_into(shelf: "Shelf", name: str) -> None:
    shelf.restart_frees_memory = False  # a restart would open a game that nobody chose
    take(shelf, name)
    shelf.restart_frees_memory = True


def prepare(name: str) -> None:
    """With its engine loaded, opening a game reads only its own modules."""
    if _engine_of(name) and _engine_of(name) not in sys.modules:
        try:
            _load_engine(name)
        except Exception:
            pass  # it fails again when the game is opened, and is reported then
        gc.threshold(_NO_LIMIT)


def _engine_of(name: str) -> str:
    return _SCRIPT_ENGINE if name in SCRIPTS else _CLASS_ENGINE if NAMES.index(name) < GAME_COUNT else ""


def _load_engine(name: str) -> None:
    power.speed_up()
    gc.threshold(_MOST_GARBAGE_BYTES)
    if _engine_of(name):
        load(_engine_of(name))


def _maker_of(name: str) -> "Any":
    if name in SCRIPTS:
        script = load(f"tabletimer.games.{name}.game")
        return lambda: load("tabletimer.kit").ScriptGame(script, SCRIPTS[name])
    module = f"games.{name}.screens" if _engine_of(name) else "screens." + name
    return load("tabletimer." + module).ACTIVITY


def _load(shelf: "Shelf", name: str) -> "Activity | None":
    if name in shelf.unsurveyed:
        shelf.unsurveyed.remove(name)
    other, overlay = _SCRIPT_ENGINE if _engine_of(name) == _CLASS_ENGINE else _CLASS_ENGINE, Overlay()
    try:
        unload([other] if other in sys.modules else [])
        _load_engine(name)
        shelf.overlay = overlay = Overlay()
        shelf.current = restored(shelf.saver, name, _maker_of(name))
    except Exception as error:
        shelf.saver.unload(name, keep_changes=False)
        overlay.unload()
        shelf.fail(error)
    gc.threshold(_NO_LIMIT)  # or a collection could hold up the first picture
    return shelf.current
