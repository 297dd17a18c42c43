"""A countdown as it is read from across the table: huge digits under a shrinking bar."""

from micropython import const

from tabletimer.rules.countdown import OVER, PAUSED
from tabletimer.ui.canvas import CENTRE, RIGHT, WIDTH
from tabletimer.ui.fonts import BIG, TEXT, WIDE
from tabletimer.ui.widgets import DIGITS_TOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.rules.countdown import Countdown
    from tabletimer.ui.canvas import Canvas

# A screen that has something to show beside the digits centres it here.
SIDE_MIDDLE = 109
_DIGITS_MIDDLE_BESIDE = const(44)


def minutes(seconds: int) -> str:
    """Such as 1:30."""
    return f"{seconds // 60}:{seconds % 60:02d}"


def duration(seconds: int) -> str:
    """In five characters at most: 1:30, or from 100 minutes on, 1h40."""
    return minutes(seconds) if seconds < 6000 else minutes(min(seconds // 60, 5999)).replace(":", "h")


def draw_clock(
    canvas: "Canvas", countdown: "Countdown", title: str, aside: str = "", side: bool = False
) -> None:
    paused = countdown.state == PAUSED
    if paused:
        canvas.rect(0, 0, WIDTH, 12, 1, True)
        title = canvas.say("clock.paused")
    elif countdown.state == OVER:
        title = canvas.say("clock.over")
    ink = 0 if paused else 1
    canvas.write(TEXT, title, 1, 0, ink=ink)
    canvas.write(TEXT, aside, WIDTH - 1, 0, RIGHT, ink)

    # The bar moves with the digits, so that a second costs one redraw.
    seconds = countdown.seconds()
    length_s = countdown.length_ms // 1000
    canvas.hline(0, 15, WIDTH, 1)
    canvas.rect(0, 13, (WIDTH * seconds + length_s - 1) // length_s, 2, 1, True)

    middle = _DIGITS_MIDDLE_BESIDE if side else WIDTH // 2
    if seconds < 60:
        canvas.write(WIDE, str(seconds), middle, DIGITS_TOP, CENTRE)
    else:
        canvas.write(BIG, minutes(seconds), middle, DIGITS_TOP, CENTRE)
    if paused:
        canvas.shade(0, DIGITS_TOP, middle * 2, BIG.height)
