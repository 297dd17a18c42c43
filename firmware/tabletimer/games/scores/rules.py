"""A score sheet: each round, everybody's points are entered in turn."""

from tabletimer.rules.choice import Choice
from tabletimer.rules.numbers import WideNumber
from tabletimer.rules.setup import Question
from tabletimer.rules.tally import TallyPlay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.saving.record import Reader

LOWEST = 1
_STEPS = (1, 10, 100, 1000)


class StepQuestion(Question):
    is_list = True


class TargetQuestion(Question):
    def choice(self, answers: dict[str, int]) -> Choice:
        """A target is larger than an entry, so it starts one place higher."""
        step = answers["step"]
        place = min(step * 10, _STEPS[-1]) if step > 1 else 1
        return WideNumber(self.values, answers[self.name], "none", place)


QUESTIONS = (
    Question("players", range(2, 9), 4),
    Question("wins", range(2), 0, ("highest", "lowest")),
    StepQuestion("step", _STEPS, 10),
    TargetQuestion("target", range(10_000), 0),
)


class ScoresPlay(TallyPlay):
    points = range(-9999, 10_000)
    highest_total = 9999
    undo_turns = 100
    joins_up_to = 8
    can_end_now = True

    def __init__(self, answers: dict[str, int]) -> None:
        self.first_place_value = answers["step"]
        super().__init__(answers["players"], answers["target"], lowest_wins=answers["wins"] == LOWEST)

    def _show_turn(self, points: int | None) -> None:
        self._show("enter", WideNumber(self.points, points or 0, place=self.first_place_value))

    def _write(self) -> list[int]:
        return [self.first_place_value] + super()._write()

    def _read(self, reader: "Reader") -> None:
        self.first_place_value = reader.one_of(_STEPS) if reader.layout > 1 else 1
        super()._read(reader)
