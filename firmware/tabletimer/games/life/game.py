"""Life counters, for Magic or Star Realms."""

from tabletimer.kit import (
    BIG,
    BOLD,
    CENTRE,
    MEDIUM,
    SMALL,
    TALL,
    WIDTH,
    Canvas,
    Counter,
    Extras,
    Number,
    ScriptPlay,
    Steps,
    Table,
    largest,
    widgets,
)

SETUP = (Number("players", 2, 6), Number("life", 1, 99, default=20))


def start(table: Table) -> None:
    table.scores = [table.setup["life"]] * table.setup["players"]
    table.round = 0  # there are no rounds


def play_round(table: Table) -> Steps:
    player, change = yield Counter("play")
    table.scores[player] += change
    table.continue_round()


def draw_lives(canvas: Canvas, table: Table, play: ScriptPlay) -> None:
    """A cell for each player. At its left are their number, a cross at 0 or below, and the change."""
    lives, marked = play.value_of("scores"), play.player() - 1
    so_far = lives[marked] - table.scores[marked]
    change = widgets.signed(so_far) if so_far else ""
    widgets.header(canvas, canvas.say("correct.player", marked + 1), change)
    rows = 1 if len(lives) * max([2] + [len(str(life)) for life in lives]) <= 6 else 2
    columns = (len(lives) + rows - 1) // rows
    width, height = WIDTH // columns, 40 // rows
    for index, life in enumerate(lives):
        x, y, ink = index % columns * width, 16 + index // columns * height, int(index != marked)
        label, beside = str(index + 1) + "†" * (life <= 0), "" if ink else change
        if SMALL.measure(beside + str(life)) > width - 6:
            beside = ""  # the header has it too
        canvas.rect(x - 1, y + 1, 1, height - 2, 1, True)
        canvas.rect(x, y + 1, width - 1, height - 2, 1 - ink, True)
        canvas.write(SMALL, label, x + 1, y + 2, ink=ink)
        canvas.write(SMALL, beside, x + 1, y + height - 10, ink=ink)
        left = max(SMALL.measure(label), SMALL.measure(beside)) + 2
        font = largest((BIG, TALL, MEDIUM, BOLD, SMALL)[2 * rows - 2 :], str(life), width - left - 2)
        canvas.write(
            font, str(life), x + (left + width - 1) // 2, y + (height - font.height) // 2, CENTRE, ink
        )
        if life <= 0 and ink:
            canvas.shade(x + left, y, width - left - 1, height)


EXTRAS = Extras(can_end=False, screens={"play": draw_lives})
