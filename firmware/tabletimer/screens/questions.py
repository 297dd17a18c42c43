"""Any setup question, drawn from its data and its strings."""

from tabletimer.rules.choice import Menu
from tabletimer.ui import widgets
from tabletimer.ui.canvas import CENTRE, WIDTH
from tabletimer.ui.clock import minutes
from tabletimer.ui.fonts import BOLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.rules.setup import Setup
    from tabletimer.ui.canvas import Canvas


def draw_question(canvas: "Canvas", screen: str, asking: "Setup", aside: str = "") -> None:
    """An `aside` takes the place of the dots that show how far the setup has come."""
    question, label = asking.question, asking.choice.label()
    key, value = screen, question.text_value
    if question.text_key:
        key = screen[: -len(question.name)] + question.text_key
    elif not canvas.strings.get(key):
        # A game written for the first release numbers its questions only by their names, such as team2.
        key = screen.rstrip("0123456789")
        value = screen[len(key) :]
    count = len(asking.asked())
    widgets.header(canvas, canvas.say(key, value), aside, 0 if aside else 4 * count + 2)
    if not aside:
        widgets.progress(canvas, asking.index, count)
    hint = (
        "correct.hint"
        if screen.startswith("correct.")
        else "question.hint"
        if asking.index
        else "question.first.hint"
    )
    if isinstance(asking.choice, Menu):
        draw_menu(canvas, key, asking.choice)
    elif label == "unset":
        widgets.big_number(canvas, "?", canvas.strings.get(key + ".note"))
        hint = "question.unset.hint"
    elif not label.lstrip("-").isdigit():
        canvas.write_lines(BOLD, canvas.say(key + "." + label), WIDTH // 2, widgets.BODY_MIDDLE, CENTRE)
    else:
        text = minutes(asking.choice.value) if question.is_time else label
        widgets.big_number(canvas, text, canvas.strings.get(key + ".note"))
    widgets.hints(canvas, hint)


def draw_menu(canvas: "Canvas", key: str, menu: Menu) -> None:
    """An entry's text is KEY.LABEL, or KEY.number for one without a name."""

    def row(index: int) -> tuple[str, str]:
        label = menu.label_of(menu.values[index])
        return canvas.say(key + "." + ("number" if label.isdigit() else label), label), ""

    widgets.menu(canvas, len(menu.values), menu.values.index(menu.value), row)
