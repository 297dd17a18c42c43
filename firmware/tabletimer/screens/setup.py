"""A game's setup, and the new play that it leads to."""

from tabletimer.rules.question import read_answers
from tabletimer.rules.setup import Setup
from tabletimer.saving.record import is_among
from tabletimer.screens.game import MOST_EARLIER_SETUPS, OWN, PLAY
from tabletimer.screens.questions import Questions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.saving.record import Reader
    from tabletimer.screens.game import Game


def open_setup(game: "Game", index: int, answers: dict[str, int]) -> None:
    def on_answer(asking: Setup) -> None:
        game.on_setup_answer(asking)
        if asking.complete:
            start_play(game, asking.answers)

    if not game.kit_has_setup():
        start_play(game, game.answers)
        return
    asking = Setup(game.questions, answers, index)
    has_result = game.kit_sitting and game.kit_sitting.finished()
    game.kit_show(Questions(game.name, asking, on_answer), PLAY if has_result else "")
    game.kit_asking = asking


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
    news = game.kit_close_play(True)
    game.answers, game.kit_standing = answers, OWN
    game.kit_sitting = game.kit_new_sitting()
    game.kit_show(None)
    game.kit_news = news


def _differ(game: "Game", one: dict[str, int], other: dict[str, int]) -> bool:
    """Answers to questions that are not asked make no difference."""
    return any(one[each.name] != other[each.name] for each in game.questions if each.asked(one))
