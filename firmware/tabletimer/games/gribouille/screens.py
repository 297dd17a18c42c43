"""Dr Gribouille: its setup, its best results, and which picture goes with which step."""

from tabletimer.rules.choice import UNSET
from tabletimer.rules.play import RESULT
from tabletimer.rules.setup import defaults
from tabletimer.saving.record import row
from tabletimer.screens.game import Game
from tabletimer.ui import widgets

from . import patients, views
from .level import draw_level
from .rules import HIGHEST_HEALTH, MOST_GAINED, MOST_GOES, GribouillePlay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.rules.play import Play
    from tabletimer.rules.setup import Setup
    from tabletimer.saving.record import Reader
    from tabletimer.ui.canvas import Canvas


class Gribouille(Game):
    layout = 2  # which added who has had a go
    questions = patients.QUESTIONS
    in_version_1 = ("level", "health", "bells", "errors", "players", "write_time", "mode", "extra_rule")

    def __init__(self) -> None:
        super().__init__()
        self._bests = [UNSET] * len(patients.LEVELS)
        self._goes: list[int] = []  # how often each player was doctor in earlier games, beyond the least

    def new_play(self) -> GribouillePlay:
        given_up = self.kept_play()
        if isinstance(given_up, GribouillePlay):
            self._goes = given_up.goes()
        if len(self._goes) != self.answers["players"]:
            self._goes = [0] * self.answers["players"]
        return GribouillePlay(self.answers, self._goes)

    def next_answers(self) -> dict[str, int]:
        answers, play = dict(self.answers), self.kept_play()
        if isinstance(play, GribouillePlay) and play.cured():
            answers["level"] = play.next_level()
        return answers

    def on_setup_answer(self, asking: "Setup") -> None:
        if asking.question.name == "players":
            for question in patients.CARD_QUESTIONS:
                if question.asked(asking.answers):
                    key = question.key(asking.answers)
                    self.answers[key] = asking.answers[key]

    def record_result(self, play: "Play") -> None:
        assert isinstance(play, GribouillePlay)
        self._bests[play.level - 1] = self._best(play.level)
        self._goes = play.goes()
        self.answers = self.next_answers()

    def details(self) -> dict[str, object]:
        details = super().details()
        play, choice = self.shown_play(), self.choice()
        if isinstance(play, GribouillePlay):
            best = self._best(play.level)
        elif choice and self.screen() == self.name + ".level":
            best = self._best(choice.value)
        else:
            return details
        details["best"] = "none" if best == UNSET else best
        return details

    def draw_setup(self, canvas: "Canvas", asking: "Setup") -> None:
        if asking.question.name == "level":
            level = asking.choice.value
            draw_level(canvas, level, patients.card(level, asking.answers), self._best_text(canvas, level))
        else:
            super().draw_setup(canvas, asking)

    def draw_play(self, canvas: "Canvas", play: "Play") -> None:
        assert isinstance(play, GribouillePlay)
        if play.step == RESULT:
            views.draw_result(canvas, play, self._best_text(canvas, play.level))
        else:
            views.STEPS[play.step](canvas, play)

    def snapshot(self) -> list[int]:
        return self._bests + row(self._goes) + super().snapshot()

    def restore(self, reader: "Reader") -> None:
        possible = [UNSET] + list(range(patients.LOWEST_HEALTH, HIGHEST_HEALTH + MOST_GAINED + 1))
        self._bests = [reader.one_of(possible) for _ in patients.LEVELS]
        if reader.layout > 1:
            self._goes = reader.row(patients.MOST_PLAYERS, 0, MOST_GOES)
        super().restore(reader)

    def erase(self) -> None:
        super().erase()
        self._bests = [UNSET] * len(patients.LEVELS)
        self._goes = []
        self.answers.update(defaults(patients.CARD_QUESTIONS))

    def _best(self, level: int) -> int:
        """A finished play counts, but is recorded only when it is closed, so that it can still be changed."""
        best, play = self._bests[level - 1], self.kept_play()
        if isinstance(play, GribouillePlay) and play.step == RESULT and play.level == level:
            return max(best, play.health())
        return best

    def _best_text(self, canvas: "Canvas", level: int) -> str:
        best = self._best(level)
        return "" if best == UNSET else canvas.say("level.best", widgets.signed(best))


ACTIVITY = Gribouille
