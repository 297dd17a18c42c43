"""A game's setup, and the new play that it leads to."""

from tabletimer.rules.question import read_answers
from tabletimer.rules.setup import Setup
from tabletimer.saving.record import is_among
from tabletimer.screens.game import MOST_EARLIER_SETUPS, OWN, PLAY
from tabletimer.screens.questions import Questions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tabletimer.rules.script.table import Table
    from tabletimer.saving.record import Reader
    from tabletimer.screens.game import Game
    from tabletimer.screens.script import ScriptGame
    from tabletimer.ui.canvas import Canvas


class _SetupPage(Questions):
    def __init__(self, game: "Any", index: int, answers: dict[str, int] | None) -> None:
        self._game = game
        asking = Setup(game.questions, answers or self._next_answers(), index)
        super().__init__(game.name, asking, lambda answers: start_play(game, answers))

    def details(self) -> dict[str, object]:
        return {"setup": self.asking.question.name}

    def _next_answers(self) -> dict[str, int]:
        return self._game.next_answers()  # type: ignore[no-any-return]

    def _answered(self, event: str) -> str:
        self._game.on_setup_answer(self.asking)
        return super()._answered(event)


class _ScriptSetupPage(_SetupPage):
    """It does what the script's extras ask of a setup."""

    _game: "ScriptGame"

    def draw(self, canvas: "Canvas") -> None:
        game = self._game
        draw = game.own_screens(game.extras.setup_screens, "SETUP_SCREENS").get(self.asking.question.name)
        if draw:
            draw(canvas, self.asking, game.kept, self._last_table())
        else:
            super().draw(canvas)

    def details(self) -> dict[str, object]:
        details, status = super().details(), self._game.extras.setup_status
        if status:
            details.update(status(self.asking, self._game.kept, self._last_table()))
        return details

    def _next_answers(self) -> dict[str, int]:
        table, extras, answers = self._last_table(), self._game.extras, dict(self._game.answers)
        wanted = extras.next_setup(table) if table and extras.next_setup else {}
        if table and extras.joins_up_to:
            wanted[table.kit_who + "s"] = len(table.scores)
        for question in self._game.questions:
            if question.name in wanted:
                answers[question.name] = question.step.value_of(wanted[question.name])
        return answers

    def _answered(self, event: str) -> str:
        asking: Any = self.asking
        for question in asking.asked()[: asking.index + asking.complete]:
            if question.kept_as(asking.answers):
                self._game.kept[question.kept_as(asking.answers)] = asking.answers[question.name]
        return super()._answered(event)

    def _last_table(self) -> "Table | None":
        return self._game.kit_sitting.table if self._game.kit_sitting else None


def open_setup(game: "Game", index: int, answers: dict[str, int] | None = None) -> None:
    if not game.kit_has_setup():
        start_play(game, game.answers)
        return
    page = (_ScriptSetupPage if game.kit_is_script else _SetupPage)(game, index, answers)
    game.kit_show(page, PLAY if game.kit_sitting and game.kit_sitting.finished() else "")
    game.kit_asking = page.asking


def restore_setup(game: "Game", reader: "Reader") -> None:
    answers = read_answers(game.questions, reader, game.answers, [])
    open_setup(game, reader.number(), answers)
    value, asking = reader.number(), game.kit_asking
    if asking and is_among(value, asking.choice.values):
        asking.choice.value = value


def start_play(game: "Game", answers: dict[str, int]) -> None:
    if game.keeps_recent and game.kit_sitting:
        others = [each for each in [game.answers] + game.kit_setups if _differ(game, each, answers)]
        game.kit_setups = others[:MOST_EARLIER_SETUPS]
    game.kit_show(None, shows_play=False)  # the setup's pictures make room
    news = game.kit_close_play(True)
    game.answers, game.kit_standing = answers, OWN
    if game.kit_is_script:  # a game of two classes may look at its last play
        game.kit_sitting = None
    game.kit_sitting = game.kit_new_sitting()
    game.kit_show(None)
    game.kit_news = news


def _differ(game: "Game", one: dict[str, int], other: dict[str, int]) -> bool:
    """Answers to questions that are not asked make no difference."""
    return any(one[each.name] != other[each.name] for each in game.questions if each.asked(one))
