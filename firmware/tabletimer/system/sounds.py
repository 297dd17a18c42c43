"""Gives each event its tune, as the settings have it."""

from micropython import const

from tabletimer.hardware.buzzer import Buzzer
from tabletimer.rules import events
from tabletimer.ui.tunes import ABOVE_ALL, KEY, TUNES

_DUTIES = {"off": 0, "low": 1800, "high": 32768}
_PITCH_PERCENT = {"low": 75, "middle": 100, "high": 126}
_BRIEF_MS = const(200)


def _length_ms(tune: tuple[int, ...]) -> int:
    return sum([tune[at] for at in range(2, len(tune), 2)])


class Sounds:
    def __init__(self, buzzer: Buzzer, options: dict[str, str]) -> None:
        self._buzzer = buzzer
        self._options = options
        self._tune: tuple[int, ...] = (KEY,)
        self._tune_is_brief = True

    def play(self, event: str, own_tunes: dict[str, tuple[int, ...]] = TUNES) -> None:
        tune, options = own_tunes.get(event) or TUNES.get(event), self._options
        if not tune or (self._buzzer.playing and tune[0] < self._tune[0]):
            return
        if event in (events.WARNING, events.TICK) and options["cues"] == "off":
            return
        if event == events.REMIND and options.get("remind") != "on":
            return
        # These two report on the hardware, so they sound even when the games are muted.
        duty = _DUTIES["high" if event in (events.SWEEP, events.NO_DISPLAY) else options["volume"]]
        if duty:
            self._tune = tune
            self._buzzer.play(tune, duty, _PITCH_PERCENT[options["pitch"]])
            self._tune_is_brief = tune[0] == KEY and _length_ms(tune) <= _BRIEF_MS
        else:
            self.hush()

    def hush(self) -> None:
        self._buzzer.silence()

    def alarm_playing(self) -> bool:
        return self._buzzer.playing and self._tune[0] == ABOVE_ALL

    def give_way(self) -> None:
        """To a save, which would stretch a note. A jingle, a cue or the alarm goes on all the same."""
        if self.is_brief():
            self.hush()

    def is_brief(self) -> bool:
        """Whether nothing is playing that would be missed if it gave way."""
        return self._tune_is_brief or not self._buzzer.playing
