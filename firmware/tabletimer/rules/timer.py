"""The plain timer: a play of one step, which comes round again."""

from tabletimer.rules import events
from tabletimer.rules.choice import Choice
from tabletimer.rules.numbers import lengths_s
from tabletimer.rules.play import Play

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.saving.record import Reader

__all__ = ["FIRST_LENGTH_S", "TimerPlay", "lengths_s"]

FIRST_LENGTH_S = 25


class TimerPlay(Play):
    longest_timer_s = 5940

    def __init__(self) -> None:
        super().__init__()
        self._last_started_s = FIRST_LENGTH_S
        self.rewind()

    def rewind(self) -> None:
        """Ready again, on the last length started."""
        self.position = 0
        self._show("timer", Choice(lengths_s(), self._last_started_s), self._last_started_s)

    def go(self) -> str:
        assert self.choice
        self._last_started_s = self.choice.value
        return super().go()

    def back(self) -> str:
        if not self.can_undo():
            return super().back()
        self.rewind()
        assert self.countdown
        self.countdown.pause_at(min(self._ended_early_ms, self.countdown.length_ms))
        self._ended_early_ms = 0
        return events.UNDO

    def can_undo(self) -> bool:
        return self._ended_early_ms > 0

    def _confirm(self, value: int) -> str:
        self.rewind()
        return events.NOTHING

    def _could_have_counted(self, counted: list[int]) -> bool:
        return not counted

    def _write(self) -> list[int]:
        return [self._last_started_s]

    def _read(self, reader: "Reader") -> None:
        self._last_started_s = reader.one_of(lengths_s())
