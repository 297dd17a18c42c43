"""Any setup question, drawn from its data and its strings."""

from tabletimer.rules.choice import UNSET, Menu
from tabletimer.ui import widgets

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.rules.setup import Setup
    from tabletimer.ui.canvas import Canvas


def draw_question(canvas: "Canvas", screen: str, asking: "Setup") -> None:
    question = asking.question
    key, value = screen, question.text_value
    if question.text_key:
        key = screen[: -len(question.name)] + question.text_key
    elif not canvas.strings.get(key):
        # A game written for the first release numbers its questions only by their names, such as team2.
        key = screen.rstrip("0123456789")
        value = screen[len(key) :]
    widgets.header(canvas, canvas.say(key, value))
    widgets.progress(canvas, asking.index, len(asking.asked()))
    if isinstance(asking.choice, Menu):
        draw_menu(canvas, key, asking.choice)
    else:
        widgets.big_number(canvas, asking.choice.value, canvas.strings.get(key + ".note"))
    if asking.choice.value == UNSET:
        widgets.hints(canvas, "question.unset.hint")
    elif screen.startswith("correct."):
        widgets.hints(canvas, "correct.hint")
    else:
        widgets.hints(canvas, "question.hint" if asking.index else "question.first.hint")


def draw_menu(canvas: "Canvas", key: str, menu: Menu) -> None:
    """An entry's text is KEY.LABEL, or KEY.number for one without a name."""

    def row(index: int) -> tuple[str, str]:
        label = menu.label_of(menu.values[index])
        return canvas.say(key + "." + ("number" if label.isdigit() else label), label), ""

    widgets.menu(canvas, len(menu.values), menu.values.index(menu.value), row)
