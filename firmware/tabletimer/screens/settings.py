"""The settings: a list of entries, each opening a choice that takes effect as it is tried."""

from micropython import const

from tabletimer.catalogue import NAMES
from tabletimer.rules import events
from tabletimer.rules.choice import Menu
from tabletimer.saving.record import resealed
from tabletimer.screens.options import OPTIONS, KeptOptions
from tabletimer.screens.self_test import draw_self_test
from tabletimer.ui import widgets
from tabletimer.ui.canvas import Canvas
from tabletimer.ui.choices import draw_menu
from tabletimer.ui.fonts import SMALL
from tabletimer.ui.tunes import KEY

_VALUES = {option.name: option.names for option in OPTIONS}
_SELF_TEST = const("self_test")
_ERASE = const("erase")
_SAMPLE = const("sample")
_ENTRIES = [option.name for option in OPTIONS] + [_SELF_TEST, _ERASE]


def _values_key(entry: str) -> str:
    """Many languages have words of their own for a low and a high note."""
    return "settings.pitch" if entry == "pitch" else "settings.value"


class Settings(KeptOptions):
    tunes = {
        _SAMPLE: (KEY, 2637, 50, 3520, 50),
        events.SWEEP: (KEY, 1000, 200, 1500, 200, 2000, 200, 2500, 200, 3000, 200, 3500, 200, 4000, 200),
    }

    def __init__(self) -> None:
        super().__init__()
        self._list = Menu(range(len(_ENTRIES)), 0, _ENTRIES)
        self._entry = ""  # the one that is open
        self._trying: Menu | None = None
        self._news = ""  # stands in place of the title, until a button is pressed
        self._down: dict[str, bool] = {}
        self._is_erasing = False

    def options(self) -> dict[str, str]:
        return {name: self._value(name) for name in _VALUES}

    def screen(self) -> str:
        return self.name + "." + self._entry if self._entry else self.name

    def choice(self) -> Menu | None:
        return self._trying if self._entry else self._list

    def draw(self, canvas: Canvas) -> None:
        if self._entry == _SELF_TEST:
            draw_self_test(canvas, self._down)
            return
        widgets.header(canvas, canvas.say(self._news or self.screen()))
        if not self._trying:
            widgets.menu(
                canvas, len(_ENTRIES), self._list.value, lambda index: self._row(canvas, _ENTRIES[index])
            )
            widgets.hints(canvas, "settings.hint")
        elif self._entry == _ERASE:
            draw_menu(canvas, "settings.erase", self._trying)
            canvas.write(SMALL, canvas.say("settings.erase.note"), 0, 45)
            widgets.hints(canvas, "question.hint")
        else:
            draw_menu(canvas, _values_key(self._entry), self._trying)
            widgets.hints(canvas, "settings.edit.hint")

    def open(self) -> None:
        self._list.value = 0
        self._down, self._news, self._is_erasing = {}, "", False

    def leave(self) -> str:
        self._close_entry()
        return events.NOTHING

    def go(self) -> str:
        if not self._entry:
            self._open_entry(self._list.label())
        elif self._trying:
            return self._keep(self._trying)
        return events.SWEEP if self._entry == _SELF_TEST else events.CONFIRM

    def adjust(self, direction: int) -> str:
        event = super().adjust(direction)
        if self._entry == "cues" and self._value("cues") == "on":
            return events.TICK
        return _SAMPLE if self._entry in ("volume", "pitch") else event

    def back(self) -> str:
        if self._entry == _SELF_TEST:
            return events.NOTHING  # BACK is under test too, so only holding it leaves
        if not self._entry:
            return events.LEAVE
        self._close_entry()
        return events.UNDO

    def watch(self, button: str, down: bool) -> bool:
        self._down[button] = down
        news, self._news = self._news, "" if down else self._news
        return self._entry == _SELF_TEST or news != self._news

    def advance(self, elapsed_ms: int) -> bool:
        """Says that the games are erased, once a power cut can no longer bring them back."""
        saver = self.saver
        if not self._is_erasing or (saver.unsaved and not saver.failed):
            return False
        self._is_erasing = False
        self._news = "settings.erase.failed" if saver.failed else "settings.erase.done"
        self.pending_sound = events.REFUSE if saver.failed else events.CONFIRM
        return True

    def _erase_games(self) -> None:
        """Loading them all would take seconds, and fill the heap. So each save is only marked as erased."""
        saver = self.saver
        for name in NAMES:
            if name != self.name:
                data = saver.checked_bytes(name)
                saver.write_afresh(name, data and resealed(data, erased=True))
                saver.earlier().cancel(name)
                saver.earlier().keep_only(name, [])
                saver.in_progress[name] = False
        self._is_erasing, saver.failed = True, False
        saver.hurry()

    def _open_entry(self, entry: str) -> None:
        self._entry = entry
        if entry == _ERASE:
            self._trying = Menu(range(2), 0, ("no", "yes"))
        elif entry != _SELF_TEST:
            self._trying = Menu(range(len(_VALUES[entry])), self.kept[entry], _VALUES[entry])

    def _keep(self, tried: Menu) -> str:
        entry = self._entry
        self._close_entry()
        if entry != _ERASE:
            self.kept[entry] = tried.value
        elif tried.label() == "yes":
            self._erase_games()
            return events.SECOND  # the sound comes when it is done
        return events.CONFIRM

    def _close_entry(self) -> None:
        self._entry = ""
        self._trying = None

    def _row(self, canvas: Canvas, entry: str) -> tuple[str, str]:
        value = canvas.say(_values_key(entry) + "." + self._value(entry)) if entry in _VALUES else ""
        return canvas.say("settings." + entry), value

    def _value(self, name: str) -> str:
        """What is in effect: the value being tried, else the one kept."""
        if self._trying and name == self._entry:
            return self._trying.label()
        return _VALUES[name][self.kept[name]]


ACTIVITY = Settings
