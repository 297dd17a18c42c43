"""A number or a list that is being chosen, between the header and the hint."""

from tabletimer.rules.choice import Choice, Menu
from tabletimer.rules.clock import minutes
from tabletimer.ui import widgets
from tabletimer.ui.canvas import CENTRE, WIDTH, Canvas
from tabletimer.ui.fonts import BOLD, TALL
from tabletimer.ui.places import draw_places


def draw_choice(canvas: Canvas, key: str, choice: Choice, note: str, is_time: bool = False) -> None:
    label = choice.label()
    if isinstance(choice, Menu):
        draw_menu(canvas, key, choice)
    elif choice.place_value:
        draw_places(canvas, choice, TALL, widgets.NUMBER_MIDDLE)
        widgets.side_note(canvas, note if _is_number(label) else canvas.say(key + "." + label))
    elif label == "unset":
        widgets.big_number(canvas, "?", note)
    elif not _is_number(label):
        canvas.write_lines(BOLD, canvas.say(key + "." + label), WIDTH // 2, widgets.BODY_MIDDLE, CENTRE)
    else:
        widgets.big_number(canvas, minutes(choice.value) if is_time else label, note)


def option_text(canvas: Canvas, key: str, label: str) -> str:
    """KEY.LABEL; or for an entry without a name, KEY.number or else the number alone."""
    text = canvas.strings.get(key + "." + label)
    if not text and _is_number(label):
        text = canvas.strings.get(key + ".number") or "{}"
    return (text or canvas.say(label if label in ("yes", "no") else key + "." + label)).format(label)


def draw_menu(canvas: Canvas, key: str, menu: Menu) -> None:
    def row(index: int) -> tuple[str, str]:
        return option_text(canvas, key, menu.label_of(menu.values[index])), ""

    widgets.menu(canvas, len(menu.values), menu.values.index(menu.value), row)


def _is_number(label: str) -> bool:
    return label.lstrip("-").isdigit()
