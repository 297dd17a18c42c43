"""Keeps each activity in a file of its own, and knows how long a write has waited."""

from micropython import const

from tabletimer.hardware import storage
from tabletimer.overlay import borrow
from tabletimer.saving import record, schedule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tabletimer.saving.earlier import EarlierPlays
    from tabletimer.screens.activity import Activity

_DAMAGE = const("saving.damage")


def packed(activity: "Activity") -> bytes:
    progress = record.ON_SCREEN if activity.comes_back() else int(activity.in_progress())
    while True:
        data = record.pack(activity.layout, progress, activity.snapshot())
        if len(data) <= storage.LONGEST_BYTES:
            return data
        if not activity.shorten_save():
            raise ValueError(record.mistake("too_long"))


class Saver:
    def __init__(self) -> None:
        self.unsaved: list[str] = []
        self.in_progress: dict[str, bool] = {}  # whether each has a play to come back to
        self.failed = False
        self.found_damage = False  # until somebody has told the players
        self.waited_ms = 0  # by the oldest change that is unsaved
        self.lull_in_ms = 0
        self.behind_ms = 0  # how long a clock has run since it was last saved
        self._timed = ""  # the activity that has this clock
        self._loaded: dict[str, Activity] = {}
        self._unloaded: dict[str, bytes] = {}  # newer than the flash
        self._on_flash: dict[str, bytes] = {}
        self._to_quarantine: list[str] = []
        self._earlier: EarlierPlays | None = None

    def earlier(self) -> "EarlierPlays":
        """It stays in memory until a save leaves it nothing to do."""
        self._earlier = self._earlier or borrow("saving.earlier").EarlierPlays()
        return self._earlier

    def read(self, name: str) -> record.Reader | None:
        """None if this activity has no good save."""
        data = self.checked_bytes(name)
        return record.unpack(data) if data else None

    def progress(self, name: str) -> int:
        """What its save says of its play."""
        reader = self.read(name)
        progress = reader.progress if reader else record.NO_PLAY
        self.in_progress[name] = progress > record.NO_PLAY
        return progress

    def keep(self, activity: "Activity", has_save: bool) -> None:
        """From now on, until `unload`."""
        name = activity.name
        if not has_save and name not in self._to_quarantine:
            self._on_flash[name] = packed(activity)  # nothing is written until it changes
        self._loaded[name], self.in_progress[name] = activity, activity.in_progress()

    def unload(self, name: str, keep_changes: bool = True) -> None:
        activity = self._loaded.pop(name, None)
        if name == self._timed and name not in self.unsaved:
            self.behind_ms = 0
        if activity and keep_changes and name in self.unsaved:
            self._unloaded[name] = packed(activity)
        elif self._earlier and not keep_changes:
            self._earlier.cancel(name)
        self.forget(name)

    def forget(self, name: str) -> None:
        """Frees the memory of a save that is not in use. It is read again when it is needed."""
        if self._on_flash.get(name) and name not in self._loaded and name not in self.unsaved:
            del self._on_flash[name]

    def quarantine(self, name: str) -> None:
        """Move this activity's file out of the way before anything is written in its place."""
        if name not in self._to_quarantine:
            self._to_quarantine.append(name)
        self.write_afresh(name)

    def write_afresh(self, name: str, data: bytes = b"") -> None:
        """Even if nothing changes. The `data` is for an activity that is not loaded."""
        self._unloaded[name], self._on_flash[name] = data, b""
        self.note(name)

    def note(self, name: str, more_soon: bool = False) -> None:
        """This activity may have changed; `more_soon` if the players are likely to press again."""
        if not self.unsaved:
            self.waited_ms = 0
        if name not in self.unsaved:
            self.unsaved.append(name)
        self.lull_in_ms = schedule.LULL_MS if more_soon else 0

    def note_clock(self, name: str, elapsed_ms: int) -> None:
        """This activity's clock has run on."""
        self._timed = name
        self.behind_ms += elapsed_ms
        if self.behind_ms >= schedule.CHECKPOINT_MS and name not in self.unsaved:
            self.note(name)

    def hurry(self) -> None:
        """What is unsaved no longer waits for the buttons."""
        self.waited_ms = max(self.waited_ms, schedule.LONGEST_WAIT_MS)

    def advance(self, elapsed_ms: int) -> None:
        """Let time pass while something is unsaved."""
        self.waited_ms += elapsed_ms
        self.lull_in_ms = max(0, self.lull_in_ms - elapsed_ms)

    def save_one(self, before_writing: "Callable[[], None]") -> None:
        """One file. If the activity has more, it stays first in line."""
        name = self.unsaved[0]
        try:
            if self._write(name, before_writing):
                return
        except OSError:
            self.failed = True
            self.unsaved.append(self.unsaved.pop(0))
            self.waited_ms, self.lull_in_ms = 0, schedule.RETRY_MS
            return
        self.unsaved.remove(name)
        self.forget(name)
        self.failed = self.failed and bool(self.unsaved)

    def save_all(self) -> None:
        """At once, or until a write fails."""
        self.failed = False
        while self.unsaved and not self.failed:
            self.save_one(lambda: None)

    def _write(self, name: str, before_writing: "Callable[[], None]") -> bool:
        """Returns whether there is more to do."""
        earlier = self._earlier
        if earlier and earlier.before_save(name, before_writing):
            return True
        if name == self._timed:
            self.behind_ms = 0
        data = packed(self._loaded[name]) if name in self._loaded else self._unloaded.get(name)
        if name in self._to_quarantine:
            before_writing()
            borrow(_DAMAGE).set_aside(name + ".sav")
            self._to_quarantine.remove(name)
        if data and data != self._on_flash.get(name):
            before_writing()
            try:
                storage.write(name + ".sav", data)
            except OSError as error:
                if not borrow(_DAMAGE).make_room(self.earlier(), error):
                    raise
                return True
            self._on_flash[name] = data
        self._unloaded.pop(name, None)
        has_more = earlier is not None and earlier.after_save(name)
        if earlier and earlier.is_done():
            self._earlier = None
        return has_more

    def checked_bytes(self, name: str) -> bytes:
        """Empty if there is no good save. A bad file is reported, and set aside."""
        data = self._unloaded.get(name) or self._on_flash.get(name)
        if data is None:
            try:
                data = storage.read(name + ".sav")
                if data is not None:
                    record.unpack(data)
            except (OSError, ValueError):
                self.found_damage = True
                self.quarantine(name)
                return b""
            self._on_flash[name] = data or b""
        return data or b""
