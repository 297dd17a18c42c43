"""Any setup question, drawn from its data and its strings."""

from tabletimer.rules.choice import UNSET, Menu
from tabletimer.ui import widgets

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.rules.setup import Setup
    from tabletimer.ui.canvas import Canvas


def draw_question(canvas: "Canvas", screen: str, asking: "Setup") -> None:
    # Numbered screens, such as correct.team2, share their strings.
    key = screen.rstrip("0123456789")
    widgets.header(canvas, canvas.say(key, screen[len(key) :]))
    widgets.progress(canvas, asking.index, len(asking.asked()))
    if isinstance(asking.choice, Menu):
        draw_menu(canvas, key, asking.choice)
    else:
        widgets.big_number(canvas, asking.choice.value, canvas.strings.get(key + ".note"))
    if asking.choice.value == UNSET:
        widgets.hints(canvas, "question.unset.hint")
    else:
        widgets.hints(canvas, "question.hint" if asking.index else "question.first.hint")


def draw_menu(canvas: "Canvas", key: str, menu: Menu) -> None:
    """An entry's text is KEY.LABEL, or KEY.number for one without a name."""

    def row(index: int) -> tuple[str, str]:
        label = menu.label_of(menu.values[index])
        return canvas.say(key + "." + ("number" if label.isdigit() else label), label), ""

    widgets.menu(canvas, len(menu.values), menu.values.index(menu.value), row)
