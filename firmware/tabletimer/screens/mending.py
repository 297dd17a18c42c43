"""The menu's questions for a correction, a player who joins, and an early end."""

from tabletimer.rules.question import Question, defaults
from tabletimer.rules.setup import Setup
from tabletimer.screens.game import Game
from tabletimer.screens.questions import Questions, question_key
from tabletimer.ui import widgets
from tabletimer.ui.canvas import Canvas, wrapped
from tabletimer.ui.fonts import SMALL


def open_page(game: Game, option: str) -> None:
    mending = game.kit_sitting
    if game.kit_is_script:
        from tabletimer.rules.script.mending import Mending

        mending = Mending(mending)
    if option == "correct":
        questions = mending.counters()
    elif option == "join":
        questions = [question for question in (mending.newcomers_score(),) if question]
    else:
        questions = [Question("round", range(2), 0, ("drop", "keep"))] if mending.is_mid_round() else []

    def apply(answers: dict[str, int]) -> None:
        game.kit_show(None)
        if option == "join":
            mending.join(answers.get("score", 0))
        elif option == "end":
            mending.end(answers.get("round") == 0)
        elif answers != defaults(questions):
            mending.correct(answers)
            earlier = game.kit_news
            game.kit_news = lambda canvas: (
                _changes(canvas, questions, answers) + ("|" + earlier(canvas) if earlier else "")
            )

    if questions:
        game.kit_show(Questions(option, Setup(questions, defaults(questions)), apply), option)
    else:
        apply({})


def _changes(canvas: Canvas, questions: list[Question], answers: dict[str, int]) -> str:
    """A line for each, such as "Team 1: 4 → 7"."""
    lines = []
    for question in questions:
        if answers[question.name] != question.default:
            key, number = question_key("correct." + question.name, question)
            choice = question.choice(answers)
            labels = choice.label_of(question.default), choice.label()
            before, after = (canvas.strings.get(key + "." + label) or label for label in labels)
            change = widgets.signed(choice.value) if question.is_amount else f"{before} → {after}"
            lines.append(f"{canvas.say(key, number)}: {change}")
    return "|".join(wrapped(SMALL, "|".join(lines), widgets.HINT_WIDTH))
