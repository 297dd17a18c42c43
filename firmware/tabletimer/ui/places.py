"""A number that is being entered, with a bar under the place that PLUS and MINUS change."""

from tabletimer.rules.choice import Choice
from tabletimer.ui import widgets
from tabletimer.ui.canvas import RIGHT, Canvas
from tabletimer.ui.fonts import BOLD, MEDIUM, SMALL, TEXT, Font, largest


def with_places(choice: Choice) -> str:
    """It has zeros in front, up to its first place, so that no digit moves as the places are gone through."""
    digits = str(abs(choice.value))
    return "-" * (choice.value < 0) + "0" * (len(str(choice.first_place_value)) - len(digits)) + digits


def draw_places(canvas: Canvas, choice: Choice, font: Font, middle: int) -> None:
    """In a smaller font, if it would leave the display."""
    text = with_places(choice)
    font = largest((font, MEDIUM, BOLD, TEXT, SMALL), text, 2 * middle)
    right = middle + font.measure(text) // 2
    top = widgets.BODY_MIDDLE - 2 - font.height // 2
    canvas.write(font, text, right, top, RIGHT)
    if choice.place_value:
        left = right - font.measure(str(choice.place_value))
        canvas.rect(left, top + font.height + 2, font.measure("0"), 3, 1, True)


def number_hints(canvas: Canvas, choice: Choice, undoes_entry: bool = False) -> None:
    """With `undoes_entry`, BACK would undo the entry before this one."""
    place = choice.place_value
    untouched = place == choice.first_place_value and not choice.value
    if not place:
        key = "entry.undo.hint" if undoes_entry else "question.hint"
    elif undoes_entry and untouched:
        key = "place.undo.hint"
    else:
        key = "place.hint" if place > 1 else "place.last.hint"
    canvas.hint = canvas.hint or canvas.say(key, place)
