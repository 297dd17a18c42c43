"""The activities. Only the one last opened is in memory; one that fails is unloaded, and the rest go on."""

from tabletimer.catalogue import NAMES
from tabletimer.hardware import power
from tabletimer.overlay import borrow
from tabletimer.saving import record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tabletimer.overlay import Overlay
    from tabletimer.saving.saver import Saver
    from tabletimer.screens.activity import Activity
    from tabletimer.screens.home import Home


class Shelf:
    overlay: "Overlay"  # the modules of the current activity

    def __init__(self, saver: "Saver", home: "Home", options: dict[str, str]) -> None:
        self.saver, self.home, self.options = saver, home, options
        self.found_broken = False  # until somebody has told the players
        self.current: Activity | None = None
        self.unsurveyed = list(NAMES)
        self.to_look_into: list[str] = []  # their saves are of version 1, which does not tell the progress
        self._prepared = ""
        # MicroPython keeps the names of all the code that it has loaded, until the chip restarts.
        self.restart_frees_memory = True
        self._loading: Any = None  # that module, until an activity is taken

    def take(self, name: str) -> "Activity | None":
        """None if it fails to load."""
        if not self._holds(name):
            self._make_room().take(self, name)
        self._loading = None
        return self.current

    def is_prepared(self) -> bool:
        return self._prepared is self.home.selected() and not self.to_look_into

    def prepare(self) -> bool:
        """One piece of work while home is shown. Returns whether home may have something new to say."""
        if self.to_look_into:
            self._make_room().look_into(self, self.to_look_into.pop(0))
            return True
        self._prepared = name = self.home.selected()
        if not self._holds(name):
            self._make_room().prepare(name)
        return False

    def survey_one(self) -> None:
        """Reads one more save, so that damage is found and home knows what is in progress."""
        name = self.unsurveyed.pop(0)
        if self.saver.progress(name) == record.UNKNOWN:
            self.to_look_into.append(name)
        self.saver.forget(name)

    def unload(self, keep_changes: bool = True) -> None:
        if self.current:
            self.saver.unload(self.current.name, keep_changes)
            self.current = None
            self.overlay.unload()
            self.restart_frees_memory = self.restart_frees_memory or keep_changes

    def fail(self, error: Exception) -> None:
        """An activity raised. It will come back as it was last saved."""
        saver = self.saver
        self.unload(keep_changes=False)
        if isinstance(error, MemoryError) and self.restart_frees_memory:
            saver.note(self.home.name)  # so that the game that did not fit is opened afterwards
            saver.save_all()
            if not saver.unsaved:
                print("The memory is full. Restarting, to make room for the game.")
                power.restart_to_reopen()
        from tabletimer.system import crash_report

        self.found_broken = True
        crash_report.record(error)

    def _holds(self, name: str) -> bool:
        return self.current is not None and self.current.name == name

    def _make_room(self) -> "Any":
        """Returns system/loading.py, which is never loaded beside an activity."""
        self.unload()
        if not self._loading:
            power.speed_up()
            self._loading = borrow("system.loading")
        return self._loading
