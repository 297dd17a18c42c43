"""The menu that opening a game shows when it has a play, and what a correction changed."""

from micropython import const

from tabletimer.rules.choice import Menu
from tabletimer.rules.play import RESULT
from tabletimer.screens.questions import draw_menu, question_key
from tabletimer.ui import widgets
from tabletimer.ui.fonts import SMALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.rules.play import Play
    from tabletimer.rules.setup import Setup
    from tabletimer.ui.canvas import Canvas

_OPTIONS = const(("continue", "correct", "sheet", "join", "end", "recent", "new"))


def resume_menu(play: "Play", has_recent: bool) -> Menu:
    finished = play.step == RESULT
    offered = (
        True,
        (play.corrects_result or not finished) and play.counters(),
        play.sheet_entries(),
        not finished and play.can_add_player(),
        not finished and play.can_end_now,
        has_recent,
        True,
    )
    values = [index for index, applies in enumerate(offered) if applies]
    return Menu(values, values[-1] if finished else 0, _OPTIONS)


def draw_resume(canvas: "Canvas", menu: Menu, finished: bool) -> None:
    widgets.header(canvas, canvas.say("resume.finished" if finished else "resume"))
    draw_menu(canvas, "resume", menu)
    widgets.hints(canvas, "question.hint")


def describe_changes(canvas: "Canvas", correction: "Setup") -> str:
    """In one line, such as "Team 1: 4 → 7". Several numbered ones go by their numbers alone."""
    changed = [each for each in correction.asked() if correction.answers[each.name] != each.default]
    parts = []
    for question in changed:
        key, number = question_key("correct." + question.name, question)
        title = number if number and len(changed) > 1 else canvas.say(key, number)
        choice = question.choice(correction.answers)
        labels = choice.label_of(question.default), choice.label()
        before, after = (canvas.strings.get(key + "." + label) or label for label in labels)
        change = widgets.signed(choice.value) if question.is_amount else f"{before} → {after}"
        parts.append(f"{title}: {change}")
    return widgets.fitted(SMALL, "   ".join(parts), widgets.HINT_WIDTH)
