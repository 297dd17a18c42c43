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
        self.prepared = ""
        # MicroPython keeps the names of all the code that it has loaded, until the chip restarts.
        self.restart_frees_memory = True
        self._loading: Any = None

    def loading(self) -> "Any":
        """The module that loads an activity. It makes way for the one that is taken."""
        if not self._loading:
            power.speed_up()
            self._loading = borrow("system.loading")
        return self._loading

    def take(self, name: str) -> "Activity | None":
        """None if it fails to load."""
        if not self.current or self.current.name != name:
            self.unload()
            self.loading().take(self, name)
        self._loading = None
        return self.current

    def is_prepared(self) -> bool:
        return self.prepared is self.home.selected() and not self.to_look_into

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
