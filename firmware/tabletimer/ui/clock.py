"""A countdown as it is read from across the table: huge digits under a shrinking bar."""

from micropython import const

from tabletimer.rules.clock import OVER, PAUSED, Clock
from tabletimer.rules.clock import duration as duration
from tabletimer.rules.clock import minutes as minutes
from tabletimer.rules.countdown import Countdown
from tabletimer.ui.canvas import CENTRE, RIGHT, WIDTH, Canvas
from tabletimer.ui.fonts import BIG, MEDIUM, SMALL, TALL, TEXT
from tabletimer.ui.widgets import DIGITS_TOP, write_title

# A screen that has something to show beside the digits centres it here.
SIDE_MIDDLE = 109
_DIGITS_MIDDLE_BESIDE = const(44)


def draw_clock_header(canvas: Canvas, clock: Clock, title: str, aside: str = "") -> None:
    """It says so, in place of the title, when the clock is paused or over."""
    ink = 1
    if clock.state == PAUSED:
        canvas.rect(0, 0, WIDTH, 12, 1, True)
        title, ink = canvas.say("clock.paused"), 0
    elif clock.state == OVER:
        title = canvas.say("clock.over")
    write_title(canvas, title, 1, 0, WIDTH - 3 - TEXT.measure(aside), ink)
    canvas.write(TEXT, aside, WIDTH - 1, 0, RIGHT, ink)
    canvas.hline(0, 15, WIDTH, 1)


def draw_bar(canvas: Canvas, seconds: int, length_s: int) -> None:
    """It moves with the digits, so that a second costs one redraw."""
    canvas.rect(0, 13, min(WIDTH, (WIDTH * seconds + length_s - 1) // length_s), 2, 1, True)


def draw_clock(canvas: Canvas, countdown: Countdown, title: str, aside: str = "", side: bool = False) -> None:
    seconds = countdown.seconds()
    draw_clock_header(canvas, countdown, title, aside)
    draw_bar(canvas, seconds, countdown.length_ms // 1000)
    middle = _DIGITS_MIDDLE_BESIDE if side else WIDTH // 2
    text = "-" * (seconds < 0) + (str(abs(seconds)) if -60 < seconds < 60 else minutes(abs(seconds)))
    font = BIG if len(text) < 6 - side else TALL
    canvas.write(font, text, middle, DIGITS_TOP, CENTRE)
    if countdown.state == PAUSED:
        canvas.shade(0, DIGITS_TOP, middle * 2, BIG.height)


def draw_count(canvas: Canvas, count: int, caption: str, can_count: bool = True) -> None:
    """Beside the digits: what has been counted, and the buttons that count it."""
    canvas.write(MEDIUM, str(count), SIDE_MIDDLE, 19, CENTRE)
    canvas.write(SMALL, caption, SIDE_MIDDLE, 36, CENTRE)
    canvas.write(SMALL, "±" * can_count, SIDE_MIDDLE, 46, CENTRE)
