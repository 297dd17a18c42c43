"""A score sheet with a clock, for Scrabble or Qwirkle."""

from tabletimer.kit import Correctable, Extras, Number, Options, ScriptPlay, Seconds, Steps, Table, Timer

MOST_PLAYERS = 8
SETUP = (Number("players", 2, MOST_PLAYERS), Options("limit", ("turn", "game")), Seconds("time", default=120))


def start(table: Table) -> None:
    table.scores = [0] * table.setup["players"]
    table.used_ms = [0] * MOST_PLAYERS  # a latecomer has the whole time


def play_round(table: Table) -> Steps:
    time_s, points = table.setup["time"], Number("enter", -999, 999, place=10)
    for player in table.in_turn(whole_rounds=False):
        is_first = table.round == 1 and not player
        yield Timer("turn", time_s, until_go=True, used_ms=table.used_ms[player], running=not is_first)
        if table.setup["limit"] == "game":
            table.used_ms[player] = time_s * 1000 - table.time_left_ms()
        table.scores[player] += yield points


def status(table: Table, play: ScriptPlay) -> dict[str, int]:
    return {"seconds": -(-table.time_left_ms() // 1000)} if play.step == "enter" else {}


EXTRAS = Extras(joins_up_to=MOST_PLAYERS, corrections=(Correctable("scores", place=10),), status=status)
