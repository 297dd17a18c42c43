"""The rules of Mime. Each round is a timer, and then the points that were made in it."""

from tabletimer.rules import events
from tabletimer.rules.choice import Choice
from tabletimer.rules.play import RESULT, Play
from tabletimer.saving.record import Reader, row

ROUND_S = 30
MOST_POINTS = 20


class RoundsPlay(Play):
    def __init__(self, rounds: int) -> None:
        super().__init__()
        self.rounds = rounds
        self.points: list[int] = []  # of each finished round
        self._show_step()

    def round(self) -> int:
        return min(len(self.points) + 1, self.rounds)

    def status(self) -> dict[str, object]:
        """What a scenario can expect."""
        return {"round": self.round(), "total": sum(self.points)}

    def _show_step(self, points: int = 0) -> None:
        # `position` counts the steps behind this one, and each round has two.
        if len(self.points) == self.rounds:
            self._show(RESULT)
        elif self.position % 2 == 0:
            self._show("play", length_s=ROUND_S)
        else:
            self._show("score", Choice(range(MOST_POINTS + 1), points))

    def _confirm(self, value: int) -> str:
        """The timer ended, or GO confirmed a choice."""
        if self.step == "score":
            self.points.append(value)
        self._show_step()
        return events.CURE if self.step == RESULT else events.CONFIRM

    def _unconfirm(self) -> None:
        """BACK."""
        self._show_step(self.points.pop() if self.position % 2 else 0)

    def _write(self) -> list[int]:
        return [self.position] + row(self.points)

    def _read(self, reader: Reader) -> None:
        self.position = reader.between(0, 2 * self.rounds)
        self.points = reader.row(self.rounds, 0, MOST_POINTS)
        self._show_step()
