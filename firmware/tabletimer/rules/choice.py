"""What PLUS and MINUS change. Every value is an int, so that it saves in a byte or two."""

from tabletimer.rules import events

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

UNSET = -64


def clamp(number: int, low: int, high: int) -> int:
    return max(low, min(number, high))


class Choice:
    """A number: it stops at its ends, and a held button repeats. Some values may go by `words`."""

    repeats, wraps = True, False
    fast_step = 1  # once it has repeated ten times
    place_value = first_place_value = 0  # such as 10, for a number that is entered place by place
    _words: dict[int, str] = {}

    def __init__(self, values: "Sequence[int]", value: int, words: dict[int, str] | None = None) -> None:
        self.values: Sequence[int] = list(values)  # MicroPython's range has no index()
        self.value, self._words = value, words or {}

    def label(self) -> str:
        """The value as scenarios and the strings tables name it."""
        return self.label_of(self.value)

    def label_of(self, value: int) -> str:
        return self._words.get(value) or str(value)

    def step(self, direction: int) -> str:
        index = self.values.index(self.value) + direction
        if not (self.wraps or 0 <= index < len(self.values)):
            return events.NOTHING
        self.value = self.values[index % len(self.values)]
        return events.CLICK

    def next_place(self) -> bool:
        """GO. Returns False if there is no lower place, so that GO confirms."""
        if self.place_value <= 1:
            return False
        self.place_value //= 10
        return True

    def previous_place(self) -> bool:
        """BACK. Returns False if there is no higher place, so that BACK goes back."""
        if self.place_value >= self.first_place_value:
            return False
        self.place_value *= 10
        return True


class Menu(Choice):
    """A list: it wraps. Values 0, 1, ... go by `names`, as far as there are any."""

    repeats, wraps = False, True

    def __init__(self, values: "Sequence[int]", value: int, names: "Sequence[str]" = ()) -> None:
        super().__init__(values, value, dict(enumerate(names)))


class BlankNumber(Choice):
    """A number that may start UNSET; the first press either way gives `first`."""

    def __init__(self, values: "Sequence[int]", value: int, first: int) -> None:
        super().__init__(values, value, {UNSET: "unset"})
        self.first = first

    def step(self, direction: int) -> str:
        if self.value != UNSET:
            return super().step(direction)
        self.value = self.first
        return events.CLICK


class WideNumber(Choice):
    """Every whole number of a range. A held button goes through it by tens. `zero` is a word for 0.

    With a `place` above 1, it is entered place by place instead: the tens, for example, and then the ones.
    """

    def __init__(self, values: "Sequence[int]", value: int, zero: str = "", place: int = 1) -> None:
        self.values, self.value, self._words = values, value, {0: zero}
        if place > 1:
            self.place_value = self.first_place_value = place
        else:
            self.fast_step = 10

    def step(self, direction: int) -> str:
        before = self.value
        self.value = clamp(before + direction * (self.place_value or 1), self.values[0], self.values[-1])
        return events.NOTHING if self.value == before else events.CLICK
