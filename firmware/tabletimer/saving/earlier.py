"""The files of earlier plays, NAME.plays/NUMBER.sav. This is loaded only when one is needed.

A game's own save lists the numbers. A file is written before the save that lists it, and removed after the
save that no longer does. So that one write changes the list, and a power cut leaves the old one or the new.
"""

from micropython import const

from tabletimer.hardware import storage
from tabletimer.overlay import borrow
from tabletimer.saving import record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tabletimer.saving.record import Saved

_PLAYS = const(".plays")
_MOST_WAITING = const(4)  # on a full flash; more might not fit the heap


def _path(name: str, number: int) -> str:
    return f"{name}{_PLAYS}/{number}.sav"


class EarlierPlays:
    def __init__(self) -> None:
        self.waiting: list[tuple[str, int, int, Saved, bytes | Saved]] = []
        self._listed: dict[str, list[int]] = {}  # of the games that may have files to remove
        self._unlisted: list[str] = []  # the files that no save on the flash lists any more
        self._newest: dict[str, int] = {}

    def add(self, name: str, listed: list[int], layout: int, head: "Saved", play: "bytes | Saved") -> int:
        """Returns its number. It is encoded only when it is written, so that the press does not wait."""
        self._newest[name] = number = max(listed + [self._newest.get(name, 0)]) + 1
        self.waiting = self.waiting[1 - _MOST_WAITING :] + [(name, number, layout, head, play)]
        return number

    def keep_only(self, name: str, listed: list[int]) -> None:
        self._listed[name] = listed
        self._newest[name] = max(listed + [self._newest.get(name, 0)])

    def cancel(self, name: str) -> None:
        """The list on the flash holds as it is."""
        self.waiting = [each for each in self.waiting if each[0] != name]
        self._listed.pop(name, None)

    def is_done(self) -> bool:
        return not (self.waiting or self._listed or self._unlisted)

    def read(self, name: str, number: int) -> bytes:
        for owner, waiting, layout, head, play in self.waiting:
            if (owner, waiting) == (name, number):
                saved = head + [play if isinstance(play, bytes) else record.encode(play)]
                # Each mount reads all the small files, which lie inside their folders' blocks.
                return record.pack(layout, record.NO_PLAY, saved, in_own_block=True)
        return storage.read(_path(name, number)) or b""

    def on_flash(self, name: str) -> list[int]:
        """Newest first."""
        stems = [file.partition(".")[0] for file in storage.names(name + _PLAYS)]
        return sorted([int(stem) for stem in stems if stem.isdigit()], reverse=True)

    def before_save(self, name: str, before_writing: "Callable[[], None]") -> bool:
        """Removes or writes one file. Returns False once the save is next, also if there is no room."""
        waiting = [each for each in self.waiting if each[0] == name]
        if self._unlisted:  # first, because a new file may get the number of one of these
            before_writing()
            storage.remove(self._unlisted.pop())
        elif waiting:
            before_writing()
            try:
                storage.write(_path(name, waiting[0][1]), self.read(name, waiting[0][1]))
            except OSError as error:
                return bool(borrow("saving.damage").make_room(self, error))
            self.waiting.remove(waiting[0])
        else:
            return False
        return True

    def after_save(self, name: str) -> bool:
        """Returns whether there are files to remove. What has found no room until now is given up."""
        if name in self._listed:
            numbers = [number for number in self.on_flash(name) if number not in self._listed[name]]
            self._unlisted += [_path(name, number) for number in numbers]
        self.cancel(name)
        return bool(self._unlisted)
