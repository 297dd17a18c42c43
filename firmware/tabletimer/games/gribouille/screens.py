"""Dr Gribouille: its setup, its best results, and which picture goes with which step."""

from tabletimer.record import row
from tabletimer.rules.choice import UNSET
from tabletimer.rules.play import RESULT
from tabletimer.rules.setup import defaults
from tabletimer.screens.game import Game
from tabletimer.ui import widgets
from tabletimer.ui.fonts import SMALL, TEXT

from . import patients
from .rules import HIGHEST_HEALTH, MOST_GAINED, MOST_GOES, GribouillePlay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.record import Reader
    from tabletimer.rules.play import Play
    from tabletimer.rules.setup import Setup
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
        if isinstance(self._play, GribouillePlay):  # it is being given up
            self._goes = self._play.goes_with(self._goes)
        if len(self._goes) != self.answers["players"]:
            self._goes = [0] * self.answers["players"]
        return GribouillePlay(self.answers)

    def on_show_play(self) -> None:
        from . import views  # not before, so that the game opens sooner

        self._views = views

    def record_result(self, play: "Play") -> None:
        assert isinstance(play, GribouillePlay)
        self._bests[play.level - 1] = self._best_with(play)
        self._goes = play.goes_with(self._goes)
        if play.cured():
            self.answers["level"] = min(play.level + 1, patients.LEVELS[-1])

    def details(self) -> dict[str, object]:
        details = super().details()
        play, choice = self.shown_play(), self.choice()
        if isinstance(play, GribouillePlay):
            best = self._best_with(play)
        elif choice and self.screen() == self.name + ".level":
            best = self._bests[choice.value - 1]
        else:
            return details
        details["best"] = "none" if best == UNSET else best
        return details

    def draw_setup(self, canvas: "Canvas", asking: "Setup") -> None:
        if asking.question.name == "level":
            level = asking.choice.value
            _draw_level(canvas, level, patients.card(level, asking.answers), self._bests[level - 1])
        else:
            super().draw_setup(canvas, asking)

    def draw_play(self, canvas: "Canvas", play: "Play") -> None:
        assert isinstance(play, GribouillePlay)
        if play.step == RESULT:
            self._views.draw_result(canvas, play, _best_text(canvas, self._best_with(play)))
        elif play.step == "doctor":
            self._views.draw_doctor(canvas, play, play.goes_with(self._goes))
        else:
            self._views.STEPS[play.step](canvas, play)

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

    def _best_with(self, play: GribouillePlay) -> int:
        """A result on screen counts, but is recorded only on closing, so BACK can take it out."""
        best = self._bests[play.level - 1]
        return max(best, play.health()) if play.step == RESULT else best


def _draw_level(canvas: "Canvas", level: int, card: tuple[int, ...], best: int) -> None:
    widgets.header(canvas, canvas.say("level", level), _best_text(canvas, best))
    canvas.write(TEXT, patients.NAMES.get(level) or canvas.say("level.card"), 0, 16)
    health, bells, errors = ("?" if number == UNSET else number for number in card)
    canvas.write(TEXT, f"♥ {health}    🔔 {bells}    ⊗ {errors}", 0, 27)

    pills = patients.PILLS.get(level) or ("double" if level in patients.DOUBLE_SIDED else "card",)
    canvas.write(SMALL, "   ".join([canvas.say("pills." + pill) for pill in pills]), 0, 39)
    if level in patients.CARD_RULES:
        rule = patients.RULE_NAMES[patients.CARD_RULES[level]]
        canvas.write(SMALL, canvas.say("rule." + rule), 0, 47)
    elif level not in patients.PRINTED:
        canvas.write(SMALL, canvas.say("rule.card"), 0, 47)
    widgets.hints(canvas, "question.first.hint")


def _best_text(canvas: "Canvas", best: int) -> str:
    return "" if best == UNSET else canvas.say("level.best", widgets.signed(best))


ACTIVITY = Gribouille
