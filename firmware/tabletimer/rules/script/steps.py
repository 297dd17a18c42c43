"""What a script can yield. `Number`, `Seconds` and `Options` can also be questions of its setup."""

from micropython import const

from tabletimer.rules.choice import BlankNumber, Choice, Menu, WideNumber
from tabletimer.rules.clock import lengths_s
from tabletimer.saving.record import is_among, mistake

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    Draw = Callable[[Any, Any, Any], None]  # takes the canvas, the table and the play

MINUS_TOKEN = const(100)  # in the value of a timer that spends, where a token of PLUS is 1
_NO_VALUES = range(1)
_WIDE_FROM = const(101)  # values; a held button then speeds up


class Step:
    """Its name is that of its screen, and the key of its title."""

    values: "Sequence[int]" = _NO_VALUES  # what the players can give
    fixes: "Sequence[int]" = ()  # what the journal can hold for it, if that is more
    default = whose = 0
    on_sheet = is_time = False
    note = big = ""
    draw: "Draw | None" = None
    name: str

    def answer(self, value: int) -> "Any":
        """What the script is given for a value of the journal."""
        return value

    def value_of(self, answer: "Any") -> int:
        return answer  # type: ignore[no-any-return]

    def choice(self, values: "Sequence[int]", value: int) -> Choice | None:
        return None


class Message(Step):
    """It waits for GO."""

    def __init__(self, name: str, note: str = "", draw: "Draw | None" = None, big: str = "") -> None:
        self.name, self.note, self.draw, self.big = name, note, draw, big


class Number(Step):
    """From `low` to `high` in steps of `by`, and then those in `also`. `none` is a word for a 0 in front."""

    on_sheet = True

    def __init__(
        self,
        name: str,
        low: int,
        high: int,
        default: int | None = None,
        by: int = 1,
        also: "Sequence[int]" = (),
        none: str = "",
        note: str = "",
        draw: "Draw | None" = None,
        place: int = 1,
        fixes: "Sequence[int]" = (),
        whose: int = 0,
    ) -> None:
        self.name, self.note, self.draw, self.fixes, self.whose = name, note, draw, fixes, whose
        self.none, self.place, self.default = none, place, default or 0
        self.values = range(low, high + 1, by or 1)
        if low > high or by < 1:
            raise ValueError(mistake("no_numbers", name, low, high, by))
        if also or (none and low):
            self.values = ([0] if none and low else []) + list(self.values) + list(also)

    def choice(self, values: "Sequence[int]", value: int) -> Choice:
        if value == self.default and not is_among(value, values):
            value = _nearest(value, values)
        if self.place > 1 or _WIDE_FROM <= len(values) == values[-1] - values[0] + 1:
            return WideNumber(values, value, self.none, self.place)
        return Choice(values, value, {0: self.none})


class Blank(Number):
    """A question of the setup that has no answer until the players give one. A press leads to `default`."""

    def choice(self, values: "Sequence[int]", value: int) -> Choice:
        return BlankNumber(values, value, self.default)


class Seconds(Number):
    """A length of time. Without `by`, it has the plain timer's lengths, which grow coarser as they go up."""

    is_time = True

    def __init__(
        self,
        name: str,
        low: int = 5,
        high: int = 5940,
        default: int | None = None,
        by: int = 0,
        note: str = "",
        draw: "Draw | None" = None,
    ) -> None:
        super().__init__(name, low, high, default, by or 1, note=note, draw=draw)
        if not by:
            self.values = sorted({low, high} | {each for each in lengths_s() if low < each < high})


class Options(Step):
    """A list of words, of numbers, or of True and False. The script is given the one that was chosen."""

    def __init__(
        self,
        name: str,
        options: "Sequence[Any]",
        default: "str | int | None" = None,
        draw: "Draw | None" = None,
        none: str = "",
        on_sheet: bool = True,
    ) -> None:
        self.name, self.draw, self.on_sheet, self._options = name, draw, on_sheet, list(options)
        listed = self._options
        if not listed or (default is not None and default not in listed):
            raise ValueError(mistake("no_options", name))
        self._by_index = isinstance(listed[0], (str, bool))
        self._words = [none] if none else []
        if self._by_index:
            self._words = [word if isinstance(word, str) else "yes" if word else "no" for word in listed]
        self.values = range(len(listed)) if self._by_index else listed
        self.default = self.values[0 if default is None else listed.index(default)]

    def answer(self, value: int) -> "Any":
        return self._options[value] if self._by_index else value

    def value_of(self, answer: "Any") -> int:
        return self._options.index(answer) if self._by_index else answer

    def choice(self, values: "Sequence[int]", value: int) -> Choice:
        return Menu(values, value, self._words)


class Counter(Step):
    """PLUS and MINUS change one player's score at once, and GO marks the next. It gives (index, change)."""

    values = range(-9999, 10_000)
    on_sheet = True

    def __init__(self, name: str, draw: "Draw | None" = None) -> None:
        self.name, self.draw = name, draw

    def choice(self, values: "Sequence[int]", value: int) -> Choice:
        return WideNumber(values, value)


class Timer(Step):
    """A countdown. The script is given what PLUS and MINUS counted on it, within the range `counts`."""

    def __init__(
        self,
        name: str,
        seconds: int,
        counts: range = _NO_VALUES,
        last_ends: bool = False,  # counting the highest ends it, with no alarm
        hidden: bool = False,  # nothing that is seen or heard tells how long is left
        runs_on: bool = False,  # the next timer starts at the moment that this one ends
        note: str = "",
        draw: "Draw | None" = None,
        lengths: "Sequence[int]" = (),  # PLUS and MINUS choose one of these before it starts
        spends: bool = False,  # PLUS and MINUS each spend one of the two `tokens` of the script's extras
        until_go: bool = False,  # GO ends it, and it runs on below zero
        used_ms: int = 0,  # gone before it starts
        running: bool = False,  # it starts as the step before is confirmed
    ) -> None:
        self.name, self.note, self.draw, self.seconds, self.values = name, note, draw, seconds, counts
        self.last_ends, self.hidden, self.runs_on, self.lengths = last_ends, hidden, runs_on, lengths
        self.spends, self.until_go, self.used_ms, self.running = spends, until_go, used_ms, running
        if not isinstance(seconds, int) or seconds < 1:
            raise ValueError(mistake("seconds", name, seconds))
        if not (isinstance(counts, range) and counts and counts[0] <= 0 <= counts[-1]):
            raise ValueError(mistake("counts", name))
        if hidden + runs_on + until_go > 1 or (len(counts) > 1) + bool(lengths) + spends + until_go > 1:
            raise ValueError(mistake("clash", name))


def _nearest(wanted: int, values: "Sequence[int]") -> int:
    if not values[0] < wanted < values[-1] and isinstance(values, range):
        return values[0 if wanted < values[0] else -1]  # without going through a long range
    return min(values, key=lambda each: abs(each - wanted))
