"""A stranger's script, as it was written for release 1.2."""

from tabletimer.kit import Message, Number, Options, Seconds, Timer

SETUP = (Number("players", 2, 4), Options("pace", ("slow", "fast")), Number("goal", 20, 400, by=20))


def start(table):
    table.scores = [0] * table.setup["players"]
    table.topic, table.seen = "none", [None, False]


def play_round(table):
    table.topic = yield Options("topic", ("art", "sport"))
    table.luck = table.random(1, 3)
    for player in table.in_turn():
        seconds = yield Seconds("time", 5, 20, default=10, by=5)
        points = yield Timer("turn", seconds, counts=range(-5, 10))
        if table.setup["pace"] == "slow":
            points = yield Number("points", -5, 9, default=points)
        table.scores[player] += points * table.luck
    yield Message("rest")
    if max(table.scores) >= table.setup["goal"]:
        table.end()
