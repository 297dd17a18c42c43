"""A race to an exact finish: darts down to 0, or Mölkky up to 50."""

from tabletimer.kit import Correctable, Extras, Number, Options, Setup, Steps, Table, events

SETUP = (Number("players", 2, 8), Options("rules", ("501", "301", "molkky")))


def start(table: Table) -> None:
    table.lowest_wins = is_darts = table.setup["rules"] != "molkky"
    table.scores = [int(table.setup["rules"]) if is_darts else 0] * table.setup["players"]
    table.zeros = [0] * table.setup["players"]  # in a row
    table.mishap, table.unlucky = "", 0  # of the last throw, and whose that was


def play_round(table: Table) -> Steps:
    is_darts = table.lowest_wins
    throw = Number("enter", 0, 180, place=10) if is_darts else Number("enter", 0, 12)
    for player in table.in_turn():
        points = yield throw
        table.mishap = (score_darts if is_darts else score_molkky)(table, player, points)
        table.unlucky = player + 1
        if table.scores[player] == (0 if is_darts else 50) or (table.mishap and len(table.still_in()) == 1):
            table.end()
            return
        if table.mishap:
            table.sound(events.ERROR)


def score_darts(table: Table, player: int, points: int) -> str:
    left = table.scores[player] - points
    if left < 0 or left == 1:
        return "bust"
    table.scores[player] = left
    return ""


def score_molkky(table: Table, player: int, points: int) -> str:
    table.zeros[player] = 0 if points else table.zeros[player] + 1
    table.scores[player] += points
    if table.zeros[player] == 3:
        table.put_out(player)
        return "out"
    if table.scores[player] > 50:
        table.scores[player] = 25
        return "fell"
    return ""


def unfinished_scores(setup: Setup) -> range:
    """Only a throw can finish."""
    return range(50) if setup["rules"] == "molkky" else range(2, int(setup["rules"]) + 1)


EXTRAS = Extras(
    corrections=(Correctable("scores", unfinished_scores),),
    after_correction=lambda table, _: setattr(table, "mishap", ""),
    screens="pictures",
)
