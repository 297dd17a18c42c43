"""Teams take timed turns, and score points in them."""

from tabletimer.kit import Canvas, Extras, Number, ScriptPlay, Seconds, Setup, Steps, Table, Timer, widgets

SETUP = (
    Number("teams", 2, 6),
    Seconds("time", 10, 180, default=30, by=5),
    Number("rounds", 0, 20, default=3, none="endless"),
    Number("target", 0, 200, by=5, none="none"),
)


def start(table: Table) -> None:
    table.scores = [0] * table.setup["teams"]
    table.of = f"/{table.setup['rounds']}" if table.setup["rounds"] else ""  # as in "Turn 2/3"


def play_round(table: Table) -> Steps:
    turn = Timer("turn", table.setup["time"], counts=range(-20, 51))
    for team in table.in_turn():
        points = yield turn
        table.scores[team] += yield Number("count", -20, 50, default=points)
    if table.round == table.setup["rounds"] or 0 < table.setup["target"] <= max(table.scores):
        table.end()


def draw_count(canvas: Canvas, table: Table, play: ScriptPlay) -> None:
    assert play.choice
    points, total = play.choice.value, table.scores[table.team - 1]
    widgets.header(canvas, canvas.say("correct.team", table.team), f"{total} → {total + points}")
    widgets.big_number(canvas, points, canvas.say_count("count.note", points))


def describe(canvas: Canvas, setup: Setup) -> str:
    rounds = f"{setup['rounds']}×" if setup["rounds"] else ""
    target = " " + canvas.say("recent.target", setup["target"]) if setup["target"] else ""
    return f"{canvas.say('recent.teams', setup['teams'])} {rounds}{setup['time']}s{target}"


EXTRAS = Extras(
    joins_up_to=6,
    screens={"count": draw_count},
    describe_setup=describe,
    status=lambda table, play: {} if play.finished() else {"points": play.count()},
)
