"""Everybody's number at a glance, and whose turn it is."""

from micropython import const

from tabletimer.ui import widgets
from tabletimer.ui.canvas import BODY_TOP, CENTRE, HINTS_TOP, RIGHT, WIDTH
from tabletimer.ui.fonts import BOLD, MEDIUM, SMALL, TALL, TEXT, largest
from tabletimer.ui.places import draw_places, with_places

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from tabletimer.rules.choice import Choice
    from tabletimer.ui.canvas import Canvas

_GAP = const(4)  # between columns
_LABEL = const(14)  # a player's number, and a crown or a colon
_TIGHT_LABEL = const(9)  # where a crown takes the number's place
_DIGIT = const(5)  # in the small font


def draw_badge(canvas: "Canvas", number: int) -> None:
    """A figure with a player's or a team's number on its chest, so that nobody reads that as a score."""
    canvas.ellipse(10, 24, 6, 6, 1, True)
    canvas.ellipse(10, 38, 10, 6, 1, True)
    canvas.rect(0, 38, 21, 16, 1, True)
    canvas.write(MEDIUM if number < 10 else BOLD, str(number), 10, 37, CENTRE, 0)


def draw_board(
    canvas: "Canvas",
    values: "Sequence[object]",
    left: int,
    lit: int = 0,
    leaders: "Sequence[int]" = (),
    after_number: str = ":",
    out: "Sequence[int]" = (),
) -> None:
    """From `left` to the edge. If that is too narrow, it takes the place of what was drawn beside it."""
    if left > _spare(values, _LABEL):
        canvas.rect(0, BODY_TOP, WIDTH, HINTS_TOP - BODY_TOP, 0, True)
        left = 0
    _draw_rows(canvas, values, left, lit, leaders, after_number, out)


def draw_entry(
    canvas: "Canvas",
    choice: "Choice",
    totals: list[int],
    player: int,
    leaders: "Sequence[int]",
    out: "Sequence[int]" = (),
) -> None:
    """The points that are being entered, beside everybody's total. They shrink to leave the totals room."""
    left = max(
        min(66 if len(totals) <= 2 else 78 if len(totals) <= 4 else 48, _spare(totals, _LABEL)),
        min(38, _spare(totals, _TIGHT_LABEL)),
        max(4, len(with_places(choice))) * _DIGIT + 3,
    )
    draw_places(canvas, choice, TALL, left // 2 - 1)
    _draw_rows(canvas, totals, left, player, leaders, ":", out)


def draw_winners(
    canvas: "Canvas", who: str, totals: list[int], winners: list[int], out: "Sequence[int]" = ()
) -> None:
    """`who` is "team" or "player"."""
    widgets.header(canvas, canvas.say("result." + (who if len(winners) == 1 else "tie"), winners[0]))
    canvas.stamp(canvas.picture("trophy"), 2, 20)
    draw_board(canvas, totals, 42, leaders=winners, out=out)
    widgets.hints(canvas, "result.hint")


def draw_result(canvas: "Canvas", play: "Any") -> None:
    """For a play that has `who`, `totals` and `leaders()`."""
    draw_winners(canvas, play.who, play.totals, play.leaders())


def _shape(values: "Sequence[object]") -> tuple[int, int, int]:
    """The columns, the characters of the longest value, and the px that the columns can share."""
    count = len(values)
    longest = max([len(str(value)) for value in values] + [1])
    return 1 + (count > 4) + (count > 10), longest, WIDTH + _GAP - _DIGIT * (count > 9)


def _spare(values: "Sequence[object]", label: int) -> int:
    """The px that are left over in the small font."""
    columns, longest, room = _shape(values)
    return room - columns * (label + longest * _DIGIT - 1 + _GAP)


def _draw_rows(
    canvas: "Canvas",
    values: "Sequence[object]",
    left: int,
    lit: int,
    leaders: "Sequence[int]",
    after_number: str,
    out: "Sequence[int]",
) -> None:
    """In the largest font that fits. A value that fits in none is given in thousands, or ends in dots."""
    columns, longest, room = _shape(values)
    rows = max(2, (len(values) + columns - 1) // columns)
    pitch, width = (HINTS_TOP - BODY_TOP) // rows, (room - left) // columns
    space = width - _GAP - _LABEL
    has_letters = any(str(value).strip("+-:0123456789") for value in values)  # which MEDIUM lacks
    font = largest((MEDIUM, BOLD, TEXT, SMALL)[max(rows - 2, has_letters) :], "0" * longest, space)
    spare = space - font.measure("0" * longest)
    most = (width - _GAP - _TIGHT_LABEL + 1) // _DIGIT
    if spare > 6:  # a value stays near its label
        width -= spare - 6
        left += (spare - 6) * columns // 2
    for index, value in enumerate(values):
        player, text = index + 1, str(value)
        x, y = left + index // rows * width, BODY_TOP + index % rows * pitch + pitch // 2
        if index and not index % rows:
            canvas.rect(x - 2, BODY_TOP + 1, 1, 38, 1, True)
        wider = _DIGIT * (len(values) > 9 and index // rows == columns - 1)  # for the numbers from 10 on
        right, label, mark = x + wider + width - _GAP, str(player), "" if player == lit else after_number
        if player in leaders and len(leaders) < len(values):
            label, mark = ("♛", "") if spare < 0 else (label, "♛")
        if player == lit:
            canvas.rect(x, y - 4, 6 + wider + (label == "♛"), 8, 1, True)
        canvas.write(SMALL, label, x + wider + 5 + (label == "♛"), y - 4, RIGHT, int(player != lit))
        canvas.write(SMALL, mark, x + wider + 6 + (spare >= 0), y - 4)
        if len(text) > most:
            text = (
                text[:-3] + "k" if type(value) is int and len(text) <= most + 2 else text[: most - 1] + ".."
            )
        canvas.write(font, text, right, y - font.height // 2, RIGHT)
        if player in out:
            canvas.rect(x, y, right - x, 1, 1, True)
