"""The level timer, with the blinds of poker."""

from tabletimer.kit import (
    BOLD,
    CENTRE,
    MEDIUM,
    RIGHT,
    SMALL,
    TALL,
    TEXT,
    WIDTH,
    Canvas,
    Correctable,
    Extras,
    Number,
    ScriptPlay,
    Seconds,
    Steps,
    Table,
    Timer,
    clock,
    largest,
)

LAST_RISE = 24
SETUP = (Seconds("time", default=900), Number("small", 1, 1, default=25, also=(5, 10, 25, 50, 100)))


def start(table: Table) -> None:
    table.level = 1
    table.round = 0  # the level takes its place, and can be corrected


def play_round(table: Table) -> Steps:
    yield Timer("play", table.setup["time"], runs_on=True)
    table.level += 1
    table.continue_round()


def small_blind(table: Table, level: int) -> int:
    """The first one times 1, 2, 3, 4, 6, 8, 12, 16, ..."""
    level = min(level, LAST_RISE)
    return int(table.setup["small"]) * (((2 + level % 2) << level // 2) // 2)


def draw_level(canvas: Canvas, table: Table, play: ScriptPlay) -> None:
    countdown = play.countdown
    assert countdown
    small, following = small_blind(table, table.level), small_blind(table, table.level + 1)
    is_paused = countdown.started() and not countdown.ticking
    clock.draw_clock_header(canvas, countdown, canvas.say("level", table.level))
    text = canvas.say("then" if following < 5000 else "then.short", following, 2 * following)
    font = largest((TEXT, SMALL), text, 70)
    canvas.write(font, text, WIDTH - 1, 3 * (font is SMALL), RIGHT, int(not is_paused))
    clock.draw_bar(canvas, countdown.seconds(), table.setup["time"])
    canvas.write(TALL, clock.minutes(countdown.seconds()), 32, 20, CENTRE)
    if is_paused:
        canvas.shade(0, 20, 64, TALL.height)
    canvas.rect(67, 18, 1, 36, 1, True)
    font = largest((MEDIUM, BOLD), str(2 * small), 57)
    canvas.write(font, str(small), WIDTH, 19, RIGHT)
    canvas.write(font, str(2 * small), WIDTH, 38, RIGHT)


def status(table: Table, play: ScriptPlay) -> dict[str, int]:
    small = small_blind(table, table.level)
    return {"small": small, "big": 2 * small}


EXTRAS = Extras(
    corrections=(Correctable("level", range(1, 100)),), screens={"play": draw_level}, status=status
)
