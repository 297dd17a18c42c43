"""The activities. Only the one last opened is in memory; the others wait as their saves."""

import gc

# What the games share stays loaded, so that opening one reads only its own modules.
import tabletimer.screens.game
import tabletimer.ui.clock  # noqa: F401
from tabletimer.overlay import Overlay
from tabletimer.screens import ACTIVITIES
from tabletimer.screens.home import Home

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.saver import Saver
    from tabletimer.screens.activity import Activity


class Shelf:
    current: "Activity"
    _overlay: Overlay

    def __init__(self, saver: "Saver") -> None:
        """Reads every save, so that damage is found and home knows what is in progress."""
        self.saver = saver
        self.options: dict[str, str] = {}  # the settings in effect
        self.home = saver.load(Home)
        for name in ACTIVITIES:
            if name != self.home.last_opened:
                self._load(name).leave()
                self._put_away()
        if not self._load(self.home.last_opened).shown_play():
            self.current.leave()
        self.note_progress()

    def note_progress(self) -> None:
        """Tell home whether the activity in memory has something to come back to."""
        self.home.in_progress_by_name[self.current.name] = self.current.in_progress()

    def take(self, name: str) -> "Activity":
        if name != self.current.name:
            self._put_away()
            self._load(name)
        return self.current

    def erase_others(self) -> None:
        kept = self._overlay, self.current
        for name in ACTIVITIES:
            if name != kept[1].name:
                self._load(name).erase()
                self.saver.note(name, False)
                self._put_away()
        self._overlay, self.current = kept

    def _load(self, name: str) -> "Activity":
        gc.collect()
        self._overlay = Overlay("tabletimer.screens." + name)
        activity: Activity = self.saver.load(self._overlay.module.ACTIVITY)
        self.options.update(activity.options())
        self.current = activity
        return activity

    def _put_away(self) -> None:
        self.note_progress()
        self.saver.put_away(self.current.name)
        self.current = self.home
        self._overlay.unload()
