"""A score sheet: each round, everybody's points are entered in turn."""

from tabletimer.rules.numbers import NumberQuestion, WideNumber
from tabletimer.rules.setup import Question
from tabletimer.rules.tally import TallyPlay

_LOWEST = 1

QUESTIONS = (
    Question("players", range(2, 9), 4),
    Question("wins", range(2), 0, ("highest", "lowest")),
    NumberQuestion("target", range(10_000), 0, "none", wide=True),
)


class ScoresPlay(TallyPlay):
    points = range(-999, 1000)
    highest_total = 9999
    undo_turns = 100

    def __init__(self, answers: dict[str, int]) -> None:
        super().__init__(answers["players"], answers["target"], lowest_wins=answers["wins"] == _LOWEST)

    def _show_turn(self, points: int | None) -> None:
        self._show("enter", WideNumber(self.points, points or 0))
