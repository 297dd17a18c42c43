"""Keeps each activity in a file of its own, and knows when a write is due."""

from micropython import const

from tabletimer.hardware import storage
from tabletimer.rules import record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from tabletimer.screens.activity import Activity

    Kind = TypeVar("Kind", bound=Activity)

# A write stalls the loop, so it waits for a lull in the pressing, but not for ever.
_LULL_MS = const(500)
_OVERDUE_MS = const(1200)
_RETRY_MS = const(1000)


class Saver:
    def __init__(self) -> None:
        self.unsaved: list[str] = []
        self.failed = False
        self.found_damage = False
        self._loaded: dict[str, Activity] = {}
        self._put_away: dict[str, bytes] = {}  # may be newer than the flash
        self._on_flash: dict[str, bytes] = {}
        self._to_set_aside: list[str] = []
        self._wait_ms = 0
        self._overdue_in_ms = 0

    def load(self, create: "Callable[[], Kind]") -> "Kind":
        """The activity as it was left, or a new one if it has no good save."""
        activity = create()
        name = activity.name
        try:
            data = self._put_away.pop(name, None) or storage.read(name + ".sav")
            if data is not None:
                reader = record.Reader(record.decode(data))
                activity.restore(reader)
                reader.finish()
        except (OSError, ValueError):
            self.found_damage = True
            self.set_aside(name)
            activity = create()
        self._loaded[name] = activity
        if name not in self._on_flash:
            self._on_flash[name] = self._encode(name)
        return activity

    def put_away(self, name: str) -> None:
        """Let go of a loaded activity, keeping its state for `load` and for the next write."""
        data, on_flash = self._encode(name), self._on_flash[name]
        self._put_away[name] = on_flash if data == on_flash else data  # usually one copy will do
        del self._loaded[name]

    def set_aside(self, name: str) -> None:
        """Move this activity's file out of the way before anything is written in its place."""
        self._to_set_aside.append(name)
        self._on_flash[name] = b""
        self.note(name, False)

    def note(self, name: str, more_soon: bool) -> None:
        """This activity may have changed; `more_soon` if the players are likely to press again."""
        if not self.unsaved:
            self._overdue_in_ms = _OVERDUE_MS
        if name not in self.unsaved:
            self.unsaved.append(name)
        self._wait_ms = _LULL_MS if more_soon else 0

    def advance(self, elapsed_ms: int) -> None:
        """Let time pass while something is unsaved."""
        self._wait_ms = max(0, self._wait_ms - elapsed_ms)
        self._overdue_in_ms = max(0, self._overdue_in_ms - elapsed_ms)

    def due(self, hands_off: bool) -> bool:
        return not self._overdue_in_ms or (hands_off and not self._wait_ms)

    def save_one(self) -> None:
        name = self.unsaved.pop(0)
        try:
            self._write(name)
            self.failed = self.failed and bool(self.unsaved)
        except OSError:
            self.failed = True
            self.unsaved.append(name)
            self._wait_ms = self._overdue_in_ms = _RETRY_MS

    def _encode(self, name: str) -> bytes:
        return record.encode(self._loaded[name].snapshot()) if name in self._loaded else self._put_away[name]

    def _write(self, name: str) -> None:
        if name in self._to_set_aside:
            storage.set_aside(name + ".sav")
            self._to_set_aside.remove(name)
        data = self._encode(name)
        if data != self._on_flash[name]:
            storage.write(name + ".sav", data)
            self._on_flash[name] = data
