"""Dr Gribouille: its setup, its best results, and which picture goes with which step."""

from tabletimer.rules import patients
from tabletimer.rules.choice import UNSET
from tabletimer.rules.gribouille import HIGHEST_HEALTH, MOST_GAINED, GribouillePlay
from tabletimer.rules.play import RESULT
from tabletimer.rules.setup import defaults
from tabletimer.screens import gribouille_views as views
from tabletimer.screens.game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.rules.play import Play
    from tabletimer.rules.record import Reader
    from tabletimer.rules.setup import Setup
    from tabletimer.ui.canvas import Canvas


class Gribouille(Game):
    name = "gribouille"
    questions = patients.QUESTIONS

    def __init__(self) -> None:
        super().__init__()
        self._bests = [UNSET] * len(patients.LEVELS)

    def new_play(self) -> GribouillePlay:
        return GribouillePlay(self.answers)

    def record_result(self, play: "Play") -> None:
        assert isinstance(play, GribouillePlay)
        self._bests[play.level - 1] = self._best_with(play)
        if play.cured():
            self.answers["level"] = min(play.level + 1, patients.LEVELS[-1])

    def details(self) -> dict[str, object]:
        details = super().details()
        play, choice = self.shown_play(), self.choice()
        if isinstance(play, GribouillePlay):
            best = self._best_with(play)
        elif choice and self.screen() == "gribouille.level":
            best = self._bests[choice.value - 1]
        else:
            return details
        details["best"] = "none" if best == UNSET else best
        return details

    def draw_setup(self, canvas: "Canvas", asking: "Setup") -> None:
        if asking.question.name == "level":
            level = asking.choice.value
            views.draw_level(canvas, level, patients.card(level, asking.answers), self._bests[level - 1])
        else:
            super().draw_setup(canvas, asking)

    def draw_play(self, canvas: "Canvas", play: "Play") -> None:
        assert isinstance(play, GribouillePlay)
        if play.step == RESULT:
            views.draw_result(canvas, play, self._best_with(play))
        else:
            views.STEPS[play.step](canvas, play)

    def snapshot(self) -> list[int]:
        return self._bests + super().snapshot()

    def restore(self, reader: "Reader") -> None:
        possible = [UNSET] + list(range(patients.LOWEST_HEALTH, HIGHEST_HEALTH + MOST_GAINED + 1))
        self._bests = [reader.one_of(possible) for _ in patients.LEVELS]
        super().restore(reader)

    def erase(self) -> None:
        super().erase()
        self._bests = [UNSET] * len(patients.LEVELS)
        self.answers.update(defaults(patients.CARD_QUESTIONS))

    def _best_with(self, play: GribouillePlay) -> int:
        """A result on screen counts, but is recorded only on closing, so BACK can take it out."""
        best = self._bests[play.level - 1]
        return max(best, play.health()) if play.step == RESULT else best


ACTIVITY = Gribouille
