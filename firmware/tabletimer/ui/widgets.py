"""The pieces that many screens share: header, hints, menu, big number, message."""

from micropython import const

from tabletimer.ui.canvas import BODY_TOP, CENTRE, HEIGHT, HINTS_TOP, RIGHT, WIDTH
from tabletimer.ui.fonts import BIG, BOLD, MEDIUM, SMALL, TALL, TEXT, largest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tabletimer.ui.assets import Picture
    from tabletimer.ui.canvas import Canvas
    from tabletimer.ui.fonts import Font

DIGITS_TOP = 18
BODY_MIDDLE = 36
NUMBER_MIDDLE = 39  # of a number that has a note beside it
HINT_WIDTH = 119  # the corner is kept for marks
_HOLD_BAR_WIDTH = const(49)
_MENU_ROWS = const(3)
_HINT_S = const(3)
_NOTE_LEFT = const(82)
_MOST_DOTS = const(8)


def fitted(font: "Font", text: str, width: int) -> str:
    """The text, or as much of it as fits in `width` px with three dots after it."""
    if font.measure(text) <= width:
        return text
    while text and font.measure(text + "...") > width:
        text = text[:-1]
    return text + "..."


def header(canvas: "Canvas", title: str, aside: str = "", kept_free: int = 0) -> None:
    """A title that is too long is set smaller, and then ends in dots. `kept_free` is a width at the right."""
    if aside:
        kept_free += TEXT.measure(aside) + 2
    if BOLD.measure(title) + kept_free <= WIDTH:
        canvas.write(BOLD, title, 0, 0)
    else:
        write_title(canvas, title, 0, 2, WIDTH - kept_free)
    canvas.write(TEXT, aside, WIDTH, 2, RIGHT)
    canvas.hline(0, BODY_TOP - 1, WIDTH, 1)


def write_title(canvas: "Canvas", title: str, x: int, y: int, width: int, ink: int = 1) -> None:
    if TEXT.measure(title) <= width:
        canvas.write(TEXT, title, x, y, ink=ink)
    else:
        canvas.write(SMALL, fitted(SMALL, title, width), x, y + 3, ink=ink)


def progress(canvas: "Canvas", index: int, total: int) -> None:
    """A dot for each screen of a row, at the right of the header."""
    if total > _MOST_DOTS:
        canvas.write(SMALL, f"{index + 1}/{total}", WIDTH, 5, RIGHT)
        return
    for dot in range(total):
        x = WIDTH - (total - dot) * 4 + 1
        if dot == index:
            canvas.rect(x, 5, 3, 7, 1, True)
        else:
            canvas.rect(x, 10, 2, 2, 1, True)


def hints(canvas: "Canvas", key: str, seconds: int = 0) -> None:
    """The shell draws it. Lines that are split at `|` take turns, by a clock's `seconds` if there are any."""
    if not canvas.hint:
        canvas.hint = canvas.say(key)
        if seconds:
            lines = canvas.hint.split("|")
            canvas.hint = lines[-seconds // _HINT_S % len(lines)]


def draw_hint(canvas: "Canvas", text: str, covers: bool = True) -> None:
    """A screen may draw beside its own hint. Any other line `covers` that."""
    if covers:
        canvas.rect(0, HINTS_TOP, WIDTH, HEIGHT - HINTS_TOP, 0, True)
    canvas.write(SMALL, text, 0, HINTS_TOP)


def hold_bar(canvas: "Canvas", stage: int, stages: int) -> None:
    """It fills while a button is held, so that one can let go in time."""
    left = HINT_WIDTH - _HOLD_BAR_WIDTH
    canvas.rect(left, HINTS_TOP + 1, _HOLD_BAR_WIDTH, 6, 1)
    canvas.rect(left, HINTS_TOP + 1, _HOLD_BAR_WIDTH * stage // (stages + 1), 6, 1, True)


def menu(canvas: "Canvas", count: int, selected: int, row: "Callable[[int], tuple[str, str]]") -> None:
    """`row` gives an entry's label and aside. It scrolls when there are more than three."""
    first = max(0, min(selected - 1, count - _MENU_ROWS))
    width = WIDTH
    if count > _MENU_ROWS:
        width -= 4
        canvas.rect(WIDTH - 2, 17 + 37 * first // count, 2, 37 * _MENU_ROWS // count + 1, 1, True)
    for index in range(first, min(first + _MENU_ROWS, count)):
        y = 17 + (index - first) * 13
        ink = 0 if index == selected else 1
        if not ink:
            canvas.rect(0, y, width, 12, 1, True)
        label, aside = row(index)
        canvas.write(TEXT, label, 3, y, ink=ink)
        canvas.write(SMALL, aside, width - 3, y + 3, RIGHT, ink)


def big_number(canvas: "Canvas", value: int | str, note: str = "") -> None:
    """On the left, if it fits; the right is for the note, or for the caller."""
    text = str(value)
    width = BIG.measure(text)
    if text.strip("-:?0123456789"):  # the big fonts have nothing else
        canvas.write_lines(BOLD, text, NUMBER_MIDDLE, BODY_MIDDLE, CENTRE)
    elif width < _NOTE_LEFT - 2:
        canvas.write(BIG, text, NUMBER_MIDDLE, DIGITS_TOP, CENTRE)
    elif note or width > WIDTH:
        font = largest((TALL, MEDIUM, BOLD, SMALL), text, 2 * NUMBER_MIDDLE)
        canvas.write(font, text, NUMBER_MIDDLE, BODY_MIDDLE - font.height // 2, CENTRE)
    else:
        canvas.write(BIG, text, WIDTH // 2, DIGITS_TOP, CENTRE)
    side_note(canvas, note)


def side_note(canvas: "Canvas", note: str) -> None:
    canvas.write_lines(SMALL, note, _NOTE_LEFT, BODY_MIDDLE)


def message(canvas: "Canvas", key: str, picture: "Picture | None" = None) -> None:
    header(canvas, canvas.say(key))
    canvas.stamp(picture or canvas.picture("warning"), 0, 20)
    canvas.write_lines(SMALL, canvas.say(key + ".note"), 37, BODY_MIDDLE)


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else str(number)
