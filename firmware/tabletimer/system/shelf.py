"""The activities. Only the one last opened is in memory; one that fails is unloaded, and the rest go on."""

import gc
import sys
from micropython import const

from tabletimer.catalogue import GAME_COUNT, NAMES, SCRIPTS
from tabletimer.hardware import power
from tabletimer.overlay import Overlay, borrow, load, unload
from tabletimer.saving import record
from tabletimer.screens.home import Home
from tabletimer.system import garbage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tabletimer.saving.saver import Saver
    from tabletimer.screens.activity import Activity

# A game runs on one of two engines, and the other one leaves the memory to it.
_SCRIPT_ENGINE = const(("tabletimer.kit",))
_CLASS_ENGINE = const(("tabletimer.rules.play", "tabletimer.rules.sitting", "tabletimer.rules.numbers"))


def _engine_of(name: str) -> tuple[str, ...]:
    return _SCRIPT_ENGINE if name in SCRIPTS else _CLASS_ENGINE if NAMES.index(name) < GAME_COUNT else ()


def _maker_of(name: str) -> "Any":
    if name in SCRIPTS:
        script = load(f"tabletimer.games.{name}.game")
        return lambda: load("tabletimer.kit").ScriptGame(script, SCRIPTS[name])
    return load(
        f"tabletimer.games.{name}.screens" if _engine_of(name) else "tabletimer.screens." + name
    ).ACTIVITY


class Shelf:
    def __init__(self, saver: "Saver", reopening: bool = False) -> None:
        """`reopening` if the chip has just restarted to make room for a game."""
        self.saver = saver
        self.found_broken = False  # until somebody has told the players
        self.current: Activity | None = None
        self.home = saver.load(Home.name, Home)
        self.options: dict[str, str] = borrow("screens.options").load_options(saver)  # those in effect
        self.unsurveyed = list(NAMES)
        self.to_look_into: list[str] = []  # their saves are of version 1, which does not tell the progress
        self._reopening = reopening
        self._prepared = ""
        # MicroPython keeps the names of all the code that it has loaded, until the chip restarts.
        self._restart_frees_memory = not reopening

    def reopen(self) -> "Activity":
        """At boot: the play that was on screen, else home."""
        name = self.home.last_opened
        if self._progress(name) in (record.ON_SCREEN, record.UNKNOWN):
            activity = self.load(name)
            if activity and activity.comes_back():
                return activity
        activity = self.take(name) if self._reopening else None
        if activity:
            activity.open()
        return activity or self.home

    def take(self, name: str) -> "Activity | None":
        """None if it fails to load."""
        if not self.current or self.current.name != name:
            power.speed_up()
            self._restart_frees_memory = self._restart_frees_memory or self.current is not None
            self.unload()
            gc.collect()
            activity = self.load(name)
            if activity:
                activity.leave()  # a power cut may have left it marked as on screen
        return self.current

    def is_prepared(self) -> bool:
        return self._prepared is self.home.selected()

    def prepare(self) -> None:
        """Loads the engine of the game that home points at, so that opening it reads only its own modules."""
        self._prepared = name = self.home.selected()
        needed = _engine_of(name)
        if all(module in sys.modules for module in needed):
            return
        power.speed_up()
        self._restart_frees_memory = self._restart_frees_memory or self.current is not None
        self.unload()
        garbage.expect_loading()
        try:
            for module in needed:
                load(module)
        except Exception:
            pass  # it fails again when the game is opened, and is reported then
        garbage.end_loading()

    def survey_one(self) -> None:
        """Reads one more save, so that damage is found and home knows what is in progress."""
        name = self.unsurveyed[0]
        if self._progress(name) == record.UNKNOWN:
            self.to_look_into.append(name)
        self.saver.forget(name)

    def look_into_one(self) -> None:
        """Only while home is on screen, because two games do not fit the heap together."""
        name = self.to_look_into.pop(0)
        self.unload()
        self._restart_frees_memory = False  # a restart would open a game that nobody chose
        self.take(name)
        self._restart_frees_memory = True

    def fail(self, error: Exception) -> None:
        """The activity in memory raised. It will come back as it was last saved."""
        self.unload(keep_changes=False)
        self._report(error)

    def load(self, name: str) -> "Activity | None":
        if name in self.unsurveyed:
            self.unsurveyed.remove(name)
        power.speed_up()
        garbage.expect_loading()
        engine, overlay = _engine_of(name), Overlay()
        try:
            other = _SCRIPT_ENGINE if engine is _CLASS_ENGINE else _CLASS_ENGINE
            unload([module for module in other if module in sys.modules])
            for module in engine:
                load(module)
            self.overlay = overlay = Overlay()
            self.current = self.saver.load(name, _maker_of(name))
        except Exception as error:
            self.current = None
            self.saver.unload(name, keep_changes=False)
            overlay.unload()
            self._report(error)
        garbage.end_loading()  # or a collection could hold up the first picture
        return self.current

    def unload(self, keep_changes: bool = True) -> None:
        if self.current:
            self.saver.unload(self.current.name, keep_changes)
            self.current = None
            self.overlay.unload()

    def _progress(self, name: str) -> int:
        if name in self.unsurveyed:
            self.unsurveyed.remove(name)
        return self.saver.progress(name)

    def _restart_with_empty_heap(self) -> None:
        """The game that did not fit is opened again afterwards. It returns if a save can't be written."""
        saver = self.saver
        saver.note(self.home.name)
        saver.save_all()
        if not saver.unsaved:
            print("The memory is full. Restarting, to make room for the game.")
            power.restart_to_reopen()

    def _report(self, error: Exception) -> None:
        if isinstance(error, MemoryError) and self._restart_frees_memory:
            self._restart_with_empty_heap()
        from tabletimer.system import crash_report

        self.found_broken = True
        crash_report.record(error)
