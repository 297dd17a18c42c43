"""Formats 1 to 3.

A play has the first team, the turns, the winner and each team's space, all where BACK stops; a row with the
words of each turn since; and 1 if it is on the count.
"""

from tabletimer.saving.record import require

from .clinic import EXIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.saving.old_scripts import OldPlay
    from tabletimer.saving.record import Reader

COUNTS_ON = "turn"


def read_play(reader: "Reader", answers: dict[str, int], kept: object) -> "OldPlay":
    teams = answers["players"] // 2
    first, turns, winner = reader.between(1, teams), reader.between(0, 1_000_000), reader.between(0, teams)
    spaces = [reader.between(0, EXIT) for _ in range(teams)]
    require(spaces[winner - 1] == EXIT if winner else EXIT not in spaces)
    steps = [(name, words) for words in reader.any_row() for name in ("turn", "count")]
    fields = {"first": first, "turns": turns, "winner": winner, "spaces": spaces, "round": turns // teams + 1}
    return turns * 2, fields, steps + [("turn", 0)] * reader.flag()
