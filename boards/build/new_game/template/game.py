"""Teams take turns against the clock. The words on the display are in en.txt."""

from tabletimer.kit import Number, Seconds, Steps, Table, Timer

SETUP = (
    Number("teams", 2, 6),
    Seconds("time", 10, 120, default=30, by=5),
    Number("rounds", 1, 9, default=3),
)


def start(table: Table) -> None:
    table.scores = [0] * table.setup["teams"]


def play_round(table: Table) -> Steps:
    for team in table.in_turn():
        words = yield Timer("turn", table.setup["time"], counts=range(31))
        points = yield Number("count", 0, 30, default=words)
        table.scores[team] += points
    if table.round == table.setup["rounds"]:
        table.end()
